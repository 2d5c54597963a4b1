from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.refusal import Refusal
from games import hooks
from games.services import demo

MOST_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Fill an empty site with made-up players and the games they played."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, default=300, help="how many (default 300)")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES:,}.")
        call_command("migrate", verbosity=0)
        try:
            demo.check_no_real_users()
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        players, rng = demo.make_players(games), Random()
        for done in demo.play_games(players, games, rng):
            self.stderr.write(f"\rPlayed {done:,} of {games:,} games", str, ending="")
        self.stderr.write("")
        demo.add_guest(players, rng)
        hooks.demo_filled.send(Command, players=players, rng=rng)
        password = demo.new_password(players[0])
        self.stdout.write(f"Sign in as {players[0].username} with the password {password}")
