"""A review's findings in plain words."""

from games.review.judging import Mark

SLIGHT = 0.01  # of a chance of winning
MARK_NAMES = {
    Mark.BEST: "Best",
    Mark.CLOSE: "Close call",
    Mark.INACCURACY: "Inaccuracy",
    Mark.MISTAKE: "Mistake",
    Mark.BLUNDER: "Blunder",
}


def luck_story(start: float, end: float, luck: float, name: str | None) -> str:
    """From the chances of winning at the start and the end. No name means the reader."""
    who, whose = (name, "their") if name else ("You", "your")
    result = "won" if end == 1 else "shared the win" if end else "did not win"
    opening = f"{who} began with a chance of {start:.0%} and {result}."
    cost = max(0, start + luck - end)
    if abs(luck) < SLIGHT:
        return f"{opening} Luck made next to no difference."
    side = f"{'on' if luck > 0 else 'not on'} {whose} side"
    fortune = f"Luck, meaning the cards and how the others played, was {side}."
    if cost < SLIGHT:
        return f"{opening} {fortune} {whose.capitalize()} own decisions gave next to nothing away."
    share = min(0.99, abs(luck) / (abs(luck) + cost))
    return (
        f"{opening} {fortune} Of all that moved {whose} chance, about {share:.0%} was luck, "
        f"and the rest was what {whose} own decisions gave away."
    )
