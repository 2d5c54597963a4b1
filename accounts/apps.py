from datetime import timedelta

from django.apps import AppConfig
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import sessions
        from core import jobs

        post_save.connect(sessions.note_owner, "sessions.Session")
        jobs.repeat(sessions.clear_expired, every=timedelta(days=1))
