"""The one way to change a game: lock it, change it, commit, and only then tell anyone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, OperationalError, transaction
from django.db.models import Model

from core import rows
from core.faults import log_fault
from core.refusal import NOT_SAVED, Refusal
from games import hooks
from games.engine import EngineError
from games.models import Game
from games.services import outages, pace, results
from games.services.table import GameTable


@contextmanager
def changing(game_id: str) -> Iterator[GameTable]:
    """Yield the locked table. Any exception, a Refusal included, undoes everything."""
    with _refusing_if_not_saved(game_id), transaction.atomic():
        try:
            table = GameTable.load(game_id, lock=True)
        except Game.DoesNotExist:
            raise Refusal("That table no longer exists.", "no_such_table") from None
        game, seating, playing_out = table.game, table.waiting, table.game.playing_out
        game_before, seats_before = vars(game).copy(), [vars(seat).copy() for seat in table.seats]
        line_up = _line_up(table) if seating else None
        try:
            yield table
        except EngineError as error:
            raise Refusal(str(error), "illegal_move") from None
        if table.finished and game.finished_at is None:
            results.conclude(table)
        game.due_at = pace.next_due(table)
        changed = _changes(game, game_before)
        if playing_out and game.playing_out and "version" in changed:
            rows.update(Game, {"id": game.pk}, **changed)  # nobody is shown it until its end
        elif changed or seats_before != [vars(seat) for seat in table.seats]:
            reseated = seating and ("revision" in changed or _line_up(table) != line_up)
            game.revision += 1
            rows.update(Game, {"id": game.pk}, **changed | {"revision": game.revision})
            transaction.on_commit(lambda: _announce(table, seating, reseated))


@contextmanager
def _refusing_if_not_saved(game_id: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        log_fault(f"Game {game_id} could not be saved", error)
        if isinstance(error, OperationalError):
            outages.write_failed.set()
        raise Refusal(NOT_SAVED, "not_saved") from None


def _changes(row: Model, before: dict[str, object]) -> dict[str, object]:
    return {name: new for name, new in vars(row).items() if name[0] != "_" and new != before[name]}


def _line_up(table: GameTable) -> tuple[object, ...]:
    game, seats = table.game, [seat.user_id for seat in table.seats]
    return game.status, game.size, game.host_id, tuple(game.barred), seats


def _announce(table: GameTable, seating: bool, reseated: bool) -> None:
    try:
        hooks.table_changed.send(Game, table=table, seating=seating, reseated=reseated)
    except Exception as error:  # the change is stored, and the next heartbeat will carry it
        log_fault(f"Game {table.game.id} could not be announced", error)
