from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat

from hosting.backups.failures import explained
from hosting.backups.saving import save


class Command(BaseCommand):
    help = "Save the whole site to one file. Games may go on meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explained(f"back up to {file}"):
            rows = save(file)
        size = filesizeformat(file.stat().st_size).replace("\N{NO-BREAK SPACE}", " ")
        self.stdout.write(
            f"Saved {rows:,} rows from {connection.display_name} to {file} ({size}). "
            "Keep it private: it holds the site's key."
        )
