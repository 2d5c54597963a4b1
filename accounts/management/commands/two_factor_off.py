from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import two_factor
from accounts.models import User


class Command(BaseCommand):
    help = "Switch off two-factor sign-in for someone who has lost their phone and their codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = username.isascii() and User.objects.filter(username__iexact=username).first()
        if not user:
            raise CommandError("Nobody has that username.")
        if not two_factor.switch_off(user):
            raise CommandError(f"{user.username} does not use two-factor sign-in.")
        self.stdout.write(f"{user.username} can now sign in with a password alone.")
