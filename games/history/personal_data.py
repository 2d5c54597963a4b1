"""What the games hold about one person, for their download."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from games.models import Game, Rating
from games.services import records
from games.services.chat import words_of
from games.services.table import GameTable


def collect(user: User, **_: Any) -> dict[str, Any]:
    rating = Rating.objects.filter(user=user).first()
    changes = user.rating_changes.order_by("at")
    rivalries = user.rivalries.select_related("opponent")
    return {
        "rating": rating and {"points": rating.skill.points, **rating.skill._asdict()},
        "rating_changes": list(changes.values("at", "before", "after", "provisional")),
        "stats": list(user.stats.values("with_bots", "totals")),
        "head_to_head": [
            {"opponent": row.opponent.name, "with_bots": row.with_bots, "games": row.games}
            | {"ahead": row.ahead, "behind": row.behind}
            for row in rivalries
        ],
        "chat": _own_lines(user),
        "games": _finished_games(user),
    }


def _own_lines(user: User) -> Iterator[dict[str, Any]]:
    seats = user.seats.exclude(game__chat=[]).values_list("game", "number", "game__chat")
    for game_id, number, chat in seats:
        for line in chat:
            if line["seat"] == number:
                yield {"game": game_id, "text": words_of(line)}


def _finished_games(user: User) -> Iterator[dict[str, Any]]:
    """A record holds every deck, so a game still being played stays out."""
    seats = user.seats.filter(game__status=Game.Status.FINISHED).order_by("finished_at")
    for game_id, number in seats.values_list("game", "number"):
        table = GameTable.load(game_id)
        yield {
            "id": game_id,
            "finished_at": table.game.finished_at,
            "rated": table.game.rated,
            "your_seat": number,
            "record": records.record_of(table),
        }
