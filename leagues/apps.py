from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from accounts.hooks import account_deleted, collect_data
        from games.hooks import clock_tick, demo_filled
        from leagues.live import wiring
        from leagues.services import personal_data, reminders
        from leagues.services.demo import add_club

        wiring.join_hooks()
        demo_filled.connect(add_club)
        collect_data.connect(personal_data.collect)
        account_deleted.connect(personal_data.forget)
        clock_tick.connect(reminders.on_tick)
