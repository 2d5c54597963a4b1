from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.history.verify import disagreements
from games.models import Game

PROGRESS_EVERY = 500


class Command(BaseCommand):
    help = "Replay every stored game and name each row that disagrees. It changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        game_ids = list(Game.objects.order_by("created_at").values_list("pk", flat=True))
        damaged = 0
        try:
            for done, game_id in enumerate(game_ids, 1):
                found = disagreements(game_id)
                damaged += bool(found)
                for finding in found:
                    self.stdout.write(f"Game {game_id}, {finding}.")
                if done % PROGRESS_EVERY == 0:
                    self.stdout.write(f"Checked {done:,} of {len(game_ids):,} games.")
                    self.stdout.flush()
        except KeyboardInterrupt:
            raise CommandError("Interrupted.") from None
        if damaged:
            raise CommandError(f"Games that disagree: {damaged:,} of {len(game_ids):,}.")
        self.stdout.write(f"Every game agrees with its rows. Games checked: {len(game_ids):,}.")
