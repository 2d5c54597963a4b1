"""The one way to change a game: lock it, change it, commit, and only then tell anyone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import hooks
from games.engine import EngineError
from games.models import Game
from games.services import pace
from games.services.table import Refusal, Table


@contextmanager
def changing(game_id: str) -> Iterator[Table]:
    """Yield the locked table. Any exception, a Refusal included, undoes everything."""
    with transaction.atomic():
        try:
            table = Table.load(game_id, lock=True)
        except Game.DoesNotExist:
            raise Refusal("That table no longer exists.") from None
        before, seating = dict(vars(table.game)), table.waiting
        try:
            yield table
        except EngineError as error:
            raise Refusal(str(error)) from None
        _save(table, before)
        transaction.on_commit(
            lambda: hooks.table_changed.send_robust(Game, table=table, seating=seating)
        )


def _save(table: Table, before: dict[str, object]) -> None:
    game = table.game
    game.revision += 1
    game.due_at = pace.next_due(table)
    changed = {name: value for name, value in vars(game).items() if value != before.get(name)}
    Game.objects.filter(pk=game.pk).update(**changed)
