"""A showdown in a headline and a sentence: who lost what, and under which rule."""

from collections.abc import Sequence
from typing import NamedTuple

from games.display.words.lists import listed, lives, points
from games.engine import Ending, Showdown, View
from games.engine.rules import TURN_LIMIT
from games.engine.scoring import THIRTY_ONE, Places

MOST_NAMES = 3
WITHOUT_A_KNOCK = {
    Ending.EMPTY_STOCK: "The stock ran out.",
    Ending.TURN_LIMIT: f"Nobody knocked in {TURN_LIMIT} turns.",
}


class Verdict(NamedTuple):
    headline: str
    reason: str


class Cast(NamedTuple):
    names: Sequence[str]
    you: int | None = None  # the seat to speak to as "you"


def verdict(view: View, names: Sequence[str], you: int | None = None) -> Verdict | None:
    showdown = view.showdown
    if showdown is None:
        return None
    tell = _thirty_one if showdown.ending is Ending.THIRTY_ONE else _lowest
    cast = Cast(names, you)
    headline, sentences = tell(view, showdown, cast)
    if showdown.spared:
        sentences.append("That would leave nobody in the game, so it costs nothing.")
    return Verdict(headline, " ".join(filter(None, sentences + _consequences(view, cast))))


def _thirty_one(view: View, showdown: Showdown, cast: Cast) -> tuple[str, list[str]]:
    holders = [seat for seat, value in enumerate(showdown.values) if value == THIRTY_ONE]
    verb = ("has", "have") if view.turns else ("was dealt", "were dealt")
    headline = f"{_subject(holders, cast, *verb)} 31!"
    losers = [seat for seat, lost in enumerate(showdown.lost) if lost]
    if not losers:
        return headline, ["Nobody loses a life."]
    lose = "each lose" if len(losers) > 1 else "lose"
    who = _subject(losers, cast, "loses", lose) if len(losers) < 3 else "Everyone else loses"
    return headline, [f"A 31 ends the round at once. {who} a life."]


def _lowest(view: View, showdown: Showdown, cast: Cast) -> tuple[str, list[str]]:
    losers = [seat for seat, lost in enumerate(showdown.lost) if lost]
    headline = "Nobody loses a life"
    if losers:
        headline = f"{_subject(losers, cast, 'loses', 'lose')} {lives(max(showdown.lost))}"
    least = min(value for value in showdown.values if value is not None)
    lowest = f"{points(least)} was the lowest hand."
    sentences = [WITHOUT_A_KNOCK.get(showdown.ending, "")]
    if view.knocker is None:
        return headline, [*sentences, lowest]
    mine, value = view.knocker == cast.you, showdown.values[view.knocker]
    knocker = "You" if mine else cast.names[view.knocker]
    if value != least:
        whose = "Your" if mine else f"{knocker}’s"
        sentences += [lowest, f"{whose} knock on {points(value)} held."]
    elif showdown.values.count(least) > 1:
        sentences += [lowest, f"{knocker} had it too, but a knocker wins a tie."]
    else:
        sentences.append(f"{knocker} knocked on {points(value)} and had the lowest hand.")
        if showdown.lost[view.knocker] == 2:
            sentences.append("A failed knock costs double.")
    return headline, sentences


def _consequences(view: View, cast: Cast) -> list[str]:
    assert view.showdown is not None
    lost = [seat for seat, count in enumerate(view.showdown.lost) if count]
    free_ride = [seat for seat in lost if view.lives[seat] == 0]
    out = sorted({*view.resigned, *(seat for seat in lost if view.lives[seat] is None)})
    return [
        f"{_subject(seats, cast, 'is', 'are')} {fate}."
        for seats, fate in ((free_ride, "on the free ride"), (out, "out"))
        if seats
    ]


def _subject(seats: Sequence[int], cast: Cast, one: str, several: str) -> str:
    names = ["You"] * (cast.you in seats) + [cast.names[s] for s in seats if s != cast.you]
    who = f"{len(seats)} players" if len(seats) > MOST_NAMES else listed(names)
    return f"{who} {one if len(seats) == 1 and cast.you not in seats else several}"


def winners(places: Places, names: Sequence[str]) -> str:
    first = [seat for seat, place in enumerate(places) if place == 1]
    return _subject(first, Cast(names), "wins", "share the win")
