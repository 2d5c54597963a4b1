from datetime import timedelta

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        join_hooks()
        repeat_jobs()


def repeat_jobs() -> None:
    from core import jobs
    from leagues.clubs.services.deleting import erase_deleted
    from leagues.history.services.undo import clear_old_changes
    from leagues.imports.services.uploads import clear_old_uploads

    for task in (clear_old_changes, erase_deleted):
        jobs.repeat(task, every=timedelta(days=1))
    jobs.repeat(clear_old_uploads, every=timedelta(hours=1))


def join_hooks() -> None:
    from accounts.hooks import account_deleted, collect_data
    from games.hooks import clock_tick, demo_filled, game_finished, table_changed, title_wanted
    from leagues.change import season_changed
    from leagues.clubs.services import personal_data
    from leagues.demo import add_club
    from leagues.nights import big_screen
    from leagues.nights.services import closing_time, online, seating_plan
    from leagues.seasons.services import reminders
    from leagues.standings.services.lineup import chairs_changed

    collect_data.connect(personal_data.collect)
    account_deleted.connect(personal_data.forget)
    demo_filled.connect(add_club)
    game_finished.connect(online.record_finish)
    table_changed.connect(online.note_deal)
    title_wanted.connect(online.title_of)
    chairs_changed.connect(seating_plan.follow_chairs)
    clock_tick.connect(closing_time.close_due_nights)
    clock_tick.connect(reminders.on_tick)
    season_changed.connect(online.follow_season)
    season_changed.connect(big_screen.nudge)
