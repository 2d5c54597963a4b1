from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from hosting.backups import daily
from hosting.database import Taken, lock
from hosting.models import DailyBackup


class Command(BaseCommand):
    help = "Take the daily backup now. The site runs this by itself."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, nargs="?", help="of a try that the site has begun")

    def handle(self, *args: Any, number: int | None, **options: Any) -> None:
        try:
            with lock("backup", patience=1):
                attempt = DailyBackup.objects.filter(pk=number or 0).first()
                daily.take(attempt := attempt or DailyBackup.objects.create())
        except Taken:
            DailyBackup.objects.filter(pk=number or 0).delete()
            raise CommandError("Another backup is being taken.") from None
        if attempt.outcome != DailyBackup.Outcome.SAVED:
            raise CommandError(
                attempt.reason or "There is too little room on the disk for a backup."
            )
        self.stdout.write(f"The daily backup is saved in {daily.folder()}.")
