"""What a person has done under Learn, and the reviews that it draws on."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Seat


class SeatReview(models.Model):
    """Worked out once, by a job. `manage.py rebuild` clears these."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    advice = models.JSONField(default=list)  # for each of the seat's moves, in order
    habits = models.JSONField(default=dict)  # a `habits.Count` by habit

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"


class Mistake(models.Model):
    """A move of one's own, to be tried again."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mistakes", db_index=False)
    round = models.PositiveIntegerField()
    move = models.PositiveIntegerField()
    habit = models.CharField(max_length=16)
    right_in_a_row = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, help_text="Empty once it is learnt.")
    answer = models.CharField(max_length=16, blank=True, help_text="The latest.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["seat", "round", "move"], name="mistake_once"),
        )

    def __str__(self) -> str:
        return f"Round {self.round}, move {self.move}"


class PuzzleTry(models.Model):
    """Only a person's first answer to a puzzle is rated."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_tries", db_index=False
    )
    puzzle = models.CharField(max_length=16)
    difficulty = models.IntegerField()
    right = models.BooleanField()
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)
    answer = models.CharField(max_length=16, help_text="The latest.")
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "puzzle"], name="puzzle_once"),)

    def __str__(self) -> str:
        return f"Puzzle {self.puzzle}"


class PuzzleDay(models.Model):
    """A day, by the person's own clock, whose puzzle they answered."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_days", db_index=False
    )
    day = models.DateField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "day"], name="puzzle_day_once"),)

    def __str__(self) -> str:
        return str(self.day)


class DailyDeal(models.Model):
    """Shuffled when the day's first player asks for it. The day is in UTC."""

    day = models.DateField(primary_key=True)
    decks = models.JSONField(editable=False)
    expert_lost = models.JSONField(help_text="Lives, by round.")

    def __str__(self) -> str:
        return str(self.day)


class DailyEntry(models.Model):
    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_entries")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="daily_entry")
    lives_lost = models.PositiveSmallIntegerField(
        null=True, help_text="Empty unless every round was played in time."
    )

    class Meta:
        verbose_name_plural = "daily entries"
        constraints = (models.UniqueConstraint(fields=["deal", "user"], name="one_go_a_day"),)

    def __str__(self) -> str:
        return f"{self.user} on {self.deal_id}"
