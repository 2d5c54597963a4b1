from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections


def migrate() -> None:
    """Create the database or bring it up to date, or say in a sentence why not."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database in {settings.DATA_DIR}: {error}.") from error
    finally:
        connections.close_all()
