from datetime import timedelta
from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_save


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        join_hooks()
        join_groups()
        join_tournaments()
        repeat_jobs()
        import_module("leagues.news.services.posts")  # for its kind of notice


def repeat_jobs() -> None:
    from core import jobs
    from leagues.clubs.services.deleting import erase_deleted
    from leagues.history.services.undo import clear_old_changes
    from leagues.imports.services.uploads import clear_old_uploads

    for task in (clear_old_changes, erase_deleted):
        jobs.repeat(task, every=timedelta(days=1))
    jobs.repeat(clear_old_uploads, every=timedelta(hours=1))


def join_hooks() -> None:
    from accounts.hooks import account_deleted, collect_data, guest_merged, guest_signed_up, renamed
    from games.hooks import clock_tick, demo_filled, game_finished, table_changed, title_wanted
    from leagues.change import season_changed
    from leagues.clubs.services import guest_members, personal_data
    from leagues.demo import add_club
    from leagues.nights import big_screen
    from leagues.nights.services import closing_time, notices, online, seating_plan
    from leagues.seasons.services import reminders
    from leagues.standings.services.lineup import chairs_changed

    collect_data.connect(personal_data.collect)
    account_deleted.connect(personal_data.forget)
    renamed.connect(guest_members.follow_name)
    guest_signed_up.connect(guest_members.inherit)
    guest_merged.connect(guest_members.bring_along)
    demo_filled.connect(add_club)
    game_finished.connect(online.record_finish)
    table_changed.connect(online.note_deal)
    title_wanted.connect(online.title_of)
    post_save.connect(notices.follow_step, "leagues.Step")
    chairs_changed.connect(seating_plan.follow_chairs)
    clock_tick.connect(closing_time.close_due_nights)
    clock_tick.connect(reminders.on_tick)
    season_changed.connect(online.follow_season)
    season_changed.connect(big_screen.nudge)


def join_groups() -> None:
    from accounts.hooks import new_phone_vouched
    from core import jobs
    from games.hooks import demo_filled, game_finished, group_wanted, next_table_wanted
    from leagues.demo import add_group
    from leagues.groups.services import games, new_phone, table, weekly

    demo_filled.connect(add_group)
    game_finished.connect(games.note_finish)
    group_wanted.connect(table.title_of)
    next_table_wanted.connect(table.play_again)
    new_phone_vouched.connect(new_phone.vouch)
    jobs.repeat(weekly.remind, every=timedelta(minutes=5))


def join_tournaments() -> None:
    from accounts.hooks import account_deleted, collect_data, guest_merged
    from games.hooks import clock_tick, demo_filled
    from leagues.tournaments.demo import add_tournaments
    from leagues.tournaments.services import personal_data, running

    collect_data.connect(personal_data.collect)
    account_deleted.connect(personal_data.forget)
    guest_merged.connect(personal_data.bring_along)
    demo_filled.connect(add_tournaments)
    clock_tick.connect(running.on_tick)
