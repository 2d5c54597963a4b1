"""Reviewing a finished game, and keeping the review. Too slow to belong in a move."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.engine import Action
from games.engine.steps import Step
from games.history.verify import DAMAGE
from games.models import Game, Mistake, Seat, SeatReview, Turn
from games.review import habits, summary
from games.review.advice import Advice, Choice
from games.review.endings import Cut, as_played, cut_short
from games.review.judging import Judgement, Mark, judge
from games.services import records
from games.services.results import lock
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
    stored = SeatReview.objects.filter(seat=seat).values_list("advice", flat=True).first()
    steps = list(records.steps_of(table))
    return _review(seat, steps, judge(steps, [seat.number], map(_advice, stored or ())))


def _own(seat: Seat, judged: Iterable[Judgement]) -> tuple[list[Judgement], int]:
    """The moves that the player made, and how many turns the stand-in played."""
    turns = Turn.objects.filter(round__game=seat.game_id, seat=seat, stand_in=True)
    stood_in = set(turns.values_list("round__number", "number"))
    own = [
        each
        for each in judged
        if (each.view.round_number, len(each.view.turns) + 1) not in stood_in
    ]
    return own, len(stood_in)


def _review(seat: Seat, steps: list[Step], judged: Iterable[Judgement]) -> Review:
    *earlier, last = as_played(steps)
    between = bool(earlier and earlier[-1].state.to_play is None and not last.deck)
    if between:
        chances = [*summary.chances_by_round(earlier), summary.chances(last.state)]
    else:
        chances = summary.chances_by_round([*earlier, last])
    return Review(*_own(seat, judged), chances, cut_short(steps, seat.number), between)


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
    """Those in which the player decided anything, with any missing review worked out and kept."""
    keep(seats := list(seats))
    return [seat for seat in seats if seat.accuracy is not None]


def keep(seats: Iterable[Seat]) -> None:
    seats = list(seats)
    kept = set(SeatReview.objects.filter(seat__in=seats).values_list("seat", flat=True))
    by_game = defaultdict(list)
    for seat in seats:
        if seat.pk not in kept:
            by_game[seat.game_id].append(seat)
    for game_id, waiting in by_game.items():
        judged = _work_out(game_id, [seat.number for seat in waiting])
        for seat in waiting:
            moves = [each for each in judged if each.view.seat == seat.number]
            _store(seat, moves, _own(seat, moves)[0])


def _work_out(game_id: str, seats: list[int]) -> list[Judgement]:
    try:
        return list(judge(records.steps_of(GameTable.load(game_id)), seats))
    except DAMAGE:  # `verify` reports it, and it must not hold up their other games
        return []


@transaction.atomic
def _store(seat: Seat, judged: list[Judgement], own: list[Judgement]) -> None:
    # By the seat's owner now, who may have signed in or been deleted meanwhile.
    owner = Seat.objects.filter(pk=seat.pk).values("user")
    if seat.user_id and not lock(User.objects.filter(pk__in=owner, is_active=True)):
        return
    advice = [_as_json(each.advice) for each in judged]
    review = SeatReview(seat=seat, advice=advice, habits=habits.count(own))
    SeatReview.objects.bulk_create([review], ignore_conflicts=True)
    seat.change(accuracy=summary.accuracy(own))
    if seat.game.lesson != Game.Lesson.COACHED:
        _keep_mistakes(seat, [each for each in own if each.mark in (Mark.MISTAKE, Mark.BLUNDER)])


def _keep_mistakes(seat: Seat, made: list[Judgement]) -> None:
    """After a rebuild, one that is still a mistake keeps its progress."""
    found = {(each.view.round_number, each.move): habits.habit_of(each) for each in made}
    for earlier in seat.mistakes.all():
        if found.pop((earlier.round, earlier.move), None) is None:
            earlier.delete()
    Mistake.objects.bulk_create(
        Mistake(seat=seat, round=number, move=move, habit=habit, due_at=seat.finished_at)
        for (number, move), habit in found.items()
    )


def _as_json(advice: Advice) -> list[Any]:
    return [advice.knock_holds, *([str(action), *rest] for action, *rest in advice.choices)]


def _advice(stored: list[Any]) -> Advice:
    holds, *choices = stored
    return Advice([Choice(Action.parse(action), *rest) for action, *rest in choices], holds)
