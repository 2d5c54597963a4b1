"""One person's puzzles: which comes next, their rating, and their streak."""

from datetime import date, timedelta
from itertools import count
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core import once
from games.engine import Action
from games.learning.puzzles import collection
from games.learning.puzzles.collection import Puzzle
from games.models import PuzzleDay, PuzzleTry

FIRST_RATING = 1200
# Elo's K: large until a newcomer has found their level.
SETTLED_AFTER, FIRST_STEP, LATER_STEP = 20, 60, 24
NEAREST = 25  # puzzles, of which the next is one


class Streak(NamedTuple):
    days: int
    done_today: bool


def rating(user_id: int | None) -> int:
    tries = PuzzleTry.objects.filter(user=user_id).order_by("-at", "-pk")
    latest = tries.values_list("after", flat=True).first() if user_id else None
    return FIRST_RATING if latest is None else latest


def _rated(before: int, tried: int, difficulty: int, right: bool) -> int:
    expected = 1 / (1 + 10 ** ((difficulty - before) / 400))
    change = round((LATER_STEP if tried >= SETTLED_AFTER else FIRST_STEP) * (right - expected))
    return before + (max(change, 1) if right else min(change, -1))


def next_puzzle(user_id: int | None, theme: str, rng: Random) -> Puzzle:
    """A new one near their rating. When none is left, the one that they saw longest ago."""
    tries = PuzzleTry.objects.filter(user=user_id) if user_id else PuzzleTry.objects.none()
    tried = dict(tries.values_list("puzzle", "answered_at"))
    todays, level = collection.of_the_day(timezone.localdate()), rating(user_id)
    pool = {
        key: each
        for key, each in collection.puzzles().items()
        if theme in ("", each.theme) and each is not todays
    }
    if new := [each for key, each in pool.items() if key not in tried]:
        rng.shuffle(new)
        return rng.choice(sorted(new, key=lambda each: abs(each.difficulty - level))[:NEAREST])
    return pool[min(pool, key=tried.__getitem__)]


@transaction.atomic
def answer(user: User, puzzle: Puzzle, action: Action) -> None:
    user.lock()
    now, today = timezone.now(), timezone.localdate()
    # Yesterday's still counts from a page that was opened before midnight.
    for day in (today, (timezone.localtime() - once.WITHIN * 10).date()):
        if puzzle == collection.of_the_day(day):
            PuzzleDay.objects.get_or_create(user=user, day=day)
    earlier = user.puzzle_tries.filter(puzzle=puzzle.id)
    if earlier.exists():  # within a minute it is a second tap, or a second guess
        earlier.filter(answered_at__lt=now - once.WITHIN).update(
            answer=str(action), answered_at=now
        )
        return
    before, right = rating(user.pk), action == puzzle.answer
    user.puzzle_tries.create(
        puzzle=puzzle.id,
        difficulty=puzzle.difficulty,
        right=right,
        before=before,
        after=_rated(before, user.puzzle_tries.count(), puzzle.difficulty, right),
        at=now,
        answer=str(action),
        answered_at=now,
    )


def streak(user_id: int | None) -> Streak:
    """Days in a row up to today, or up to yesterday while today's is still to do."""
    rows = PuzzleDay.objects.filter(user=user_id).values_list("day", flat=True)
    days: set[date] = set(rows) if user_id else set()
    today = timezone.localdate()
    last = today if today in days else today - timedelta(days=1)
    return Streak(next(n for n in count() if last - timedelta(days=n) not in days), today in days)


def merge(user: User, guest: User) -> None:
    """To the rating that they would have had with one account all along."""
    guest.puzzle_days.exclude(day__in=user.puzzle_days.values("day")).update(user=user)
    if not guest.puzzle_tries.exists():
        return
    both = PuzzleTry.objects.filter(user__in=[user, guest])
    first: dict[str, PuzzleTry] = {}
    for each in both.order_by("at", "pk"):
        first.setdefault(each.puzzle, each)
    level = FIRST_RATING
    for tried, each in enumerate(first.values()):
        each.user, each.before = user, level
        each.after = level = _rated(level, tried, each.difficulty, each.right)
    both.delete()
    PuzzleTry.objects.bulk_create(first.values(), batch_size=500)
