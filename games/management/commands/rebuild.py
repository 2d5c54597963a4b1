from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.refusal import Refusal
from games.history.rebuild import rebuild


class Command(BaseCommand):
    help = "Work out all stats and ratings again from the finished games. The site can stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            games = rebuild(self._progress)
        except Refusal as refusal:
            raise CommandError(f"Nothing was changed. {refusal}") from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.") from None
        self.stdout.write(f"Stats and ratings are rebuilt. Games counted: {games:,}.")

    def _progress(self, done: int, total: int) -> None:
        self.stdout.write(f"Read {done:,} of {total:,} games.")
        self.stdout.flush()
