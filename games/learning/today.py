"""What Learn has for one person today, for the home page and its own."""

from typing import NamedTuple

from games.learning import daily
from games.learning.puzzles import progress
from games.models import DailyEntry


class Today(NamedTuple):
    entry: DailyEntry | None
    streak: progress.Streak


def of(user_id: int | None) -> Today:
    return Today(daily.entry_of(user_id, daily.today()), progress.streak(user_id))
