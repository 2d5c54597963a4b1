"""What a host is told when a backup or a restore stops short."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import Error

from hosting.backups.archive import Unusable
from hosting.database import first_line


@contextmanager
def explained(attempt: str) -> Iterator[None]:
    """Turns a failure into a sentence. SIGTERM tidies up as Ctrl+C does."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError("Interrupted.") from None
    except Unusable as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        raise CommandError(f"Cannot {attempt}: {error.strerror or error}.") from error
    except Error as error:
        raise CommandError(f"Cannot {attempt}. The database says: {gist(error)}.") from error
    finally:
        signal.signal(signal.SIGTERM, before)


def gist(error: Exception) -> str:
    """The first line of the first error."""
    while isinstance(error.__context__, Error):  # tidying up after one may raise another
        error = error.__context__
    return first_line(error)
