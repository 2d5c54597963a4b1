"""Where Play again leads after a lesson."""

from typing import Any

from accounts.models import User
from core.refusal import Refusal
from games.learning import coached, ladder
from games.models import Game


def next_game(game: Game, user: User, **_: Any) -> Game | None:
    if game.lesson == Game.Lesson.DAILY:
        raise Refusal("Each daily deal is played only once.", "played_once")
    if game.lesson == Game.Lesson.COACHED:
        return coached.play(user)
    return ladder.play_on(game, user) if game.lesson else None
