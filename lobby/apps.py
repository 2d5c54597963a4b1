from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts import hooks as accounts_hooks
        from games import hooks as games_hooks
        from lobby.people import demo, friends, invitations, personal_data
        from lobby.queue import calls, services
        from lobby.queue import demo as queue_demo

        accounts_hooks.collect_data.connect(personal_data.collect)
        accounts_hooks.account_deleted.connect(personal_data.forget)
        accounts_hooks.guest_merged.connect(personal_data.merge)
        games_hooks.rematch_opened.connect(invitations.tell_of_rematch)
        games_hooks.table_changed.connect(invitations.follow_table)
        games_hooks.friends_wanted.connect(friends.of)
        games_hooks.demo_filled.connect(demo.fill)

        accounts_hooks.collect_data.connect(services.collect)
        accounts_hooks.account_deleted.connect(services.forget)
        games_hooks.table_changed.connect(services.follow_table)
        games_hooks.table_changed.connect(services.follow_ending)
        games_hooks.clock_tick.connect(calls.tick)
        games_hooks.demo_filled.connect(queue_demo.fill)
