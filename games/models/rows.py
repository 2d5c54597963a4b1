"""The few statements that every move runs. Building them anew was half of a move's cost.

Fields convert their own values, as in a queryset. No signal is sent, and `save()` is not called.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)


def select(model: type[Row], column: str, value: object, *, lock: bool = False) -> list[Row]:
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
            row[at] = convert(row[at], field, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def update(model: type[Model], where: dict[str, Any], **values: Any) -> None:
    """Like `filter(**where).update(**values)`, for plain values."""
    settings = ", ".join(f'"{_field(model, name).column}" = %s' for name in values)
    conditions = " AND ".join(f'"{_field(model, name).column}" = %s' for name in where)
    sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {conditions}'
    _write(model, sql, [*values.items(), *where.items()])


def insert(model: type[Model], **values: Any) -> None:
    """Every field but the id must be given."""
    columns = ", ".join(f'"{_field(model, name).column}"' for name in values)
    marks = ", ".join(["%s"] * len(values))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'
    _write(model, sql, list(values.items()))


def _write(model: type[Model], sql: str, values: list[tuple[str, Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    ready = [_field(model, name).get_db_prep_save(value, connection) for name, value in values]
    with connection.cursor() as cursor:
        cursor.execute(sql, ready)


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return {field.attname: field for field in model._meta.concrete_fields}[name]


@cache
def _reading(
    model: type[Model],
) -> tuple[list[str], str, list[tuple[int, Callable[..., Any], Any]]]:
    """The fields' names, their columns as SQL, and what turns a stored value into Python's."""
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
