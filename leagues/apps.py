from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from games.hooks import demo_filled
        from leagues.live import wiring
        from leagues.services.demo import add_club

        wiring.join_hooks()
        demo_filled.connect(add_club)
