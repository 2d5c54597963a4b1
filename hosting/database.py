"""Getting the database ready, however many workers try at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from zlib import crc32

import filelock
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections

UNDEFINED_TABLE = "42P01"  # PostgreSQL's code
NO_DRIVER = (
    "DATABASE_URL is set, but PostgreSQL's driver (psycopg) cannot be loaded on this computer. "
    "Install it as docs/hosting.md#platforms says, or unset DATABASE_URL to use SQLite."
)


class Taken(Exception):
    """Another process holds the lock."""


def require_driver() -> None:
    """Call before Django is set up, which would fail with a traceback."""
    if "postgresql" in str(settings.DATABASES["default"]["ENGINE"]):
        try:
            import_module("psycopg")
            import_module("psycopg_pool")
        except ImportError as error:
            raise ImproperlyConfigured(NO_DRIVER) from error


def migrate() -> None:
    """Create the database or bring it up to date, or say in a sentence why not."""
    try:
        with lock("migrate"):
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(unusable(error)) from error
    finally:
        connections.close_all()


@contextmanager
def lock(name: str, *, patience: int | None = None) -> Iterator[None]:
    """Keep out every other process on this database, waiting `patience` seconds or for ever.

    The lock goes with its process, so `kill -9` leaves nothing to clear up.
    """
    with (_advisory_lock if _postgres() else _file_lock)(name, patience):
        yield


@contextmanager
def _file_lock(name: str, patience: int | None) -> Iterator[None]:
    file = filelock.FileLock(settings.DATA_DIR / f"{name}.lock", timeout=patience or -1)
    try:
        held = file.acquire()
    except filelock.Timeout:
        raise Taken from None
    except OSError as error:
        raise CommandError(unusable(error)) from error
    with held:
        yield


@contextmanager
def _advisory_lock(name: str, patience: int | None) -> Iterator[None]:
    import psycopg  # a site on SQLite may not have it

    # Not from the pool, which would hide the reason for a failure behind a long wait.
    try:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(unusable(error)) from error
    with holder:
        holder.execute("SELECT set_config('lock_timeout', %s, false)", [f"{patience or 0}s"])
        try:
            holder.execute("SELECT pg_advisory_lock(%s)", [crc32(f"thirtyone.{name}".encode())])
        except psycopg.errors.LockNotAvailable:
            raise Taken from None
        yield


def unusable(error: Exception) -> str:
    where = "at DATABASE_URL" if _postgres() else f"in {settings.DATA_DIR}"
    reason = first_line(error)
    if "no such table" in reason or getattr(error.__cause__, "sqlstate", "") == UNDEFINED_TABLE:
        return f"The database {where} is not set up yet. Run `serve` once, and try again."
    return f"Cannot use the database {where}: {reason}."


def first_line(error: Exception) -> str:
    """The rest of a database's error may quote a row, cards and all."""
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


def _postgres() -> bool:
    return connection.vendor == "postgresql"
