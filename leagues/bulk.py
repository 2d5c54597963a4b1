"""Writing thousands of rows while the season is locked.

On SQLite every table's next move waits for that lock, and `bulk_create` spends most of it making
and unpacking model instances. Values here go to the driver as they are: ids, numbers and text.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Model

MOST_VALUES = 999  # in one statement, which any SQLite allows
Rows = Sequence[Sequence[Any]]


def insert(model: type[Model], columns: Sequence[str], rows: Rows, **shared: Any) -> None:
    """Other fields are the same in every row: as in `shared`, or else their defaults."""
    with connection.cursor() as cursor:
        for sql, values in _statements(model, columns, rows, model(**shared)):
            cursor.execute(sql, values)


def insert_for_ids(
    model: type[Model], columns: Sequence[str], rows: Rows, **shared: Any
) -> list[int]:
    """Like `insert`, and returns the new ids in the rows' order."""
    ids: list[int] = []
    with connection.cursor() as cursor:
        for sql, values in _statements(model, columns, rows, model(**shared)):
            cursor.execute(f'{sql} RETURNING "id"', values)
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def update(model: type[Model], column: str, by_id: dict[int, Any]) -> None:
    sql = f'UPDATE "{model._meta.db_table}" SET "{column}" = %s WHERE "id" = %s'
    with connection.cursor() as cursor:
        cursor.executemany(sql, [(value, pk) for pk, value in by_id.items()])


def _statements(
    model: type[Model], columns: Sequence[str], rows: Rows, sample: Model
) -> Iterable[tuple[str, list[Any]]]:
    shared = {
        field.column: field.get_db_prep_save(value, connection)
        for field in model._meta.concrete_fields
        if field.column not in columns and (value := getattr(sample, field.attname)) is not None
    }
    names, rest = [*columns, *shared], list(shared.values())
    quoted = ", ".join(f'"{name}"' for name in names)
    marks, size = f"({', '.join(['%s'] * len(names))})", MOST_VALUES // len(names)
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        all_marks = ", ".join([marks] * len(batch))
        values = list(chain.from_iterable((*row, *rest) for row in batch))
        yield f'INSERT INTO "{model._meta.db_table}" ({quoted}) VALUES {all_marks}', values
