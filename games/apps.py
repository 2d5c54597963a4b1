from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import hooks
        from games.history import personal_data
        from games.live import broadcast
        from games.services import departure

        hooks.renamed.connect(departure.rename_seats)
        hooks.collect_data.connect(personal_data.collect)
        hooks.account_deleted.connect(departure.forget)
        # For a row removed outright, from the shell.
        pre_delete.connect(departure.leave_every_table, settings.AUTH_USER_MODEL)
        broadcast.join_hooks()
