"""Seats follow their account's name and face, and no table waits for one that is deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import QuerySet

from accounts.hooks import NotSaved
from accounts.models import User
from core import rows
from core.faults import log_fault
from core.refusal import Refusal
from games.models import Game, Seat
from games.models.game import likeness
from games.services import absence, seating
from games.services.change import changing
from games.services.table import GameTable


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Each seat is checked under its table's lock, so a Refusal means that a save failed."""
    try:
        with transaction.atomic():
            yield
    except Refusal as refusal:
        raise NotSaved from refusal
    except DatabaseError as error:
        log_fault("An account's seats could not be saved", error)
        raise NotSaved from None


def still_held(seats: QuerySet[Seat]) -> Iterator[tuple[GameTable, Seat]]:
    """Locks each table, and skips a seat or a table that went before the lock was taken."""
    for game_id, user_id in seats.values_list("game", "user"):
        try:
            table = GameTable.load(game_id, lock=True)
        except Game.DoesNotExist:
            continue
        if seat := table.seat_of(user_id):
            yield table, seat


@all_or_nothing()
def rename_seats(user: User, **_: Any) -> None:
    for held, seat in still_held(user.seats.filter(game__status__in=Game.UNFINISHED)):
        with changing(held.game.id) as table:
            table.seats[seat.number].change(**likeness(user))
    user.seats.update(**likeness(user))


@all_or_nothing()
def forget(user: User, **_: Any) -> None:
    """The seats keep their blank user, so that a rebuild rates the others as before."""
    _erase_chat(user)
    rename_seats(user)
    leave_every_table(user)


def _erase_chat(user: User) -> None:
    """Nobody is told about a game that is over, of which there may be thousands."""
    spoken_at = user.seats.exclude(game__chat=[])
    for held, seat in still_held(spoken_at.filter(game__status__in=Game.UNFINISHED)):
        with changing(held.game.id) as table:
            table.game.chat = _without(seat.number, table.game.chat)
    games = Game.objects.filter(seats__user=user).exclude(chat=[]).select_for_update()
    said = games.order_by("pk").values_list("pk", "seats__number", "chat", "revision")
    erased = [
        (kept, revision + 1, game_id)
        for game_id, number, chat, revision in said
        if (kept := _without(number, chat)) != chat
    ]
    rows.update_each(Game, ("chat", "revision"), erased)


def _without(seat: int, chat: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [line for line in chat if line["seat"] != seat]


def leave_every_table(instance: User, **_: Any) -> None:
    for table, seat in still_held(instance.seats.filter(game__status__in=Game.UNFINISHED)):
        if table.waiting:
            seating.leave(table.game.id, instance.pk)
        elif table.playing and not table.game.playing_out and seat in table.people_in:
            absence.resign(table.game.id, instance.pk, table.round_number)
