"""Reading and changing tickets: what joining, answering and the clock have in common."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import inbox, presence
from games.models import Game, Seat
from lobby.models import Queue, Ticket
from lobby.queue import notices


@contextmanager
def locked() -> Iterator[None]:
    with transaction.atomic():
        Queue.objects.select_for_update().get_or_create(pk=1)
        yield


def present() -> Q:
    """Whether or not they appear online, since the queue names nobody."""
    lately = timezone.now() - presence.LASTS
    return Q(user__is_active=True, user__presence__seen_at__gt=lately)


def move(tickets: Collection[Ticket], state: Ticket.State) -> None:
    """Out of a call, if they were in one."""
    if user_ids := [ticket.user_id for ticket in tickets]:
        for call in {ticket.call for ticket in tickets if ticket.state == Ticket.State.CALLED}:
            inbox.withdraw(notices.CALLED, call, user_ids)
        Ticket.objects.filter(user__in=user_ids).update(state=state, changed_at=timezone.now())


def seats_in_play(user_ids: Collection[int]) -> QuerySet[Seat]:
    """Where they are still in a game that counts, with its clock running."""
    seats = Seat.objects.filter(user__in=user_ids, finished_at=None, place=None, resigned=False)
    return seats.filter(
        game__status=Game.Status.PLAYING,
        game__counts=True,
        game__paused=False,
        game__turn_seconds__gt=0,
    )
