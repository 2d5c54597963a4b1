"""Opening a finished game that was played by link to everyone, and closing it again."""

from core.refusal import Refusal
from games.services.change import changing


def set_shared(game_id: str, user_id: int, *, shared: bool) -> None:
    with changing(game_id) as table:
        table.own_seat(user_id)
        if not table.finished:
            raise Refusal("A game can be shared only after its end.", "not_finished")
        if table.game.public:
            raise Refusal(
                "This game was played at a public table, so anyone can see it.", "always_open"
            )
        if table.game.event_id:
            raise Refusal(
                "A league’s standings link to this game, so it stays open.", "always_open"
            )
        table.game.shared = shared
