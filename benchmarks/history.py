"""History, profile, leaderboard and replay on a big site: python -m benchmarks.history

One player has a tenth of the games. The pages are timed there and on a site a tenth the size.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.site import open_site, page_ms

TARGET_MS, TARGET_RATIO = 100, 2


def measure(data_dir: Path, games: int) -> dict[str, float]:
    open_site(data_dir)
    from django.test import Client
    from django.urls import reverse

    from games.models import Game
    from games.services import demo

    players = demo.make_players(games)
    missing = games - Game.objects.count()
    for done in demo.play_games(players, missing, Random(missing), first_plays_every=10):
        sys.stderr.write(f"\rPlayed {done:,} of {missing:,} games")
    player, client = players[0], Client()
    client.force_login(player)
    game = Game.objects.filter(seats__user=player, size=4, rated=True).latest("finished_at")
    pages = {
        "history": reverse("history"),
        "profile": reverse("player", args=[player.username]),
        "leaderboard": reverse("leaderboard"),
        "replay step": reverse("replay_at", args=[game.id, game.rounds.count(), 0]),
    }
    return {name: page_ms(client, path) for name, path in pages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the sites between runs")
    parser.add_argument("--one", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one:
        sys.stdout.write(json.dumps(measure(arguments.one, arguments.games)))
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        small, large = (_apart(folder, n) for n in (arguments.games // 10, arguments.games))
    sys.stdout.write(
        f"\nTarget: under {TARGET_MS} ms, and at most {TARGET_RATIO}× the small site\n"
    )
    for name, ms in large.items():
        ratio = ms / small[name]
        sys.stdout.write(f"{name:12} {small[name]:6.1f} ms {ms:6.1f} ms {ratio:5.2f}×\n")


def _apart(folder: Path, games: int) -> dict[str, float]:
    """Each site gets a process, since Django opens one data folder."""
    site = ["--one", str(folder / str(games)), "--games", str(games)]
    output = subprocess.check_output([sys.executable, "-m", "benchmarks.history", *site])
    return dict(json.loads(output))


if __name__ == "__main__":
    main()
