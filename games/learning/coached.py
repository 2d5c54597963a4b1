"""The coached first game. Its `lesson_key` is the waiting room that the player came from."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games.learning import starting
from games.models import Game
from games.services import seating
from games.services.change import changing
from games.services.table import GameTable

LESSON = Game.Lesson.COACHED


@transaction.atomic
def play(user: User, room_id: str = "") -> Game:
    """The one they left half-way, if there is one."""
    starting.lock(user)
    waiting = room_id.isalnum() and _waiting_room(user, room_id)
    key = room_id if waiting else ""
    if game := starting.under_way(user, LESSON).first():
        with changing(game.id) as table:
            table.game.lesson_key = key or table.game.lesson_key
        return game
    return starting.start(user, ["novice"], lesson=LESSON, lesson_key=key)


def _waiting_room(user: User, game_id: str) -> bool:
    return user.seats.filter(game=game_id, game__status=Game.Status.WAITING).exists()


def skip(user: User) -> None:
    for game in starting.under_way(user, LESSON):
        with changing(game.id) as table:
            if table.playing:
                table.game.status = Game.Status.CLOSED


def room_to_return_to(user: User) -> Game | None:
    latest = Game.objects.filter(seats__user=user, lesson=LESSON).order_by("-created_at")
    rooms = Game.objects.filter(seats__user=user, status__in=Game.UNFINISHED)
    return rooms.filter(pk__in=latest.values("lesson_key")[:1]).first()


def is_first_timer(user: User) -> bool:
    """They have finished no game, and have not skipped the lesson."""
    skipped = user.seats.filter(game__lesson=LESSON, game__status=Game.Status.CLOSED)
    return not (user.seats.filter(finished_at__isnull=False).exists() or skipped.exists())


def call_back(table: GameTable, seating: bool, **_: Any) -> None:
    """A waiting room's game has begun, so the coach tells whoever is learning meanwhile."""
    if seating and table.playing and len(table.people) > 1:
        _show_afresh(table.game.id)


def _show_afresh(room_id: str) -> None:
    lessons = Game.objects.filter(status=Game.Status.PLAYING, lesson=LESSON, lesson_key=room_id)
    for game_id in lessons.values_list("pk", flat=True):
        seating.show_afresh(game_id)
