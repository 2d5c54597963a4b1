from datetime import timedelta

from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import (
            email_added,
            email_confirmed,
            password_reset,
            user_logged_in,
        )
        from allauth.mfa.signals import authenticator_added, authenticator_removed

        from accounts import adapter, addresses, sessions, two_factor
        from accounts.guests import endings
        from accounts.inbox import choices, personal_data, push, telling
        from core import jobs

        post_save.connect(sessions.note_owner, "sessions.Session")
        email_added.connect(addresses.use_until_confirmed)
        email_confirmed.connect(addresses.take_from_others)
        password_reset.connect(adapter.lift_lock)
        password_reset.connect(adapter.end_old_sign_in)
        authenticator_removed.connect(two_factor.drop_recovery_codes)
        authenticator_added.connect(two_factor.sign_out_other_devices)
        jobs.repeat(sessions.clear_expired, every=timedelta(days=1))
        personal_data.join_hooks()
        post_migrate.connect(push.make_key, self)
        email_confirmed.connect(choices.note_site)
        user_logged_in.connect(choices.note_site)
        jobs.repeat(telling.clear_old, every=timedelta(days=1))
        jobs.repeat(endings.clear_unused, every=timedelta(hours=6))
