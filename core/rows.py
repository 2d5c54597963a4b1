"""Plain SQL for where querysets cost too much: moves, and thousands of rows under a lock.

Fields convert their own values, as in a queryset. No signal is sent, and `save()` is not called.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)
Rows = Sequence[Sequence[Any]]
MOST_VALUES = 999  # in one statement, which any SQLite allows


def select(model: type[Row], column: str, value: str | int, *, lock: bool = False) -> list[Row]:
    """Like `filter(column=value)`, in no order."""
    connection = connections[DEFAULT_DB_ALIAS]
    names, columns, converters = _reading(model)
    sql = f'SELECT {columns} FROM "{model._meta.db_table}" WHERE "{column}" = %s'
    if lock and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(sql, [value])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for at, convert, field in converters:
            if row[at] is not None:
                row[at] = convert(row[at], field, connection)
    return [_stored(model, names, row) for row in rows]


def _stored(model: type[Row], names: list[str], values: list[Any]) -> Row:
    """Made as unpickling makes one, since `from_db` would cost more than the query."""
    row, state = model.__new__(model), ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    vars(row).update(zip(names, values, strict=True), _state=state)
    return row


def among(model: type[Model], keys: Collection[str | int], *columns: str) -> list[tuple[Any, ...]]:
    """Like `filter(pk__in=keys).values_list("pk", *columns)`, with the values as stored."""
    pk, marks = model._meta.pk.column, ", ".join(["%s"] * len(keys))
    wanted = ", ".join(f'"{column}"' for column in (pk, *columns))
    sql = f'SELECT {wanted} FROM "{model._meta.db_table}" WHERE "{pk}" IN ({marks or "NULL"})'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, list(keys))
        return list(cursor.fetchall())


def update(model: type[Model], where: dict[str, Any], **values: Any) -> None:
    """Like `filter(**where).update(**values)`, for plain values."""
    settings = ", ".join(f'"{_field(model, name).column}" = %s' for name in values)
    conditions = " AND ".join(f'"{_field(model, name).column}" = %s' for name in where)
    sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {conditions}'
    _write(model, sql, [*values, *where], [[*values.values(), *where.values()]])


def update_each(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Like `bulk_update`. Each row is the values of these fields, and then its id."""
    settings = ", ".join(f'"{_field(model, name).column}" = %s' for name in names)
    sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "id" = %s'
    _write(model, sql, [*names, "id"], rows)


def delete(model: type[Model], ids: Sequence[int]) -> None:
    """Like `filter(pk__in=ids).delete()`, but nothing goes with them."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for start in range(0, len(ids), MOST_VALUES):
            batch = ids[start : start + MOST_VALUES]
            marks = ", ".join(["%s"] * len(batch))
            cursor.execute(f'DELETE FROM "{model._meta.db_table}" WHERE "id" IN ({marks})', batch)


def insert(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Like `bulk_create`, but every field except the id must be named."""
    if rows:
        columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
        marks = ", ".join(["%s"] * len(names))
        sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'
        _write(model, sql, names, rows)


def insert_many(model: type[Model], columns: Sequence[str], rows: Rows, **shared: Any) -> None:
    """Many rows to a statement, of ids, numbers and text, which go to the driver as they are.

    Other fields are the same in every row: as in `shared`, or else their defaults.
    """
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for sql, values in _statements(model, columns, rows, model(**shared)):
            cursor.execute(sql, values)


def set_for_each(model: type[Model], keys: Iterable[int], **values: Any) -> None:
    """Update the rows with these primary keys, and insert those that are missing."""
    pk, columns = model._meta.pk.column, [_field(model, name).column for name in values]
    assert pk is not None
    settings = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
    rows = [(key,) for key in sorted(keys)]  # in one order, so that two workers cannot deadlock
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for sql, ready in _statements(model, [pk], rows, model(**values)):
            cursor.execute(f'{sql} ON CONFLICT ("{pk}") DO UPDATE SET {settings}', ready)


def insert_for_ids(
    model: type[Model], columns: Sequence[str], rows: Rows, **shared: Any
) -> list[int]:
    """Like `insert_many`, and returns the new ids in the rows' order."""
    ids: list[int] = []
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for sql, values in _statements(model, columns, rows, model(**shared)):
            cursor.execute(f'{sql} RETURNING "id"', values)
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def _statements(
    model: type[Model], columns: Sequence[str], rows: Rows, sample: Model
) -> Iterable[tuple[str, list[Any]]]:
    connection = connections[DEFAULT_DB_ALIAS]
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


def _write(
    model: type[Model], sql: str, names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    prepare = [_field(model, name).get_db_prep_save for name in names]
    ready = [[fit(one, connection) for fit, one in zip(prepare, row, strict=True)] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(sql, ready)


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return {field.attname: field for field in model._meta.concrete_fields}[name]


@cache
def _reading(
    model: type[Model],
) -> tuple[list[str], str, list[tuple[int, Callable[..., Any], Any]]]:
    """The fields' names, their columns as SQL, and what turns a stored value into Python's.

    Django does not document the last, so a test compares `select` with a queryset.
    """
    connection, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    columns: list[Any] = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    sql = ", ".join(f'"{field.column}"' for field in fields)
    return [field.attname for field in fields], sql, converters
