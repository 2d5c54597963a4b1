from datetime import timedelta

from django.apps import AppConfig
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_added, email_confirmed, password_reset
        from allauth.mfa.signals import authenticator_added

        from accounts import adapter, addresses, sessions, two_factor
        from core import jobs

        post_save.connect(sessions.note_owner, "sessions.Session")
        email_added.connect(addresses.use_until_confirmed)
        email_confirmed.connect(addresses.take_from_others)
        password_reset.connect(adapter.lift_lock)
        authenticator_added.connect(two_factor.sign_out_other_devices)
        jobs.repeat(sessions.clear_expired, every=timedelta(days=1))
