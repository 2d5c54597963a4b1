import errno
from argparse import ArgumentParser
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from core import mail
from core.addresses import announcement, note_listening, own_origin
from core.jobs import runner
from games.live import clock
from hosting import first_start
from hosting.database import migrate
from hosting.server import workers
from hosting.server.daphne import SiteServer


class Command(BaseCommand):
    help = "Set up the database and run the site until Ctrl+C."
    first_start = ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets phones on the same wifi join "
            "(default: 127.0.0.1, this computer only)",
        )
        parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host = host.strip("[]")
        if not host:
            raise CommandError("--host must be an address, such as 127.0.0.1 or 0.0.0.0.")
        if not 1 <= port <= 65535:
            raise CommandError(f"--port must be from 1 to 65535, not {port}.")
        with workers.place():
            migrate()
            self.first_start = first_start.link() if first_start.needed() else ""
            connection.close()
            self.serve(host, port)

    def serve(self, host: str, port: int) -> None:
        # Loading it collects the static files, which `serve --help` should not wait for.
        application = get_default_application()

        server = SiteServer(application, host, port, ready=lambda: self.begin(host, port))
        server.run()
        if server.refusal:
            raise CommandError(explain(server.refusal, host, port))

    def begin(self, host: str, port: int) -> None:
        # Games and jobs interrupted by a restart carry on without waiting for a visitor.
        clock.start()
        runner.start()
        note_listening(host, port)
        self.stdout.write(announcement(host, port))
        if settings.SITE_URL:
            self.stdout.write(f"It answers only to {settings.SITE_URL}/")
        kept = "data is" if connection.vendor == "sqlite" else "data is in PostgreSQL and its files"
        self.stdout.write(f"Its {kept} in {settings.DATA_DIR}. Ctrl+C stops it.")
        if settings.HTTPS and mail.only_printed():
            self.stdout.write(
                "Set EMAIL_URL: until then, e-mails and their links are printed here."
            )
        if "smtp" in settings.EMAIL_BACKEND and not settings.SITE_URL:
            self.stdout.write(
                "Set THIRTYONE_URL to the site's address: until then, links in e-mails "
                "use whatever address a visitor claims."
            )
        if self.first_start:
            self.stdout.write(
                "You can play now. To name the site and become its administrator, open this once:\n"
                f"{settings.SITE_URL or own_origin(host, port)}{self.first_start}"
            )
        self.stdout.flush()


def explain(refusal: Exception, host: str, port: int) -> str:
    if getattr(refusal, "errno", None) == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        )
    reason = getattr(refusal, "strerror", None) or refusal
    return f"Cannot listen on {host}, port {port}: {reason}. Check --host and --port."
