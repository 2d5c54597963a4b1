from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.inbox import reading
from core.jobs.running import run_due
from core.refusal import Refusal
from games import hooks
from games.live import clock
from games.services import absence, events, pausing, presence, schedule, seating
from games.services.rematch import rematch
from leagues.change import changing_season
from leagues.models import Chair, Result, Season
from leagues.nights.services import closing_time, online
from leagues.standings.services import results
from leagues.standings.services.results import members_at
from lobby import lists
from tests.factories import UserFactory
from tests.games.tables import load
from tests.leagues.factories import FIRST_NIGHT, MemberFactory, NightFactory, seated


@pytest.fixture
def table(db, time_machine):
    time_machine.move_to(FIRST_NIGHT, tick=False)
    night = NightFactory()
    members = [MemberFactory(club=night.season.club, user=UserFactory()) for _ in range(3)]
    table = seated(night, *members, online=True)
    online.sync_game(table)
    return table


@pytest.fixture
def users(table):
    return [member.user for member in members_at(table)]


@pytest.fixture
def change_night(table, django_capture_on_commit_callbacks):
    def change(**values):
        season_id = table.night.season_id
        with django_capture_on_commit_callbacks(execute=True), changing_season(season_id):
            vars(table.night).update(values)
            table.night.save()

    return change


def sit(table, *users):
    for user in users:
        presence.here(load(table.game), user.pk)
        seating.join(table.game_id, user)


def resign(table, *users):
    for user in users:
        absence.resign(table.game_id, user.pk, load(table.game).round_number)
    table.refresh_from_db()


def test_the_game_waits_in_its_players_lobbies_under_its_label(table, users):
    (row,) = lists.your_games(users[0].pk)
    assert (row.title, row.needs_you) == ("Tuesday Club · 13 Jan 2026 · Table 1", True)


def test_nobody_else_sits_and_nobody_adds_a_bot_or_removes_a_player(table, users):
    with pytest.raises(Refusal, match="kept for the players"):
        seating.join(table.game_id, UserFactory())
    with pytest.raises(Refusal):
        seating.add_bot(table.game_id, users[0].pk, "steady")
    with pytest.raises(Refusal):
        seating.remove(table.game_id, users[0].pk, table.game.seats.last().pk)


def test_leaving_keeps_the_seat(table, users):
    sit(table, users[0])
    seating.leave(table.game_id, users[0].pk)
    assert [seat.reserved for seat in load(table.game).seats] == [True] * 3


def test_it_deals_once_all_are_seated_and_connected(table, users):
    sit(table, *users[:2])
    seating.join(table.game_id, users[2])
    assert load(table.game).waiting
    presence.here(load(table.game), users[2].pk)
    assert load(table.game).playing


def test_a_no_show_is_left_out_after_a_quarter_of_an_hour(table, users, time_machine):
    sit(table, *users[:2])
    with pytest.raises(Refusal, match="too early"):
        seating.start(table.game_id, users[0].pk)
    time_machine.shift(timedelta(minutes=15))
    sit(table, *users[:2])
    seating.start(table.game_id, users[0].pk)
    resign(table, users[0])
    placed = table.result.placings.values_list("member__user", "place")
    assert list(placed) == [(users[1].pk, 1), (users[0].pk, 2)]


def test_a_window_of_days_keeps_the_room_open_until_its_end(table, change_night, time_machine):
    change_night(closes_at=FIRST_NIGHT + timedelta(days=7))
    time_machine.shift(timedelta(days=6))
    schedule.advance(table.game_id)
    assert load(table.game).waiting
    assert load(table.game).game.no_show_at == table.night.closes_at - timedelta(hours=1)


def test_the_room_closes_and_opens_with_a_cancelled_night(table, change_night):
    change_night(cancelled=True)
    assert not load(table.game).waiting
    change_night(cancelled=False)
    assert load(table.game).waiting


def test_a_late_arrival_gets_a_seat_only_before_the_deal(table, users):
    late = MemberFactory(club=table.night.season.club, user=UserFactory())
    sit(table, users[0])
    Chair.objects.create(table=table, member=late)
    online.sync_game(table)
    assert [seat.reserved for seat in load(table.game).seats] == [False, True, True, True]
    sit(table, *users, late.user)
    with pytest.raises(Refusal, match="dealt"):
        online.sync_game(table)


