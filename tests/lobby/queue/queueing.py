"""People in the queue, on a clock that the test moves."""

from datetime import timedelta

from django.utils import timezone

from accounts import presence
from accounts.models import Presence
from core.jobs.running import run_due
from games.live import clock
from games.models import Game
from lobby.models import Ticket
from lobby.queue import calls, services
from tests.factories import UserFactory


def queued(count):
    people = UserFactory.create_batch(count)
    for person in people:
        services.join(person)
    return people


def called(count):
    people = queued(count)
    Ticket.objects.update(joined_at=timezone.now() - timedelta(minutes=1))
    calls.tick()
    return people


def later(time_machine, seconds, gone=()):
    """Everyone keeps a page open, except those who are gone."""
    time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
    presence.renew(list(Presence.objects.exclude(user__in=gone).values_list("user", flat=True)))
    clock.tick()
    run_due()


def call_of(person):
    return Ticket.objects.get(user=person).call


def confirm(*people):
    for person in people:
        services.confirm(person.pk, call_of(person))


def states(people):
    found = dict(Ticket.objects.values_list("user", "state"))
    return [found.get(person.pk) for person in people]


def dealt():
    """The people at each rated game."""
    return [{seat.user for seat in game.seats.all()} for game in Game.objects.filter(rated=True)]
