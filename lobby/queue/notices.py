"""How someone on another page, such as a game against bots, is called."""

from django.urls import reverse
from django.utils import timezone

from accounts import inbox
from accounts.models import Notice
from lobby.models import Ticket
from lobby.models.queue import TO_ANSWER

BEGUN = "begun-"  # and the game's id, as a key. A call's key is bare


def _describe(notice: Notice) -> inbox.Told | None:
    call = notice.key.removeprefix(BEGUN)
    tickets = Ticket.objects.filter(user=notice.user_id, call=call)
    if notice.key != call:
        if not tickets.filter(state=Ticket.State.DEALT).exists():
            return None
        return inbox.Told("Your rated game has begun", reverse("game", args=[call]))
    in_time = timezone.now() - TO_ANSWER
    if not tickets.filter(state=Ticket.State.CALLED, changed_at__gt=in_time).exists():
        return None
    return inbox.Told(
        "Players found for a rated game",
        reverse("queue"),
        f"Your seat is kept for {TO_ANSWER.seconds} seconds.",
        (
            inbox.Action("Deal me in", reverse("queue_confirm", args=[call]), main=True),
            inbox.Action("Leave the queue", reverse("queue_leave")),
        ),
    )


CALLED = inbox.kind(
    "play-now", "A table is ready in Play now", _describe, mail=False, lasts=TO_ANSWER, asks=True
)
