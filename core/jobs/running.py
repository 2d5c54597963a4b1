"""Taking a due job, running it, and recording how it went. Any number of workers may."""

import logging
import time
from datetime import datetime, timedelta
from pkgutil import resolve_name

from django.db import InterfaceError, OperationalError, close_old_connections, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from core import jobs
from core.faults import log_fault
from core.jobs import GiveUp, Task, TryAgain
from core.models import REASON_MAX_LENGTH, Job

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=30)  # doubled after each failure
LONGEST_WAIT = timedelta(hours=1)
FAILURES_KEPT = timedelta(days=30)
CLEARED_AT_ONCE = 200
ASK_AGAIN_SECONDS = 1
RECURRING = "(recurring)"  # the key of a recurring task's one row


def plan_recurring() -> None:
    planned = set(Job.objects.filter(key=RECURRING).values_list("task", flat=True))
    missing = sorted(jobs.recurring.keys() - planned)
    rows = [Job(task=name, key=RECURRING, due_at=timezone.now()) for name in missing]
    Job.objects.bulk_create(rows, ignore_conflicts=True)


def next_due() -> datetime | None:
    return Job.objects.aggregate(first=Min("due_at"))["first"]


def run_due() -> None:
    """Everything that is due, here and now: for tests and the shell."""
    while job := claim():
        run(job)


def claim() -> Job | None:
    """The next due job, which is the caller's until its `due_at`. Writes nothing if none is."""
    now = timezone.now()
    while job := Job.objects.filter(due_at__lte=now).order_by("-urgent", "due_at", "pk").first():
        unclaimed = _unchanged(job)
        task = _task_of(job)
        job.tries += 1
        job.due_at = timezone.now() + (task.lease if task else FIRST_WAIT)
        # Its key is free again, since this run may miss what is changed from now on.
        job.key = job.key if job.key == RECURRING else None
        if unclaimed.update(tries=job.tries, due_at=job.due_at, key=job.key):
            # It may have been replaced between the look and the claim.
            return _unchanged(job).first() or job
    return None


def run(job: Job) -> None:
    task = _task_of(job)
    if task is None:
        _give_up(job, "UnknownTask", keep_arguments=False)
        return
    try:
        _attempt(job, task)
    except Exception as error:
        reason = _reason(job, error)
        if isinstance(error, GiveUp) or job.tries >= task.tries:
            _give_up(job, reason, keep_arguments=not task.secret)
        else:
            _put_off(job, reason)


def _attempt(job: Job, task: Task) -> None:
    if job.tries > task.tries:  # its last try never came back
        raise GiveUp("Interrupted")
    if not task.atomic:
        task.run(**job.arguments)
        _finish_patiently(job)
        return
    with transaction.atomic():
        if _finish(job):
            task.run(**job.arguments)


def _task_of(job: Job) -> Task | None:
    try:
        found = resolve_name(job.task)
    except (ImportError, AttributeError, ValueError):
        return None
    return found if isinstance(found, Task) else None


def _unchanged(job: Job) -> QuerySet[Job]:
    """Its row, unless it has since been dropped, replaced or claimed by another."""
    return Job.objects.filter(pk=job.pk, tries=job.tries, due_at=job.due_at)


def _finish(job: Job) -> bool:
    """False if the job is no longer this worker's."""
    if job.key == RECURRING and (every := jobs.recurring.get(job.task)):
        return bool(_unchanged(job).update(due_at=timezone.now() + every, tries=0, reason=""))
    return bool(_unchanged(job).delete()[0])


def _finish_patiently(job: Job) -> None:
    """The work is done, and would be done again if a restart of the database hid that."""
    while job.due_at and timezone.now() < job.due_at:
        try:
            _finish(job)
        except (OperationalError, InterfaceError):
            close_old_connections()
            time.sleep(ASK_AGAIN_SECONDS)
        else:
            return
    _finish(job)


def _reason(job: Job, error: Exception) -> str:
    if isinstance(error, TryAgain | GiveUp):
        return str(error)[:REASON_MAX_LENGTH]
    log_fault(f"The job {job.task} raised an error", error)
    return type(error).__name__  # its text could quote a card, a password or a secret link


def _put_off(job: Job, reason: str) -> None:
    wait = min(FIRST_WAIT * 2 ** min(job.tries - 1, 16), LONGEST_WAIT)
    if _unchanged(job).update(due_at=timezone.now() + wait, reason=reason):
        logger.warning("The job %s failed, and will be tried in %s: %s", job.task, wait, reason)


def _give_up(job: Job, reason: str, *, keep_arguments: bool) -> None:
    # A row of its own, since a recurring job's goes on.
    with transaction.atomic():
        if _finish(job):
            Job.objects.create(
                task=job.task,
                arguments=job.arguments if keep_arguments else {},
                owner=job.owner,
                created_at=job.created_at,
                tries=job.tries,
                failed_at=timezone.now(),
                reason=reason,
            )
            logger.error("The job %s has failed for good: %s", job.task, reason)


@jobs.task(atomic=True)
def clear_old_failures() -> None:
    old = Job.objects.filter(failed_at__lt=timezone.now() - FAILURES_KEPT)
    if Job.objects.filter(pk__in=old.values("pk")[:CLEARED_AT_ONCE]).delete()[0]:
        jobs.enqueue(clear_old_failures, key="more")
