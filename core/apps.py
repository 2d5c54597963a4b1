from datetime import timedelta

from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core import jobs, once
        from core.jobs import running

        jobs.repeat(running.clear_old_failures, every=timedelta(days=1))
        jobs.repeat(once.clear_sent_forms, every=timedelta(days=1))
