"""The home page of a regular: python -m benchmarks.home

They have 2,000 finished games, 200 friends who are all here, three groups, a club night tomorrow
and three invitations.
"""

import argparse
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random

from benchmarks.site import open_site, page_ms

TARGET_MS = 60
RUNS = 3


def measure(data_dir: Path, games: int, friends: int) -> list[float]:
    open_site(data_dir)
    from django.test import Client
    from django.utils import timezone

    from accounts import presence
    from accounts.models import User
    from games.models import Game
    from games.services import demo
    from leagues.groups.services import groups
    from lobby.models import Friendship
    from lobby.people import invitations
    from tests.leagues.factories import MemberFactory, NightFactory

    players = demo.make_players(games)
    regular, missing = players[0], max(0, games - Game.objects.count())
    for done in demo.play_games(players, missing, Random(1), first_plays_every=1):
        sys.stderr.write(f"\rPlayed {done:,} of {missing:,} games")
    others = [User.objects.get_or_create(username=f"friend{n}")[0] for n in range(friends)]
    for other in others:
        Friendship.objects.get_or_create(asker=regular, asked=other, state=Friendship.State.FRIENDS)
    if missing:
        for game in Game.objects.filter(seats__user=regular, rated=True)[:3]:
            groups.keep(game.id, regular, f"Group {game.id}", "UTC")
        night = NightFactory.create(starts_at=timezone.now() + timedelta(days=1))
        MemberFactory.create(club=night.season.club, user=regular)
        for other in others[:3]:
            invitations.invite(other, regular)
    presence.renew([other.pk for other in others])
    client = Client()
    client.force_login(regular)
    return [page_ms(client, "/") for _ in range(RUNS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--friends", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the site between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        runs = measure(arguments.keep or Path(scratch), arguments.games, arguments.friends)
    figures = ", ".join(f"{ms:.1f}" for ms in runs)
    sys.stdout.write(f"\nHome: {figures} ms. Target: under {TARGET_MS} ms\n")


if __name__ == "__main__":
    main()
