"""An account is going: no table may be left waiting for it."""

from contextlib import suppress
from typing import Any

from accounts.models import User
from games.models import Game
from games.services import absence, seating
from games.services.table import Refusal, Table


def leave_every_table(instance: User, **_: Any) -> None:
    seats = instance.seats.filter(game__status__in=Game.UNFINISHED)
    for game_id in seats.values_list("game", flat=True):
        table = Table.load(game_id, lock=True)
        if table.waiting:
            seating.leave(game_id, instance.pk)
        else:
            with suppress(Refusal):  # out already
                absence.resign(game_id, instance.pk, table.round_number)
