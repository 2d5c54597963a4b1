"""The queue for a rated table, and each person's ticket in it."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

TO_ANSWER = timedelta(seconds=30)


class Queue(models.Model):
    """Its one row is locked by whoever changes a ticket, on any worker."""

    def __str__(self) -> str:
        return "The queue"


class Ticket(models.Model):
    """One a person. It outlives their wait a little, so that their page can say how that ended."""

    class State(models.TextChoices):
        WAITING = "waiting"
        CALLED = "called"
        READY = "ready"
        DEALT = "dealt"
        MISSED = "missed"  # did not answer a call
        AWAY = "away"  # had no page open
        EXPIRED = "expired"
        PLAYING = "playing"  # began another game with people

    IN_A_CALL = (State.CALLED, State.READY)
    IN_THE_QUEUE = (State.WAITING, *IN_A_CALL)

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    rating = models.IntegerField()
    joined_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)  # in a call, when that began
    call = models.CharField(
        max_length=14, blank=True, help_text="The last one, and the id of the game it leads to."
    )

    def __str__(self) -> str:
        return f"{self.user}: {self.state}"
