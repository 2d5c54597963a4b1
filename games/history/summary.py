"""A finished game at a glance: its places, and how each round ended."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from games.charts import line_chart
from games.engine import View, view_for
from games.engine.steps import Step
from games.models import Seat, Turn
from games.services.records import steps_of
from games.services.table import Table
from games.words.verdict import Verdict, verdict, winners


class Shown(NamedTuple):
    name: str
    cards: str
    value: float | None
    knocked: bool
    lost: int
    stand_in_turns: int


class RoundSummary(NamedTuple):
    number: int
    last_move: int
    verdict: Verdict | None  # None if the game ended before the showdown
    hands: list[Shown]
    lives: list[int | None]  # by seat, afterwards


class Placed(NamedTuple):
    seat: Seat
    profile: str  # the username to link to, if any
    stand_in_turns: int


def summary_context(table: Table) -> dict[str, Any]:
    stood_in = _stand_in_turns(table)
    rounds = _rounds(table, stood_in)
    start = table.state.start_lives
    series = [
        (name, [start[at], *(round_.lives[at] for round_ in rounds)])
        for at, name in enumerate(table.names)
    ]
    labels = ["Start", *(str(round_.number) for round_ in rounds)]
    description = "Each player’s lives after each round. The table below has the figures."
    drawn = [(name, _down_to_zero(lives)) for name, lives in series]
    return {
        "headline": winners(table.state.places, table.names),
        "stopped": table.state.stopped,
        "places": _places(table, sum(stood_in.values(), Counter())),
        "rounds": rounds,
        "lives": series,
        "chart": line_chart(description, labels, drawn, spread=True),
    }


def _down_to_zero(lives: list[int | None]) -> list[int | None]:
    """A line ends at nought in the round that put its player out."""
    if None not in lives:
        return lives
    return [*lives[: lives.index(None)], 0]


def _stand_in_turns(table: Table) -> dict[int, Counter[int]]:
    """By round number, then seat number."""
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    turns = Turn.objects.filter(round__game=table.game, stand_in=True)
    for round_number, seat in turns.values_list("round__number", "seat__number"):
        counts[round_number][seat] += 1
    return counts


def _places(table: Table, stood_in: Counter[int]) -> list[Placed]:
    seats = table.game.seats.select_related("user__profile", "rating_change")
    return [
        Placed(seat, _profile(seat), stood_in[seat.number])
        for seat in seats.order_by("place", "number")
    ]


def _profile(seat: Seat) -> str:
    user = seat.user
    return user.username if user and user.is_active and not user.profile.private else ""


def _rounds(table: Table, stood_in: dict[int, Counter[int]]) -> list[RoundSummary]:
    played: list[list[Step]] = []
    for step in steps_of(table):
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
        rounds.append(
            RoundSummary(number, len(moves) - 1, verdict(view, table.names), hands, lives)
        )
    return rounds


def _shown(view: View, table: Table, stood_in: Counter[int]) -> list[Shown]:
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
        )
        for seat, hand in enumerate(view.shown)
        if hand
    ]
