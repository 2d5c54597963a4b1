"""Short games against ever better bots. A game's `lesson_key` is its step's number."""

from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from core.refusal import Refusal
from games.bots import BOTS, Bot
from games.engine import Rules
from games.learning import starting
from games.models import Game

LESSON = Game.Lesson.LADDER
RULES = Rules(lives=1)


class Rung(NamedTuple):
    number: int
    name: str
    levels: tuple[str, ...]

    @property
    def bots(self) -> list[Bot]:
        return [BOTS[level] for level in self.levels]


RUNGS = (
    Rung(1, "One Novice", ("novice",)),
    Rung(2, "Two Novices", ("novice", "novice")),
    Rung(3, "One Steady", ("steady",)),
    Rung(4, "A Novice and a Steady", ("novice", "steady")),
    Rung(5, "One Expert", ("expert",)),
    Rung(6, "Three Steadies", ("steady",) * 3),
    Rung(7, "Two Experts", ("expert",) * 2),
    Rung(8, "Three Experts", ("expert",) * 3),
)


def climbed(user: User) -> int:
    """The highest step that they have won."""
    won = user.seats.filter(place=1, game__lesson=LESSON, game__status=Game.Status.FINISHED)
    return max(map(int, won.order_by().values_list("game__lesson_key", flat=True)), default=0)


@transaction.atomic
def play(user: User, number: int | None = None) -> Game:
    """With no number, the step that they have reached."""
    user.lock()
    reached = min(climbed(user) + 1, len(RUNGS))
    number = reached if number is None else number
    if not 1 <= number <= reached:
        raise Refusal("Win the steps below that one first.", "rung_locked")
    key, rules = str(number), RULES.to_dict()
    return starting.under_way(user, LESSON).filter(lesson_key=key).first() or starting.start(
        user, RUNGS[number - 1].levels, lesson=LESSON, lesson_key=key, house_rules=rules
    )


def play_on(game: Game, user: User) -> Game:
    """After a finished step: the next if they won, and otherwise the same."""
    won = game.seats.filter(user=user, place=1).exists()
    return play(user, min((game.step or 1) + won, len(RUNGS)))
