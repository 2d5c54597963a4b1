import json
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from games.bots import BOTS
from games.bots.selfplay import play_out, wilson_interval
from games.engine import EngineError, Rules, State, new_game
from games.engine.record import record_of
from games.engine.steps import Step

MAX_GAMES = 10_000_000
MAX_SEED = 2**64
MAX_RULES_CHARACTERS = 1_000
PROGRESS_REPORTS = 10


class Command(OfflineCommand):
    help = "Play bots against each other and print each seat's win rate, or the games' records."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bots", required=True, help=f"one a seat, comma-separated, from: {', '.join(BOTS)}"
        )
        parser.add_argument("--games", default=1000, help=f"1 to {MAX_GAMES:,}; 1,000 by default")
        parser.add_argument("--seed", default=0, help="a whole number; each repeats exactly")
        parser.add_argument("--rules", default="{}", help="house rules as JSON: '{\"lives\": 1}'")
        parser.add_argument("--records", action="store_true", help="print one record a line")

    def handle(self, *args: Any, **options: Any) -> None:
        names = _bot_names(options["bots"])
        count = _whole_number("--games", options["games"], 1, MAX_GAMES)
        seed = _whole_number("--seed", options["seed"], -MAX_SEED, MAX_SEED)
        try:
            start = new_game(_rules(options["rules"]), len(names))
        except EngineError as error:
            raise CommandError(str(error)) from None
        games = _games(start, names, count, seed)
        if options["records"]:
            self.print_all(json.dumps(record_of(steps, names)) for steps in games)
        else:
            self.print_all(_win_rates(self._winners(games, count, options["verbosity"]), names))

    def _winners(self, games: Iterable[list[Step]], count: int, verbosity: int) -> Iterator[int]:
        every = max(1, count // PROGRESS_REPORTS)
        for played, steps in enumerate(games, 1):
            yield steps[-1].state.places.index(1)
            if verbosity and (played % every == 0 or played == count):
                self.stderr.write(f"Played {played:,} of {count:,}", style_func=str)


def _games(start: State, names: list[str], count: int, seed: int) -> Iterator[list[Step]]:
    choosers = [BOTS[name].choose for name in names]
    for number in range(count):
        # A generator for each game, so that one game's length never changes the next one's deal.
        yield list(play_out(start, choosers, Random(f"{seed}/{number}")))


def _win_rates(winners: Iterable[int], names: list[str]) -> Iterator[str]:
    wins = Counter(winners)
    count = wins.total()
    yield f"{'Seat':<5} {'Bot':<10} {'Wins':>8} {'Win rate':>9}  95% interval"
    for seat, name in enumerate(names):
        low, high = wilson_interval(wins[seat], count)
        rate = wins[seat] / count
        yield f"{seat:<5} {name:<10} {wins[seat]:>8} {rate:>9.1%}  {low:.1%} to {high:.1%}"


def _bot_names(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in BOTS:
            raise CommandError(f"No bot is called {name[:40]!r}. Choose from: {', '.join(BOTS)}.")
    return names


def _whole_number(option: str, text: str | int, least: int, most: int) -> int:
    refusal = CommandError(f"{option} must be a whole number from {least:,} to {most:,}.")
    try:
        number = int(text)
    except ValueError:
        raise refusal from None
    if not least <= number <= most:
        raise refusal
    return number


def _rules(text: str) -> Rules:
    if len(text) > MAX_RULES_CHARACTERS:
        raise CommandError(f"--rules may be at most {MAX_RULES_CHARACTERS:,} characters long.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise CommandError("--rules must be a JSON object, such as '{\"lives\": 1}'.")
    return Rules.from_dict(data)
