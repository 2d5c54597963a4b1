"""The command line: `thirtyone` once installed, `manage.py` in a checkout."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from config import __version__
from hosting import database


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        sys.stdout.write(f"Thirty-One {__version__}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Loaded first, so that a wrong setting gives a sentence and not a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        database.require_driver()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(database.unusable(error))
