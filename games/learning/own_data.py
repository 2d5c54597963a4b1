"""A person's learning in their download, when they are deleted, and when a guest signs in."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.learning import daily, mistakes
from games.learning.puzzles import progress
from games.models import SeatReview


def collect(user: User, **_: Any) -> dict[str, Any]:
    tries = user.puzzle_tries.order_by("at")
    reviews = SeatReview.objects.filter(seat__user=user).order_by("seat__finished_at")
    own = mistakes.of(user.pk).order_by("pk")
    kept = "round", "move", "habit", "right_in_a_row", "due_at"
    return {
        "puzzles": tries.values("puzzle", "at", "right", "before", "after", "answer").iterator(),
        "puzzle_days": list(user.puzzle_days.order_by("day").values_list("day", flat=True)),
        "daily_deals": [
            {"day": day, "game": game, "lives_lost": lost}
            for day, game, lost in user.daily_entries.order_by("deal").values_list(
                "deal", "seat__game", "lives_lost"
            )
        ],
        "reviews": (
            {"game": game, "accuracy": accuracy, "habits": habits}
            for game, accuracy, habits in reviews.values_list(
                "seat__game", "seat__accuracy", "habits"
            )
        ),
        "mistakes": own.values(*kept, game=F("seat__game")).iterator(),
    }


def forget(user: User, **_: Any) -> None:
    for rows in (user.puzzle_tries, user.puzzle_days, user.daily_entries):
        rows.all().delete()
    mistakes.of(user.pk).delete()
    SeatReview.objects.filter(seat__user=user).delete()


def merge(user: User, guest: User, **_: Any) -> None:
    """Reviews, mistakes and the ladder go with the seats."""
    progress.merge(user, guest)
    daily.merge(user, guest)
