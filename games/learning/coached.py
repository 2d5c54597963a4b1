"""The coached first game. Its `lesson_key` is the waiting room that the player came from."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.learning import starting
from games.models import Game, Seat
from games.services.change import changing
from games.services.seating import show_afresh
from games.services.table import GameTable

LESSON = Game.Lesson.COACHED


def play(user: User, room_id: str = "") -> Game:
    """The one they left half-way, if there is one."""
    rooms = Game.objects.filter(status=Game.Status.WAITING)
    key = room_id if room_id.isalnum() and rooms.filter(pk=room_id).exists() else ""
    with transaction.atomic():
        user.lock()
        game = starting.under_way(user, LESSON).first()
        game = game or starting.start(user, ["novice"], lesson=LESSON, lesson_key=key)
    # Outside the player's lock, since the move that ends a game takes that after the game's.
    if key and key != game.room_id:
        with changing(game.id) as table:
            table.game.lesson_key = key
    return game


def leave(user: User, game_id: str) -> Game | None:
    """Skip the rest of this lesson, if there is any. Returns the room to go back to."""
    theirs = Game.objects.filter(lesson=LESSON, seats__user=user)
    if not (game_id.isalnum() and theirs.filter(pk=game_id).exists()):
        return None
    with changing(game_id) as table:
        if table.playing:
            table.game.status = Game.Status.CLOSED
    return Game.objects.filter(pk=table.game.room_id, status__in=Game.UNFINISHED).first()


def is_first_timer(user: User) -> bool:
    """They have finished no game, and have not skipped the lesson."""
    skipped = user.seats.filter(game__lesson=LESSON, game__status=Game.Status.CLOSED)
    return not (user.seats.filter(finished_at__isnull=False).exists() or skipped.exists())


def tell_of_the_start(table: GameTable, seating: bool, **_: Any) -> None:
    """A waiting room's game has begun, so the coach tells whoever left it for a lesson."""
    if seating and table.playing and len(table.people) > 1:
        lately = Q(finished_at=None) | Q(finished_at__gt=table.game.created_at)
        theirs = Seat.objects.filter(lately, user__in=[seat.user_id for seat in table.people])
        lessons = theirs.filter(game__lesson=LESSON, game__lesson_key=table.game.id)
        for game_id in lessons.values_list("game", flat=True):
            show_afresh(game_id)
