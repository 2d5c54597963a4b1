"""Reviewing a finished game. Slow enough to belong in a request, never in a move."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.models import Seat, Turn
from games.review import summary
from games.review.judging import Judgement, Mark, judge
from games.services import records
from games.services.table import GameTable


class Review(NamedTuple):
    judgements: list[Judgement]  # of the player's own decisions
    stand_in_turns: int
    chances: list[list[float]]  # at the start and after each round, by seat


def review(table: GameTable, seat: Seat) -> Review:
    steps = list(records.steps_of(table))
    turns = Turn.objects.filter(round__game=table.game, seat=seat, stand_in=True)
    stood_in = set(turns.values_list("round__number", "number"))
    own = [
        each
        for each in judge(steps, [seat.number])
        if (each.view.round_number, len(each.view.turns) + 1) not in stood_in
    ]
    return Review(own, len(stood_in), summary.chances_by_round(steps))


def puzzles(judgements: Sequence[Judgement]) -> list[Judgement]:
    """Mistakes and blunders, or failing those the inaccuracies."""
    marked = [each for each in judgements if each.marked]
    return [each for each in marked if each.mark is not Mark.INACCURACY] or marked


def with_accuracy(seats: Iterable[Seat]) -> list[Seat]:
    """Those in which the player decided anything, with any missing accuracy worked out and kept."""
    seats = list(seats)
    for seat in seats:
        if seat.accuracy is None:
            seat.change(
                accuracy=summary.accuracy(review(GameTable.load(seat.game_id), seat).judgements)
            )
    return [seat for seat in seats if seat.accuracy is not None]
