"""Opening a finished game that was played by link to everyone, and closing it again."""

from django.utils import timezone

from core.refusal import Refusal
from games.models import Game
from games.services import lessons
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
        if shared and table.game.lesson == Game.Lesson.DAILY:
            check_day_is_over(table.game)
        table.game.shared = shared


def check_day_is_over(game: Game) -> None:
    if timezone.now() < lessons.day_closes(game.day):
        raise Refusal(
            "Others have yet to play these cards, so this game can be shared once the day is over.",
            "day_not_over",
        )
