"""A finished game at a glance: its places, and how each round ended."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from accounts.faces import NOBODY, Face
from core.charts import Chart, line_chart
from games.display.words.lists import listed
from games.display.words.verdict import Verdict, verdict, winners
from games.engine import View, view_for
from games.engine.steps import Step
from games.history.listing import hidden_from
from games.models import RatingChange, Seat, Turn
from games.review.endings import as_played
from games.services.records import steps_of
from games.services.table import GameTable


class Shown(NamedTuple):
    name: str
    cards: str
    value: float | None
    knocked: bool
    lost: int
    stand_in_turns: int
    avatar: Face = NOBODY


class RoundSummary(NamedTuple):
    number: int
    last_move: int
    verdict: Verdict | None  # None if the game ended before the showdown
    hands: list[Shown]
    lives: list[int | None]  # by seat, afterwards
    resigned: str = ""  # names, listed


class Placed(NamedTuple):
    seat: Seat
    profile: str  # the username to link to, if any
    stand_in_turns: int
    rating: RatingChange | None


def summary_context(table: GameTable, viewer_id: int | None) -> dict[str, Any]:
    stood_in = _stand_in_turns(table)
    rounds = _rounds(table, stood_in)
    start = table.state.start_lives
    series = [
        (name, [start[at], *(round_.lives[at] for round_ in rounds)])
        for at, name in enumerate(table.names)
    ]
    places = _places(table, sum(stood_in.values(), Counter()), viewer_id)
    return {
        "headline": winners(table.state.places, table.names),
        "winners": [each.seat for each in places if each.seat.place == 1],
        "stopped": table.state.stopped,
        "places": places,
        "provisional": any(each.rating and each.rating.provisional for each in places),
        "rounds": rounds,
        "lives": series,
        "chart": _chart(series, len(rounds), table.game.rules.free_ride),
    }


def _chart(
    series: list[tuple[str, list[int | None]]], rounds: int, free_ride: bool
) -> Chart | None:
    out = -1 if free_ride else 0
    most = max(lives[0] or 0 for _, lives in series)
    levels = {count: str(count) for count in range(most, 0, -1 if most <= 6 else -2)}
    levels |= {0: "Free ride", out: "Out"} if free_ride else {out: "Out"}
    labels = ["Start", *(str(number) for number in range(1, rounds + 1))]
    description = "Each player’s lives after each round. The table below has the figures."
    drawn = [(name, _until_out(lives, out)) for name, lives in series]
    return line_chart(description, labels, drawn, spread=True, levels=levels)


def _until_out(lives: list[int | None], out: int) -> list[int | None]:
    """A line ends in the round that put its player out."""
    return [*lives[: lives.index(None)], out] if None in lives else lives


def _stand_in_turns(table: GameTable) -> dict[int, Counter[int]]:
    """By round number, then seat number."""
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    turns = Turn.objects.filter(round__game=table.game, stand_in=True)
    for round_number, seat in turns.values_list("round__number", "seat__number"):
        counts[round_number][seat] += 1
    return counts


def _places(table: GameTable, stood_in: Counter[int], viewer_id: int | None) -> list[Placed]:
    seats = table.game.seats.select_related("user__profile", "rating_change")
    return [
        _placed(seat, stood_in[seat.number], viewer_id)
        for seat in seats.order_by("place", "number")
    ]


def _placed(seat: Seat, stand_in_turns: int, viewer_id: int | None) -> Placed:
    user = seat.user
    if user is None or not user.is_active or hidden_from(user, viewer_id):
        return Placed(seat, "", stand_in_turns, None)
    return Placed(seat, user.username, stand_in_turns, getattr(seat, "rating_change", None))


def _rounds(table: GameTable, stood_in: dict[int, Counter[int]]) -> list[RoundSummary]:
    played: list[list[Step]] = []
    for step in as_played(steps_of(table)):
        if step.deck:
            played.append([])
        played[-1].append(step)
    rounds = []
    for number, steps in enumerate(played, 1):
        # A resignation can end the game after the last showdown, and is no part of its verdict.
        moves = [step for step in steps if step.deck or step.action]
        view = view_for(moves[-1].state, None)
        hands = _shown(view, table, stood_in[number])
        lives = list(steps[-1].state.lives)
        gone = {*view.resigned, *view_for(steps[-1].state, None).resigned}
        resigned = listed([table.names[seat] for seat in sorted(gone)])
        told = verdict(view, table.names)
        rounds.append(RoundSummary(number, len(moves) - 1, told, hands, lives, resigned))
    return rounds


def _shown(view: View, table: GameTable, stood_in: Counter[int]) -> list[Shown]:
    if (showdown := view.showdown) is None:
        return []
    return [
        Shown(
            name=table.names[seat],
            cards=" ".join(hand),
            value=showdown.values[seat],
            knocked=seat == view.knocker,
            lost=showdown.lost[seat],
            stand_in_turns=stood_in[seat],
            avatar=table.seats[seat].avatar,
        )
        for seat, hand in enumerate(view.shown)
        if hand
    ]
