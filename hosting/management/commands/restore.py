import os
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from hosting.backups.failures import explained
from hosting.backups.restoring import restore


class Command(BaseCommand):
    help = "Bring a site back from a backup, all of it or none. Stop the site first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")
        parser.add_argument("--replace", action="store_true", help="erase the site that is here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with explained(f"restore {file}"):
            header = restore(file, replace=replace)
        taken_at = datetime.fromisoformat(header.taken_at)
        self.stdout.write(f"Restored the site as it was on {taken_at:%d %B %Y at %H:%M} UTC.")
        if os.environ.get("THIRTYONE_SECRET_KEY", "") not in ("", header.secret_key):
            self.stdout.write(
                "THIRTYONE_SECRET_KEY is not the backup's key, so everyone will be signed out. "
                f"To avoid that, set it to the key in {settings.DATA_DIR / 'secret-key'}."
            )
