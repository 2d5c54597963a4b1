from datetime import timedelta

from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from accounts import hooks
        from core import jobs
        from hosting.backups import daily
        from hosting.moderation import log, own_data

        hooks.collect_data.connect(own_data.collect)
        hooks.account_deleted.connect(own_data.forget)
        hooks.guest_merged.connect(own_data.merge)
        hooks.standing_changed.connect(log.note_standing)
        jobs.repeat(own_data.clear_old, every=timedelta(days=1))
        jobs.repeat(daily.start_if_due, every=daily.LOOK_EVERY)
