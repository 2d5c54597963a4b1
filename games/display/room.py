"""The waiting room, as a visitor, each seated person and anyone removed sees it."""

from typing import Any, NamedTuple

from accounts.models import User
from games.display.regions import Regions, render, render_cached
from games.display.talk import chat_lines
from games.display.words.lists import listed
from games.models import Seat
from games.services import seating
from games.services.table import GameTable


class Chair(NamedTuple):
    seat: Seat | None
    side: str  # of the table
    at: int  # along that side, in half chairs from 1


def rooms(table: GameTable) -> tuple[str, dict[int, str]]:
    """What anyone may see, and by user id what some see instead."""
    game = table.game
    template = "room/event" if game.event_id else "room/seats"
    shared = _of_an_event(table) if game.event_id else _of_a_host(table)
    shared |= {"table": table, "seated": sum(not seat.reserved for seat in table.seats)}
    chairs = _chairs(table)
    shared |= {"chairs": chairs, "length": len(chairs) + len(chairs) % 2}
    own = {
        seat.user_id: render(template, **shared, **_own(table, seat))
        for seat in table.people
        if seat.user_id
    }
    if game.barred:
        removed = render(template, **shared, removed=seating.why_barred(table))
        own |= dict.fromkeys(game.barred, removed)
    if shut_out := seating.shut_out(table):
        own |= dict.fromkeys(shut_out, render(template))  # with no table, it is a closed one
    return render(template, **shared), own


def talk_in_the_room(table: GameTable) -> dict[int, Regions]:
    """By user id, for those who have sat down."""
    return {
        seat.user_id: {"chat": chat_lines(table, seat.user_id), "mutes": _mutes(table, seat)}
        for seat in table.people
        if seat.user_id and not seat.reserved
    }


def _mutes(table: GameTable, own: Seat) -> str:
    others = tuple((seat.user_id, seat.number, seat.label) for seat in table.people if seat != own)
    return render_cached("room/mutes", others=others)


def _chairs(table: GameTable) -> list[Chair]:
    """Clockwise, along the far side and back along the near one."""
    size = len(table.seats) if table.game.event_id else table.game.size
    seats = [*table.seats, *[None] * (size - len(table.seats))]
    return [
        Chair(seat, "far", 2 * n + 1)
        if 2 * n < size
        else Chair(seat, "near", 2 * (size - n) - 1 + size % 2)
        for n, seat in enumerate(seats)
    ]


def _of_an_event(table: GameTable) -> dict[str, Any]:
    return {
        "title": table.game.event_title().words,
        "present": len(table.seats) - len(table.missing),
    }


def _of_a_host(table: GameTable) -> dict[str, Any]:
    game, host = table.game, table.seat_of(table.game.host_id)
    people = User.objects.filter(is_active=True).in_bulk([*game.arrived, *game.barred])
    arrived = [people[pk] for pk in table.arrivals if pk in people]
    absent = seating.absent_from_rated(table, game.host_id)
    return {
        "host": host.label if host else "the host",
        "free": game.size - len(table.seats),
        "awaited": listed([seat.label for seat in table.seats if seat.reserved]),
        "absent": listed([seat.label for seat in absent if not seat.reserved]),
        "arrived": arrived,
        "unseated": listed([person.name for person in arrived]),
        "barred": [people[pk] for pk in game.barred if pk in people],
    }


def _own(table: GameTable, seat: Seat) -> dict[str, Any]:
    return {
        "mine": seat,
        "hosting": seat.user_id == table.game.host_id,
        "may_take_over": seating.may_take_over(table, seat),
    }
