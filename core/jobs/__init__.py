"""Background work: a row written in the transaction that causes it, and run after the commit.

    @jobs.task()
    def greet(user_id: int) -> None: ...

    jobs.enqueue(greet, user_id=user.pk)

A job may run twice, if its worker dies between the work and saying so, unless it is `atomic`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from core.models import Job

# After the commit of a new job.
queued = Signal()
# How long each recurring task rests between runs, by its name.
recurring: dict[str, timedelta] = {}


class TryAgain(Exception):
    """Like any other error in a task, but its text is fit to be stored and logged."""


class GiveUp(Exception):
    """Trying again would not help. Its text is stored and logged."""


@dataclass(frozen=True)
class Task:
    run: Callable[..., object]
    tries: int
    lease: timedelta
    atomic: bool
    urgent: bool
    secret: bool

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__name__}"


def task(
    *,
    tries: int = 10,
    lease: timedelta = timedelta(minutes=2),
    atomic: bool = False,
    urgent: bool = False,
    secret: bool = False,
) -> Callable[[Callable[..., object]], Task]:
    """Make a task of a function at the top of a module.

    lease: longer than it can take. After that it is presumed dead, and tried again.
    atomic: run in the transaction that removes its row, so exactly once. On SQLite every move
        waits meanwhile, so this is for a few quick queries.
    urgent: someone is waiting, so go ahead of the others that are due.
    secret: keep no arguments in a failed job.
    """
    return partial(Task, tries=tries, lease=lease, atomic=atomic, urgent=urgent, secret=secret)


def enqueue(
    task: Task,
    /,
    *,
    due_at: datetime | None = None,
    key: str | None = None,
    owner: int | None = None,
    **arguments: Any,
) -> None:
    """Run `task(**arguments)` once this transaction commits, and no sooner than `due_at`.

    key: take the place of the task's job with this key, if one has yet to start.
    owner: the id of a user whose deletion drops the job.
    """
    job = Job(
        task=task.name,
        arguments=arguments,
        key=key,
        owner=owner,
        urgent=task.urgent,
        due_at=due_at or timezone.now(),
    )
    Job.objects.bulk_create(
        [job],
        update_conflicts=True,
        unique_fields=["task", "key"],
        update_fields=["arguments", "owner", "due_at"],
    )
    transaction.on_commit(lambda: queued.send(Job), robust=True)


def keys_waiting(task: Task, keys: list[str]) -> set[str | None]:
    """To enqueue one of these again would send it to the back of the queue."""
    return set(Job.objects.filter(task=task.name, key__in=keys).values_list("key", flat=True))


def repeat(task: Task, *, every: timedelta) -> None:
    """From `AppConfig.ready`: one worker runs it at once, and then `every` after each run."""
    recurring[task.name] = every


def drop_owned_by(user_id: int) -> None:
    Job.objects.filter(owner=user_id).delete()
