from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.live import broadcast
        from games.services import departure

        pre_delete.connect(departure.leave_every_table, settings.AUTH_USER_MODEL)
        broadcast.join_hooks()
