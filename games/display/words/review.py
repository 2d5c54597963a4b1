"""A review's findings in plain words."""

from games.review.endings import Cause, Cut
from games.review.judging import Mark

SLIGHT = 0.01  # of a chance of winning
MARK_NAMES = {
    Mark.BEST: "Best",
    Mark.CLOSE: "Close call",
    Mark.INACCURACY: "Inaccuracy",
    Mark.MISTAKE: "Mistake",
    Mark.BLUNDER: "Blunder",
}


def luck_story(
    start: float,
    end: float,
    luck: float,
    name: str | None,
    cut: Cut | None = None,
    *,
    stood_in: bool = False,
) -> str:
    """From the chances of winning at the start and the end. No name means the reader.

    With a cut, `luck` is that of the rounds before it.
    """
    who, whose = (name, "their") if name else ("You", "your")
    result = "won" if end == 1 else "shared the win" if end else "did not win"
    opening = f"{who} began with a chance of {start:.0%} and {result}."
    if cut:
        opening = f"{opening} {_cut_short(cut, who, whose)}"
        if not cut.rounds:
            return opening
        end = cut.chance
    subject = "Until then luck" if cut else "Luck"
    cost = max(0, start + luck - end)
    if abs(luck) < SLIGHT:
        return f"{opening} {subject} made next to no difference."
    side = f"{'on' if luck > 0 else 'not on'} {whose} side"
    others = "the others and the stand-in" if stood_in else "the others"
    fortune = f"{subject}, meaning the cards and how {others} played, was {side}."
    if cost < SLIGHT:
        return f"{opening} {fortune} {whose.capitalize()} own decisions gave next to nothing away."
    share = min(0.99, abs(luck) / (abs(luck) + cost))
    moved = f"had moved {whose} chance by then" if cut else f"moved {whose} chance"
    return (
        f"{opening} {fortune} Of all that {moved}, about {share:.0%} was luck, "
        f"and the rest was what {whose} own decisions gave away."
    )


def _cut_short(cut: Cut, who: str, whose: str) -> str:
    event = {
        Cause.RESIGNED: f"{who} resigned",
        Cause.OTHERS_RESIGNED: "The last opponent resigned",
        Cause.TIME: "Time was called",
    }[cut.cause]
    if not cut.rounds:
        return f"{event} before any hands were shown, so there is no luck to measure."
    return f"{event} when {whose} chance stood at {cut.chance:.0%}."
