from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.inbox import reading
from accounts.models import Notice
from core.jobs.running import run_due
from leagues import journal
from leagues.clubs.services import clubs
from leagues.models import Member, Night, Season, Table
from leagues.nights.services import draws, in_person, reseat
from leagues.seasons.services import schedule
from tests.leagues.factories import FIRST_NIGHT

EVENING = timedelta(hours=4)
WEDNESDAY = datetime(2026, 1, 14, 20, 0, tzinfo=UTC)
CANCELLED = "Tuesday Club has cancelled its night on Tuesday 13 January at 19:30"


@pytest.fixture(autouse=True)
def _the_day_before(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: FIRST_NIGHT - timedelta(days=1))


@pytest.fixture
def drawn(room):
    Table.objects.update(published=False)
    return room


def told(member, about=""):
    run_due()
    entries = reading.entries(member.user_id)
    return [each.told.sentence for each in entries if about in each.notice.kind]


def move(room, start, **details):
    with journal.acting(room.boss):
        schedule.change_night(room.night, Night.objects.get().moves, start, EVENING, **details)


def test_a_run_of_new_nights_is_one_notice_until_it_is_undone(drawn):
    schedule.add_nights(drawn.night.season_id, schedule.recurring(WEDNESDAY, 1, 3), EVENING)
    assert told(drawn["Z"]) == [
        "Tuesday Club has 3 new nights, starting on Wednesday 14 January at 20:00"
    ]
    drawn.undo()
    assert told(drawn["Z"]) == []


def test_a_night_in_the_past_is_no_news(drawn):
    schedule.add_nights(drawn.night.season_id, [WEDNESDAY - timedelta(weeks=2)], EVENING)
    assert not Notice.objects.exists()


def test_members_hear_only_the_latest_move_and_the_mover_nothing(drawn):
    move(drawn, FIRST_NIGHT, name="Cup night")
    assert told(drawn["Z"]) == []
    move(drawn, WEDNESDAY)
    assert told(drawn["Z"]) == ["Tuesday Club has moved a night to Wednesday 14 January at 20:00"]
    assert told(drawn.boss) == []
    drawn.undo()
    assert told(drawn["Z"]) == ["Tuesday Club has moved a night to Tuesday 13 January at 19:30"]
    move(drawn, FIRST_NIGHT, place="The Crown")
    assert told(drawn["Z"]) == ["Tuesday Club has a new place for Tuesday 13 January at 19:30"]


def test_a_cancelling_is_told_once_and_so_is_its_undoing(drawn):
    for _ in range(2):
        schedule.set_cancelled(drawn.night, cancelled=True)
    assert (told(drawn["A"]), drawn["A"].user.notices.count()) == ([CANCELLED], 1)
    drawn.undo()
    assert told(drawn["A"]) == ["Tuesday Club is playing on Tuesday 13 January at 19:30 after all"]
    schedule.set_cancelled(drawn.night, cancelled=True)
    assert told(drawn["A"]) == [CANCELLED]


def test_news_goes_with_leaving_or_with_its_season(drawn):
    schedule.set_cancelled(drawn.night, cancelled=True)
    Member.objects.filter(pk=drawn["A"].pk).update(active=False)
    assert (told(drawn["A"]), told(drawn["B"])) == ([], [CANCELLED])
    Season.objects.update(deleted_at=timezone.now())
    assert told(drawn["B"]) == []


def test_each_player_hears_of_their_next_table(drawn):
    draws.publish(drawn.night, drawn.version)
    assert told(drawn["C"]) == ["Tuesday Club has seated you at game 1, table 1"]
    assert told(drawn["Z"]) == []
    drawn.enter(1, 1, "ABCD")
    assert told(drawn["C"]) == ["Tuesday Club has seated you at game 2, table 2"]
    assert told(drawn["E"]) == ["Tuesday Club has seated you at game 1, table 2"]


def test_a_swap_is_news_only_to_those_swapped(drawn):
    draws.publish(drawn.night, drawn.version)
    run_due()
    last = Notice.objects.latest("pk").pk
    reseat.swap(drawn.night, drawn.version, 1, drawn["A"], drawn["E"])
    assert told(drawn["A"]) == ["Tuesday Club has seated you at game 1, table 2"]
    assert {each.user for each in Notice.objects.filter(pk__gt=last)} == {
        drawn["A"].user,
        drawn["E"].user,
    }


def test_an_online_table_is_told_until_publishing_is_undone(drawn):
    Table.objects.filter(game_number=1, number=1).update(online=True)
    draws.publish(drawn.night, drawn.version)
    assert told(drawn["A"]) == ["Tuesday Club has seated you online, at game 1, table 1"]
    drawn.undo()
    assert told(drawn["A"]) == []


def test_a_players_result_asks_the_others_until_one_confirms(room):
    for _ in range(2):
        room.enter(1, 1, "BACD", by=room["A"])
    assert told(room["B"]) == ["Ann has entered the result of game 1, table 1. Is it right?"]
    (entry,) = reading.entries(room["C"].user_id)
    assert entry.told.detail == "Tuesday Club · 1st Bob, 2nd Ann, 3rd Cy, 4th Dee"
    assert told(room["A"]) == told(room["E"]) == told(room.boss) == []
    in_person.confirm(room.table(1, 1), room["C"], str(room.table(1, 1).results.get().pk))
    assert told(room["B"], "confirm") == []


def test_a_disputed_result_goes_to_the_organisers(room):
    room.enter(1, 1, "BACD", by=room["A"])
    room.enter(1, 1, "ABCD", by=room["B"])
    assert told(room.boss) == ["Bob has entered the result of game 1, table 1. Is it right?"]
    assert told(room["B"]) == []


def test_correcting_the_clubs_time_zone_moves_no_night_for_its_members(drawn):
    clubs.edit_settings(drawn.night.season.club, keep_clock=True, time_zone="Europe/Berlin")
    assert Night.objects.get().starts_at == FIRST_NIGHT - timedelta(hours=1)
    assert told(drawn["Z"]) == []
