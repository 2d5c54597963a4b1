"""Nobody loses a turn because the site, or the worker that they were on, was down."""

from datetime import datetime, timedelta
from threading import Event
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import Game, Worker

# A clock that is silent for longer than this has been down.
OUTAGE = timedelta(seconds=4)

# Set when the database refuses a change, as on a full disk. The clock clears it.
write_failed = Event()


def give_time_back() -> None:
    """Every turn on the clock starts afresh. `schedule.advance` moves `due_at` on."""
    now = timezone.now()
    running = Game.objects.filter(status=Game.Status.PLAYING, paused=False)
    # A casual table that nobody was at keeps its age, or restarts would stop it ever closing.
    at_risk = Q(counts=True) | Q(turn_seconds__gt=0, seats__seen_at__isnull=False)
    running.filter(at_risk).update(waiting_since=now, revision=F("revision") + 1)
    running.exclude(first_ready_at=None).update(first_ready_at=now, revision=F("revision") + 1)


@transaction.atomic
def report(worker: UUID, serving_at: datetime) -> datetime:
    """Say that this worker lives. Returns the moment up to which all of them were serving."""
    now = timezone.now()
    if not Worker.objects.filter(pk=worker).update(alive_at=now, serving_at=serving_at):
        Worker.objects.create(pk=worker, alive_at=now, serving_at=serving_at)
    workers = list(Worker.objects.all())
    if lost := [other.pk for other in workers if other.alive_at < now - OUTAGE]:
        give_time_back()
        Worker.objects.filter(pk__in=lost).delete()
    return min(other.serving_at for other in workers if other.pk not in lost)
