"""Putting a backup in the place of a site, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import CharField, Field, JSONField, Model, TextField

from accounts.models import User
from hosting.backups import archive, schema
from hosting.backups.failures import gist
from hosting.models import DailyBackup

IN_USE = "The database is in use. Stop the site, and anything else connected to it, first."
NOT_EMPTY = (
    "This site already has accounts. To erase it and put the backup in its place, add --replace."
)


def restore(path: Path, *, replace: bool) -> archive.Header:
    header = archive.check(path)
    migrations = [(app, name) for app, name in header.migrations]
    if not schema.known(migrations):
        raise archive.TooNew
    # The key is written first, so that only a rename is left to do after the commit.
    with archive.replacing(settings.DATA_DIR / "secret-key") as key:
        key.write(header.secret_key.encode())
        key.flush()
        with _alone(), transaction.atomic():
            if not replace and _has_accounts():
                raise CommandError(NOT_EMPTY)
            _drop_tables()
            _migrate_to(migrations)
            _load(path, schema.tables_after(migrations))
            _migrate_forward()
            # A daily backup holds the row of its own taking.
            DailyBackup.objects.filter(outcome=DailyBackup.Outcome.RUNNING).delete()
    return header


@contextmanager
def _alone() -> Iterator[None]:
    """A running site would carry on with its old key, and show games that are gone."""
    with schema.own_connection():
        if _others_connected():
            raise CommandError(IN_USE)
        # SQLite changes tables only with this off, and cannot switch it inside a transaction.
        connection.disable_constraint_checking()
        yield


def _others_connected() -> bool:
    with connection.cursor() as cursor:
        if not schema.on_sqlite():
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND usename = current_user AND pid <> pg_backend_pid()"
            )
            return cursor.fetchone() is not None
        cursor.execute("PRAGMA busy_timeout = 1000")
        cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if "locked" not in str(error):
                raise
            return True
        cursor.execute("COMMIT")
        return False


def _has_accounts() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _drop_tables() -> None:
    # By prefix, to catch a newer release's tables and spare another program's.
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _migrate_to(migrations: list[schema.Migration]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan)


def _migrate_forward() -> None:
    # PostgreSQL will not alter a table while checks on its rows are waiting for the commit.
    _check_references("IMMEDIATE")
    call_command("migrate", verbosity=0)


def _check_references(when: str) -> None:
    if not schema.on_sqlite():
        with connection.cursor() as cursor:
            cursor.execute(f"SET CONSTRAINTS ALL {when}")


def _load(path: Path, tables: dict[str, type[Model]]) -> None:
    # Rows that a migration made are in the backup too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
    _check_references("DEFERRED")  # tables refer to each other in circles
    missing = set(tables)
    try:
        for heading, rows in archive.batches(path):
            _insert(tables[heading.table], heading, rows)
            missing.discard(heading.table)
        connection.check_constraints()
    except (KeyError, TypeError, ValueError, OverflowError, ValidationError) as error:
        raise archive.Damaged from error
    except IntegrityError as error:
        raise archive.Unusable(f"This backup's rows do not fit together: {gist(error)}.") from error
    if missing:
        raise archive.Damaged
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _insert(model: type[Model], heading: archive.Heading, rows: list[archive.Row]) -> None:
    """In plain SQL, since saving through a model may stamp or default a field."""
    columns = schema.columns(model)
    if sorted(heading.columns) != sorted(columns):
        raise archive.Damaged
    fields = [columns[name] for name in heading.columns]
    values = [[_stored(*pair) for pair in zip(fields, row, strict=True)] for row in rows]
    try:
        _write(heading, values)
    except DataError as error:
        raise archive.Unusable(
            f"This database cannot hold a value in {heading.table}: {gist(error)}."
        ) from error


def _write(heading: archive.Heading, rows: list[archive.Row]) -> None:
    quote = connection.ops.quote_name
    target = f"{quote(heading.table)} ({', '.join(map(quote, heading.columns))})"
    with connection.cursor() as cursor:
        if schema.on_sqlite():
            slots = ", ".join(["%s"] * len(heading.columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({slots})", rows)
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    if isinstance(value, list | dict):
        raise archive.Damaged
    if not isinstance(value, str) or isinstance(field, CharField | TextField | JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
