from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import hooks
        from games.history import personal_data, review_jobs
        from games.hooks import demo_filled, game_finished, next_table_wanted, table_changed
        from games.learning import again, coached, daily, demo, own_data
        from games.live import broadcast
        from games.services import departure, guest_games, rematch

        hooks.renamed.connect(departure.rename_seats)
        hooks.collect_data.connect(personal_data.collect)
        hooks.account_deleted.connect(departure.forget)
        hooks.guest_merged.connect(guest_games.bring_along)
        # For a row removed outright, from the shell.
        pre_delete.connect(departure.leave_every_table, settings.AUTH_USER_MODEL)
        broadcast.join_hooks()
        table_changed.connect(rematch.tell_the_game_before)

        game_finished.connect(rematch.note_played)
        game_finished.connect(review_jobs.after_a_game)
        game_finished.connect(daily.score)
        table_changed.connect(coached.tell_of_the_start)
        next_table_wanted.connect(again.next_game)
        demo_filled.connect(demo.fill)
        hooks.collect_data.connect(own_data.collect)
        hooks.account_deleted.connect(own_data.forget)
        hooks.guest_merged.connect(own_data.merge)
