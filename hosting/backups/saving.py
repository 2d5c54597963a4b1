"""Taking a backup while games go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from hosting.backups import archive, schema

ROWS_AT_ONCE = 1000


def save(path: Path) -> int:
    """Returns the number of rows."""
    if path.exists() and not _replaceable(path):
        raise CommandError(f"{path} exists and is not a backup. Choose another name for the file.")
    with schema.own_connection(), _one_moment():
        migrations = _applied()
        header = archive.Header(
            timezone.now().isoformat(), settings.SECRET_KEY, [list(each) for each in migrations]
        )
        tables = (
            (archive.Heading(name, list(schema.columns(model))), _rows(model))
            for name, model in sorted(schema.tables_after(migrations).items())
        )
        return archive.write(path, header, tables)


def _replaceable(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or archive.is_backup(path))


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read inside sees the same moment, and holds up no writer."""
    if schema.on_sqlite():
        # Not atomic(), which the settings make take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _applied() -> list[schema.Migration]:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise CommandError(
            "There is no site here to back up. "
            "Give this command the same THIRTYONE_DATA_DIR and DATABASE_URL as the site."
        )
    if not schema.known(migrations):
        raise CommandError("A newer release of Thirty-One made this site. Back it up with that.")
    return migrations


def _rows(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    fields = schema.columns(model).values()
    # JSON travels as its text, which tells a JSON null from an empty column.
    values = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    has_files = any(field.get_internal_type() == "BinaryField" for field in fields)
    rows = model._base_manager.order_by(model._meta.pk.attname).values_list(*values)
    return rows.iterator(1 if has_files else ROWS_AT_ONCE)