def test_closing_time_ranks_a_game_in_play_and_opens_it(table, users, client):
    sit(table, *users)
    closing_time.close_night(table.night)
    table.refresh_from_db()
    assert (table.result.source, table.result.placings.count()) == (Result.Source.TIME, 3)
    assert client.get(reverse("game_summary", args=[table.game_id])).status_code == 200
    again = rematch(table.game_id, users[0])
    assert (again.event, again.event_label, again.counts) == (None, "", False)


def test_a_table_that_never_starts_is_void(table):
    closing_time.close_night(table.night)
    table.refresh_from_db()
    assert table.result.void
    assert table.game.status == "closed"


def test_a_closed_season_does_not_stop_a_game_ending(table, users):
    sit(table, *users)
    Season.objects.update(closed_at=timezone.now())
    resign(table, *users[:2])
    assert (table.game.status, table.result) == ("finished", None)


def test_an_organisers_result_outlasts_the_game(table, users):
    sit(table, *users)
    results.void(table, Result.Source.CORRECTED, None, "Wrong players")
    resign(table, *users[:2])
    assert (table.game.status, table.result.reason) == ("finished", "Wrong players")


def test_an_organiser_starts_pauses_and_resumes(table, users, client):
    club = table.night.season.club
    client.force_login(MemberFactory(club=club, user=UserFactory(), role="organiser").user)
    sit(table, *users[:2])
    for action, paused in (("start", False), ("pause", True), ("resume", False)):
        client.post(reverse("table_direct", args=[club.slug, table.pk]), {"do": action})
        assert (load(table.game).playing, load(table.game).game.paused) == (True, paused)


def test_one_failing_receiver_does_not_stop_the_tick(db, caplog):
    heard = []

    def failing(**_):
        raise RuntimeError

    def listening(**_):
        heard.append(True)

    for receiver in (failing, listening):
        hooks.clock_tick.connect(receiver)
    clock.tick()
    for receiver in (failing, listening):
        hooks.clock_tick.disconnect(receiver)
    assert heard
    assert "A receiver of the tick failed" in caplog.text


def test_history_marks_a_league_game_and_filters_by_it(table, users, client):
    sit(table, *users)
    resign(table, *users[:2])
    client.force_login(users[0])
    assert ">League</span>" in client.get(reverse("history"), {"league": "yes"}, follow=True).text
    assert table.game_id not in client.get(reverse("history"), {"league": "no"}, follow=True).text


def test_a_league_game_opens_by_its_link_but_is_not_listed_to_outsiders(table, users, client):
    sit(table, *users)
    resign(table, *users[:2])
    profile = reverse("player", args=[users[0].username])
    client.force_login(UserFactory())
    page = client.get(profile).text
    assert table.game_id not in page
    assert "Tuesday Club" not in page
    assert client.get(reverse("replay", args=[table.game_id]), follow=True).status_code == 200
    client.force_login(users[1])
    assert table.game_id in client.get(profile).text


def test_players_cannot_undo_an_organisers_pause_for_a_day(table, users, time_machine):
    sit(table, *users)
    events.set_paused(table.game_id, paused=True)
    with pytest.raises(Refusal, match="An organiser paused"):
        pausing.resume(table.game_id, users[0].pk)
    time_machine.shift(timedelta(days=1))
    pausing.resume(table.game_id, users[0].pk)
    assert not load(table.game).game.paused


def test_players_resume_their_own_pause_after_an_organisers(table, users):
    sit(table, *users)
    for paused in (True, False):
        events.set_paused(table.game_id, paused=paused)
    for user in users:
        pausing.pause(table.game_id, user.pk, load(table.game).round_number)
    assert load(table.game).game.paused
    pausing.resume(table.game_id, users[0].pk)
    assert not load(table.game).game.paused


def test_its_players_hear_of_their_next_table_when_it_ends(table, users):
    following = seated(table.night, *members_at(table), game_number=2, online=True)
    sit(table, *users)
    resign(table, *users[:2])
    run_due()
    assert [each.told.link for each in reading.entries(users[2].pk)] == [
        following.get_absolute_url()
    ]
