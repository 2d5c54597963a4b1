"""The backup that the site takes by itself, once a day, into its data folder."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts import inbox
from accounts.models import REASON_MAX_LENGTH, Notice
from core import jobs, site
from hosting import staff
from hosting.backups import archive, schema
from hosting.backups.failures import explained
from hosting.backups.saving import save
from hosting.database import Taken, lock
from hosting.models import DailyBackup

Outcome = DailyBackup.Outcome
LOOK_EVERY = timedelta(minutes=5)
TRY_AGAIN_AFTER = timedelta(hours=1)
LEFT_FREE = 200 * 1024 * 1024  # bytes, so that games can still be saved
TRIES_LISTED = 60
NAMES = "daily-????-??-??-??????.backup"

# A site that has only just started has its players' return to see to.
started_at = timezone.now()


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def files() -> list[Path]:
    """The newest first."""
    return sorted(folder().glob(NAMES), reverse=True)


def _due(last: DailyBackup | None) -> bool:
    now = timezone.now()
    if not site.stored().backups_kept or now < started_at + LOOK_EVERY:
        return False
    if last is None or last.outcome == Outcome.RUNNING:
        return last is None
    if last.outcome == Outcome.SAVED:
        return last.started_at.date() < now.date()
    return last.started_at < now - TRY_AGAIN_AFTER


@jobs.task()
def start_if_due() -> None:
    """Only one worker has this job at a time, and its row tells the next that it has begun."""
    _settle_the_dead()
    if _due(DailyBackup.objects.first()):
        _in_its_own_process(DailyBackup.objects.create().pk)


def _settle_the_dead() -> None:
    """A backup's process holds the lock for as long as it lives."""
    begun = timezone.now() - LOOK_EVERY
    unsettled = DailyBackup.objects.filter(outcome=Outcome.RUNNING, started_at__lte=begun)
    if unsettled.exists():
        with suppress(Taken), lock("backup", patience=1):
            if unsettled.update(outcome=Outcome.FAILED, reason="It was cut off."):
                staff.tell(NOT_BACKED_UP, begun.date().isoformat())


def _in_its_own_process(number: int) -> None:
    """So that it holds up neither the moves nor the other jobs."""
    program = "from config.cli import main; main()"
    command = [sys.executable, "-c", program, "daily_backup", str(number)]
    process = subprocess.Popen(command, cwd=settings.BASE_DIR, env=_environment())
    threading.Thread(target=process.wait, daemon=True).start()


def _environment() -> dict[str, str]:
    """The data folder in full, since the process starts in another directory."""
    return {**os.environ, "THIRTYONE_DATA_DIR": str(Path(settings.DATA_DIR).resolve())}


def take(attempt: DailyBackup) -> None:
    """Older files go only once the new one has been read back whole."""
    try:
        with explained(f"back up to {folder()}"):
            attempt.outcome, attempt.size = _write(attempt)
    except CommandError as error:
        attempt.outcome, attempt.reason = Outcome.FAILED, str(error)[:REASON_MAX_LENGTH]
    attempt.save()
    DailyBackup.objects.filter(pk__lte=attempt.pk - TRIES_LISTED).delete()
    if attempt.outcome != Outcome.SAVED:
        staff.tell(NOT_BACKED_UP, attempt.started_at.date().isoformat())


def _write(attempt: DailyBackup) -> tuple[Outcome, int]:
    folder().mkdir(mode=0o700, exist_ok=True)
    drafts = folder() / ".unchecked"
    drafts.mkdir(exist_ok=True)
    for left_by_a_kill in drafts.iterdir():
        left_by_a_kill.unlink()
    needed = _size_at_most() + LEFT_FREE
    if shutil.disk_usage(folder()).free < needed:
        return Outcome.NO_ROOM, needed
    draft = drafts / "backup"
    try:
        if save(draft) != sum(len(rows) for _, rows in archive.batches(draft)):
            raise archive.Damaged
        size = draft.stat().st_size
        draft.replace(folder() / f"daily-{attempt.started_at:%Y-%m-%d-%H%M%S}.backup")
    finally:
        draft.unlink(missing_ok=True)
    for old in files()[max(site.stored().backups_kept, 1) :]:
        old.unlink()
    return Outcome.SAVED, size


def _size_at_most() -> int:
    """A backup is compressed, so it is smaller than the database."""
    pages = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(
            pages if schema.on_sqlite() else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def _describe(notice: Notice) -> inbox.Told | None:
    since = DailyBackup.objects.filter(outcome=Outcome.SAVED, started_at__gt=notice.created_at)
    if not notice.user.is_staff or since.exists():
        return None
    return inbox.Told("The daily backup failed.", reverse("host"))


NOT_BACKED_UP = inbox.kind(
    "not_backed_up", "A backup failed", _describe, lasts=timedelta(days=1), for_staff=True
)
