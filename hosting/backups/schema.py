"""The database, and its tables as some release had them, which need not be this one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]


def known(migrations: list[Migration]) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def tables_after(migrations: list[Migration]) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(migrations)
    models = state.apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return {model._meta.db_table: model for model in stored}


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_concrete_fields}


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def own_connection() -> Iterator[None]:
    """Not from the pool, which opens spares and hides its reason for failing behind a wait."""
    connection.close()
    options = connection.settings_dict["OPTIONS"]
    connection.settings_dict["OPTIONS"] = {key: options[key] for key in options if key != "pool"}
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["OPTIONS"] = options
