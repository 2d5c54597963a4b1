"""What release 1.0.0 offered, and only other programs use. `core.moved` gives the old names."""

from typing import Any

from games.display.regions import render
from games.display.words.lists import listed
from games.services.table import GameTable


def fill_in(template: str, blanks: dict[str, Any], **context: Any) -> str:
    return render(template, **blanks, **context)


def host_name(table: GameTable) -> str:
    host = table.seat_of(table.game.host_id)
    return host.name if host else "the host"


def seated(table: GameTable) -> int:
    return sum(not seat.reserved for seat in table.seats)


def awaited(table: GameTable) -> str:
    return listed([seat.name for seat in table.seats if seat.reserved])
