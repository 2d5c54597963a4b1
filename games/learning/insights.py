"""A player's costliest habits, from the reviews of their latest games."""

from typing import NamedTuple

from games.learning.puzzles.collection import Theme
from games.models import Game, SeatReview
from games.review import habits
from games.review.habits import Habit

GAMES_LOOKED_AT = 50
THEMES = {
    Habit.KNOCKS_EARLY: Theme.KNOCK,
    Habit.KNOCKS_LATE: Theme.KNOCK,
    Habit.GRABS: Theme.TAKE,
    Habit.OVERLOOKS: Theme.TAKE,
    Habit.THROWS_POINTS: Theme.THROW,
    Habit.THROWS_BADLY: Theme.THROW,
    Habit.LAST_TURN: Theme.LAST,
}


class Findings(NamedTuple):
    games: int
    insights: list[habits.Insight]


def of(user_id: int) -> Findings:
    reviewed = SeatReview.objects.filter(seat__user=user_id, seat__accuracy__isnull=False)
    latest = reviewed.exclude(seat__game__lesson=Game.Lesson.COACHED).order_by("-seat__finished_at")
    rows = latest.values_list("seat__game__size", "habits")[:GAMES_LOOKED_AT]
    games = [habits.Played(*row) for row in rows][::-1]
    return Findings(len(games), habits.insights(games))
