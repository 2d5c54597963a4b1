"""Reviewing a finished game. Slow enough to belong in a request, never in a move."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q

from games.models import Seat, Turn
from games.review import summary
from games.review.endings import Cut, as_played, cut_short
from games.review.judging import Judgement, Mark, judge
from games.services import records
from games.services.table import GameTable


class Review(NamedTuple):
    judgements: list[Judgement]  # of the player's own decisions
    stand_in_turns: int
    chances: list[list[float]]  # at the start and after each round, by seat
    cut: Cut | None = None
    ended_between_rounds: bool = False  # so the last of the chances follows no round


def open_seats(table: GameTable, viewer_id: int | None) -> set[int]:
    """The numbers of the seats whose play this viewer may see judged: not a private player's."""
    allowed = ~Q(bot="") | Q(user__is_active=True, user__profile__private=False)
    if viewer_id:
        allowed |= Q(user=viewer_id)
    return set(table.game.seats.filter(allowed).values_list("number", flat=True))


def review(table: GameTable, seat: Seat) -> Review:
    steps = list(records.steps_of(table))
    turns = Turn.objects.filter(round__game=table.game, seat=seat, stand_in=True)
    stood_in = set(turns.values_list("round__number", "number"))
    own = [
        each
        for each in judge(steps, [seat.number])
        if (each.view.round_number, len(each.view.turns) + 1) not in stood_in
    ]
    *earlier, last = as_played(steps)
    between = bool(earlier and earlier[-1].state.to_play is None and not last.deck)
    if between:
        chances = [*summary.chances_by_round(earlier), summary.chances(last.state)]
    else:
        chances = summary.chances_by_round([*earlier, last])
    return Review(own, len(stood_in), chances, cut_short(steps, seat.number), between)


def luck(found: Review, seat: int) -> float:
    """Only as far as the cards decided: a resignation, or time being called, is not luck."""
    if found.cut is None:
        return summary.luck(found.chances, seat, found.judgements)
    made = (each for each in found.judgements if each.view.round_number <= found.cut.rounds)
    return found.cut.chance - found.chances[0][seat] + sum(each.cost for each in made)


def puzzles(judgements: Sequence[Judgement]) -> list[Judgement]:
    """Mistakes, blunders and the costliest moments. With no mistake, every inaccuracy."""
    marked = [each for each in judgements if each.marked]
    serious = [each for each in marked if each.mark is not Mark.INACCURACY]
    chosen = serious + summary.costliest(marked) if serious else marked
    return [each for each in marked if each in chosen]


def with_accuracy(seats: Iterable[Seat]) -> list[Seat]:
    """Those in which the player decided anything, with any missing accuracy worked out and kept."""
    seats = list(seats)
    for seat in seats:
        if seat.accuracy is None:
            seat.change(
                accuracy=summary.accuracy(review(GameTable.load(seat.game_id), seat).judgements)
            )
    return [seat for seat in seats if seat.accuracy is not None]
