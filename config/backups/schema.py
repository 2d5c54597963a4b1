"""The tables as some release had them, which need not be this one."""

from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]


def known(migrations: list[Migration]) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def tables_after(migrations: list[Migration]) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(migrations)  # type: ignore[arg-type]
    models = state.apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return {model._meta.db_table: model for model in stored}


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_concrete_fields}


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"
