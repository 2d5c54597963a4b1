import logging
from typing import Any

from daphne.management.commands import runserver

from core.addresses import note_listening
from hosting.database import migrate


class Command(runserver.Command):
    help = "Run the site for development: like serve, but restarting when the code changes."

    def check_migrations(self) -> None:
        # Applied instead of reported, so that a fresh data folder is playable.
        migrate()

    def inner_run(self, *args: Any, **options: Any) -> None:
        # The log of requests, which a real site keeps quiet.
        for name in ("daphne.server", "django.channels.server"):
            logging.getLogger(name).setLevel(logging.INFO)
        note_listening(self.addr, int(self.port))
        super().inner_run(*args, **options)
