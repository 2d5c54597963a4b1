"""A waiting room that a group keeps open: it makes room for whoever comes.

Whoever calls these has checked who may.
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.engine.rules import MAX_SEATS
from games.models import Game
from games.services import by_name, seating
from games.services.change import changing
from games.services.table import GameTable

ROOM_LEFT = timedelta(minutes=30)


def set_terms(game_id: str, **options: Any) -> None:
    """Game's fields, for a game not yet dealt."""
    with changing(game_id) as table:
        if table.waiting:
            vars(table.game).update(options)
            _enough_cards(table.game)


def set_barred(game_id: str, user_id: int, *, barred: bool) -> None:
    with changing(game_id) as table:
        others = [other for other in table.game.barred if other != user_id]
        table.game.barred = [*others, user_id] if barred else others


def squeeze_in(game_id: str, user: User) -> None:
    """In a transaction. Someone who cannot be seated is left to the room's page, which says why."""
    with changing(game_id) as table:
        if table.playing and not table.seat_of(user.pk) and user.pk not in table.game.arrived:
            table.game.arrived = [*table.game.arrived, user.pk]  # see `keep_one_more`
        if not table.waiting or _shuts_out(table, user.pk):
            return
        absent = _long_gone(table, user)
        if not table.seat_of(user.pk) and len(table.seats) - len(absent[:-1]) >= table.game.size:
            if table.game.size >= MAX_SEATS:
                return
            table.game.size += 1
            _enough_cards(table.game)
    # The last goes only once someone else has sat down, or the table would close.
    for user_id in absent[:-1]:
        seating.leave(game_id, user_id)
    seating.join(game_id, user)
    for user_id in absent[-1:]:
        seating.leave(game_id, user_id)


def _shuts_out(table: GameTable, user_id: int | None) -> bool:
    return user_id in (*table.game.barred, *seating.shut_out(table))


def _deserted(table: GameTable) -> bool:
    return not table.attended and timezone.now() - table.game.waiting_since >= ROOM_LEFT


def is_dead_end(table: GameTable, user_id: int | None) -> bool:
    """A waiting room that will not seat them, and that nobody is coming back to."""
    return _deserted(table) and _shuts_out(table, user_id)


def keep_one_more(game_id: str, user_id: int) -> None:
    """For someone who came too late for the last game, or its rematch would deal without them."""
    with changing(game_id) as table:
        host_id, full = table.game.host_id, table.game.size >= MAX_SEATS
        if not host_id or full or table.seat_of(user_id) or user_id in seating.shut_out(table):
            return
        table.game.size += 1
        _enough_cards(table.game)
    by_name.invite(game_id, host_id, user_id)


def _long_gone(table: GameTable, user: User) -> list[int]:
    """Those who would be dealt in today for having sat down yesterday. Kept seats come first.

    One that is kept for this person goes too, since taking it could deal the cards.
    """
    if not _deserted(table):
        return []
    seats = sorted(table.people, key=lambda seat: not seat.reserved)
    return [
        seat.user_id
        for seat in seats
        if seat.user_id and (seat.reserved or seat.user_id != user.pk)
    ]


def _enough_cards(game: Game) -> None:
    if game.size > game.rules.max_seats:
        game.house_rules = game.house_rules | {"decks": 2}
