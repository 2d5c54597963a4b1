"""A command that needs no database, and whose output is often piped."""

import os
import sys
from collections.abc import Iterator

from django.core.management.base import BaseCommand, CommandError


class OfflineCommand(BaseCommand):
    requires_system_checks = ()

    def print_all(self, lines: Iterator[str]) -> None:
        if sys.stdout is None:
            raise CommandError("Standard output is closed.")
        try:
            for line in lines:
                self._print(line)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.") from None

    def _print(self, line: str) -> None:
        try:
            self.stdout.write(line)
            self.stdout.flush()
        except OSError as error:
            # Python flushes once more on its way out, and would complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise CommandError(f"The output could not be written: {error.strerror}.") from None
