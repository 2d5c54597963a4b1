"""An account is renamed or deleted: its seats follow, and no table is left waiting for it."""

from contextlib import suppress
from typing import Any

from accounts.models import User
from games.models import Game
from games.services import absence, seating
from games.services.change import changing
from games.services.table import Refusal, Table


def rename_seats(user: User, **_: Any) -> None:
    unfinished = user.seats.filter(game__status__in=Game.UNFINISHED)
    for game_id in unfinished.values_list("game", flat=True):
        with changing(game_id) as table:
            table.own_seat(user.pk).change(name=user.name)
    user.seats.update(name=user.name)


def forget(user: User, **_: Any) -> None:
    """The seats keep their blank user, so that a rebuild rates the others as before."""
    _erase_chat(user)
    rename_seats(user)
    leave_every_table(user)


def _erase_chat(user: User) -> None:
    for game_id, number in user.seats.exclude(game__chat=[]).values_list("game", "number"):
        with changing(game_id) as table:
            table.game.chat = [line for line in table.game.chat if line["seat"] != number]


def leave_every_table(instance: User, **_: Any) -> None:
    seats = instance.seats.filter(game__status__in=Game.UNFINISHED)
    for game_id in seats.values_list("game", flat=True):
        table = Table.load(game_id, lock=True)
        if table.waiting:
            seating.leave(game_id, instance.pk)
        else:
            with suppress(Refusal):  # out already
                absence.resign(game_id, instance.pk, table.round_number)
