"""The kinds of slip, and which of them a player's games show to be habits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from games.bots.selfplay import Z_95, wilson_interval
from games.engine import KNOCK, PILE
from games.review.judging import Judgement

LEAST_GAMES, LEAST_SLIPS = 5, 5
LEAST_RATE = 0.03  # which the slips must exceed with 95% confidence
MOST_TOLD = 3
ONE_SIZE = 2 / 3  # of a habit's slips at one size of table, for the size to be named


class Habit(StrEnum):
    KNOCKS_EARLY = "knocks_early"
    KNOCKS_LATE = "knocks_late"
    GRABS = "grabs"
    OVERLOOKS = "overlooks"
    THROWS_POINTS = "throws_points"
    THROWS_BADLY = "throws_badly"
    LAST_TURN = "last_turn"


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


class Count(NamedTuple):
    chances: int = 0  # decisions at which the slip could have been made
    slips: int = 0
    loss: float = 0  # in lives


class Played(NamedTuple):
    """One reviewed game."""

    seats: int
    counts: Mapping[str, Sequence[float]]


class Insight(NamedTuple):
    habit: Habit
    seats: int | None  # if it shows mostly at one size of table; the counts are then of that size
    total: Count
    earlier: Count
    lately: Count

    @property
    def trend(self) -> Trend:
        before, now, rate = self.earlier, self.lately, self.total.slips / self.total.chances
        if not (before.chances and now.chances):
            return Trend.UNCLEAR
        change = now.slips / now.chances - before.slips / before.chances
        noise = sqrt(rate * (1 - rate) * (1 / before.chances + 1 / now.chances))
        if abs(change) <= Z_95 * noise:
            return Trend.UNCLEAR
        return Trend.WORSE if change > 0 else Trend.BETTER


def habit_of(judged: Judgement) -> Habit:
    """The kind of slip that a marked move was."""
    best, played = judged.advice.best, judged.played
    if judged.view.draw:
        return Habit.THROWS_POINTS if played.value < best.value else Habit.THROWS_BADLY
    if judged.view.knocker is not None:
        return Habit.LAST_TURN
    if played.action == KNOCK:
        return Habit.KNOCKS_EARLY
    if best.action == KNOCK:
        return Habit.KNOCKS_LATE
    return Habit.GRABS if played.action == PILE else Habit.OVERLOOKS


def _chances(judged: Judgement) -> Iterator[Habit]:
    best, played = judged.advice.best.action, judged.played.action
    if judged.view.draw:
        yield from (Habit.THROWS_POINTS, Habit.THROWS_BADLY)
    elif judged.view.knocker is not None:
        yield Habit.LAST_TURN
    else:
        applies = {
            Habit.KNOCKS_EARLY: played == KNOCK,
            Habit.KNOCKS_LATE: best == KNOCK,
            Habit.GRABS: played == PILE,
            Habit.OVERLOOKS: best == PILE,
        }
        yield from (habit for habit in applies if applies[habit])


def count(judgements: Iterable[Judgement]) -> dict[str, Count]:
    counts: dict[str, list[Count]] = defaultdict(list)
    for each in judgements:
        for habit in _chances(each):
            slipped = each.marked and habit is habit_of(each)
            counts[habit].append(Count(1, int(slipped), each.loss * slipped))
    return {habit: _added(parts) for habit, parts in counts.items()}


def insights(games: Sequence[Played]) -> list[Insight]:
    """The costliest first. `games` run from the oldest."""
    if len(games) < LEAST_GAMES:
        return []
    shown = [habit for habit in Habit if _supported(_total(games, habit))]
    shown.sort(key=lambda habit: -_total(games, habit).loss)
    return [_insight(games, habit) for habit in shown[:MOST_TOLD]]


def _supported(count: Count) -> bool:
    return (
        count.slips >= LEAST_SLIPS and wilson_interval(count.slips, count.chances)[0] > LEAST_RATE
    )


def _insight(games: Sequence[Played], habit: Habit) -> Insight:
    seats = _size_at_fault(games, habit)
    games = [game for game in games if seats in (None, game.seats)]
    half = len(games) // 2
    return Insight(
        habit, seats, *(_total(part, habit) for part in (games, games[:half], games[half:]))
    )


def _size_at_fault(games: Sequence[Played], habit: Habit) -> int | None:
    """Only if the slip is also twice as frequent there as at the other sizes."""
    everywhere = _total(games, habit)
    for seats in {game.seats for game in games}:
        here = _total([game for game in games if game.seats == seats], habit)
        chances, slips = everywhere.chances - here.chances, everywhere.slips - here.slips
        mostly = _supported(here) and here.slips >= ONE_SIZE * everywhere.slips
        if (
            mostly
            and chances >= 2 * LEAST_SLIPS
            and here.slips / here.chances > 2 * slips / chances
        ):
            return seats
    return None


def _total(games: Iterable[Played], habit: Habit) -> Count:
    return _added([game.counts[habit] for game in games if habit in game.counts])


def _added(counts: Sequence[Sequence[float]]) -> Count:
    chances, slips, loss = (sum(count[at] for count in counts) for at in range(3))
    return Count(int(chances), int(slips), round(loss, 3))
