"""The demo's players have played today's deal, and its first has habits to look at."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.bots import BOTS
from games.engine import view_for
from games.history import reviews
from games.learning import daily
from games.learning.puzzles import collection, progress
from games.models import PuzzleDay
from games.services import moves
from games.services.change import changing
from games.services.table import GameTable

PLAYERS, GAMES_REVIEWED, PUZZLES, STREAK = 6, 30, 12, 4


def fill(players: Sequence[User], rng: Random, **_: Any) -> None:
    first = players[0]
    for player in players[1 : 1 + PLAYERS]:
        _play_the_daily_deal(player, rng)
    reviews.keep(first.seats.exclude(finished_at=None).order_by("-pk")[:GAMES_REVIEWED])
    for puzzle in rng.sample(list(collection.puzzles().values()), PUZZLES):
        action = puzzle.answer if rng.random() < 0.6 else rng.choice(puzzle.view.legal)
        progress.answer(first, puzzle, action)
    days = (timezone.localdate() - timedelta(days=ago + 1) for ago in range(STREAK))
    PuzzleDay.objects.bulk_create(
        [PuzzleDay(user=first, day=day) for day in days], ignore_conflicts=True
    )


def _play_the_daily_deal(player: User, rng: Random) -> None:
    game_id, style = daily.play(player).id, BOTS[rng.choice(["novice", "steady"])].choose
    while (table := GameTable.load(game_id)).playing:
        if table.state.to_play is None:
            moves.ready(game_id, player.pk, table.round_number)
        elif table.state.to_play == 0:
            action = style(view_for(table.state, 0), rng)
            moves.move(game_id, player.pk, table.game.version, action)
        else:
            with changing(game_id) as locked:
                moves.play_for(locked, locked.seats[table.state.to_play])
    reviews.keep(table.people)
