"""Run in the site's own processes: the drill's jobs, which are slow enough to be cut off."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count, cycle

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import Error, connection, transaction
from django.utils import timezone

from benchmarks.faults.office import ATOMIC, JOB_SECONDS, MAIL, READY, hold_of, note_of
from core import jobs, mail
from core.models import Job

EVERY = 0.6  # seconds
# Every worker has seen a job by then, so they all wake for it at once and race to claim it.
NOTICE = timedelta(seconds=6)
# Longer than any outage in the drill, but not the usual two minutes, which it would wait out.
LEASE = timedelta(seconds=40)
FOR_EVER = timedelta(hours=1)


@jobs.task(atomic=True, lease=LEASE)
def write_twice(number: int) -> None:
    _write(number, "first")
    with _in_hand(ATOMIC):
        time.sleep(JOB_SECONDS)
    _write(number, "second")


@jobs.task(tries=mail.TRIES, lease=LEASE)
def post(number: int) -> None:
    with _in_hand(MAIL):
        time.sleep(JOB_SECONDS / 2)
        mail.send_now(EmailMessage(f"{number} {os.getpid()}", "", to=["player@example.org"]))
        time.sleep(JOB_SECONDS / 2)
        while hold_of(settings.DATA_DIR).exists():
            time.sleep(0.05)


def _write(number: int, half: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO drill_done VALUES (%s, %s)", [number, half])


@contextmanager
def _in_hand(kind: str) -> Iterator[None]:
    note = note_of(settings.DATA_DIR, os.getpid(), kind)
    note.touch()
    try:
        yield
    finally:
        note.unlink()


def keep_queueing() -> None:
    """Prints each job once it is committed. It ends when nobody reads that any more."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE drill_done (number integer, half text)")
    print(READY)
    for number, (kind, task) in zip(count(), cycle([(ATOMIC, write_twice), (MAIL, post)])):
        outcome = "unsure"
        with suppress(Error):
            with transaction.atomic():
                jobs.enqueue(task, due_at=timezone.now() + NOTICE, number=number)
            outcome = "queued"
        connection.close()
        print(outcome, kind, number)
        time.sleep(EVERY)


def report() -> None:
    ours = Job.objects.filter(task__startswith=__name__)
    with connection.cursor() as cursor:
        cursor.execute("SELECT number, half FROM drill_done")
        written = cursor.fetchall()
    coming = ours.filter(due_at__lt=timezone.now() + FOR_EVER).count()
    print(json.dumps({"written": written, "left": ours.count(), "coming": coming}))
