from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import pytest

from accounts import presence
from accounts.models import Notice
from core.refusal import Refusal
from games.models import Rating, Seat
from leagues.models import Result, Tournament
from leagues.tournaments import demo
from leagues.tournaments.services import entries, running
from tests.factories import UserFactory
from tests.leagues.tournaments.evening import Evening, people_at, told


def test_a_swiss_plays_its_rounds_and_ends_on_a_podium(clock):
    evening = Evening(clock, 7, rounds=2).start().play_out()
    best, now = evening.players[0], evening.now

    assert (now.state, now.round, now.night.tables.count()) == ("finished", 2, 4)
    assert now.trophies.values_list("user", "players").get(place=1) == (best.pk, 7)
    assert told(best) == ["You won Friday"]
    assert "You came 1st of 7." in evening.page(best)
    assert not Rating.objects.exists()


def test_a_knock_out_halves_the_field_until_its_final(clock):
    evening = Evening(clock, 8, format="cup", rated=True).start()
    evening.play_round()
    evening.wait()
    finalists = evening.drawn()
    beaten = next(user for user in evening.players if user not in finalists)

    assert len(finalists) == 4
    assert "You are out of this one" in evening.page(beaten)
    trophies = evening.play_out().now.trophies
    assert trophies.get(place=1).user == evening.players[0]
    assert {each.user for each in trophies.all()} == finalists  # those who resign together tie
    assert Rating.objects.count() == 8


def test_entrants_are_reminded_twice_and_called_to_their_table(clock):
    evening = Evening(clock, 3)
    ann = evening.players[0]
    evening.wait()
    assert told(ann)[0].startswith("Friday starts on ")
    evening.wait()
    assert told(ann) == ["Friday is about to start"]
    evening.start()
    assert told(ann) == ["Your tournament table is ready"]
    assert f'href="{evening.games()[0].get_absolute_url()}" data-ready' in evening.page(ann)


@pytest.mark.slow
def test_it_starts_with_those_present_and_a_swiss_admits_latecomers(clock):
    evening = Evening(clock, 4, rounds=2)
    *present, late = evening.players
    evening.start(present)
    assert evening.drawn() == set(present)
    assert told(late) == ["You were away, so Friday has gone on without you"]

    stranger = UserFactory()
    for user in late, stranger:
        assert "You are in the next round" in evening.post(user, "tournament_enter").text
    evening.play_round()
    evening.wait()
    assert evening.drawn() == {*present, late, stranger}
    assert "too late to join" in evening.post(UserFactory(), "tournament_enter").text


@pytest.mark.slow
def test_it_waits_for_a_third_and_then_gives_up_kindly(clock):
    evening = Evening(clock, 3)
    evening.start(evening.players[:2])
    assert "Waiting for players" in evening.page()
    evening.play_out()
    assert told(evening.players[2]) == ["Too few came for Friday, so it is off this time"]
    assert "Too few came this time" in evening.page()


def test_a_no_show_is_dropped_and_the_table_starts_without_them(clock):
    evening = Evening(clock, 4).start()
    *came, absent = evening.players
    clock.return_value = evening.now.due_at
    evening.sit(absent=[absent])
    evening.tick()
    assert set(people_at(evening.games()[0])) == set(came)
    evening.finish_games()
    evening.wait()
    assert evening.drawn() == set(came)


@pytest.mark.parametrize("kind", ["swiss", "cup"])
@pytest.mark.parametrize("comers", [0, 1])
@pytest.mark.slow
def test_it_ends_without_trophies_if_no_game_is_ever_dealt(clock, kind, comers):
    evening = Evening(clock, 3, format=kind).start()
    clock.return_value = evening.now.due_at
    evening.sit(absent=evening.players[comers:])
    evening.tick()
    evening.play_out()
    assert (evening.now.state, evening.now.trophies.count()) == ("too_few", 0)
    assert "Too few came" in evening.page(evening.players[0])


@pytest.mark.slow
def test_someone_alone_at_the_final_has_won(clock):
    evening = Evening(clock, 6, format="cup").start()
    evening.play_round()
    evening.wait()
    alone, *others = evening.drawn()
    clock.return_value = evening.now.due_at
    evening.sit(absent=others)
    evening.tick()
    assert list(evening.play_out().now.trophies.values_list("user", "place")) == [(alone.pk, 1)]


def test_time_is_called_on_a_slow_round_and_whoever_walked_away_is_dropped(clock):
    evening = Evening(clock, 4).start()
    evening.sit()
    evening.wait()
    gone = evening.players[1]
    Seat.objects.filter(user=gone).update(away=True)
    assert evening.now.state == "playing"
    evening.wait()
    assert evening.now.night.tables.get().result.source == Result.Source.TIME
    evening.wait()
    assert evening.drawn() == set(evening.players) - {gone}


def test_after_an_outage_people_get_a_minute_to_come_back(clock):
    evening = Evening(clock, 3).start()
    clock.return_value += timedelta(hours=1)
    evening.tick()
    assert evening.games()[0].status == "waiting"
    evening.sit()
    evening.wait()
    assert evening.now.due_at == clock.return_value + timedelta(minutes=15)


def test_a_worker_that_dies_between_drawing_and_publishing_leaves_one_round(clock):
    evening = Evening(clock, 6).start()
    evening.play_round()
    stale = evening.now
    with patch.object(running, "_publish"):
        evening.wait()
    drafted = set(stale.night.tables.filter(published=False))
    evening.tick()
    running._publish(stale)  # as a second worker would, a moment later
    running.advance.run(evening.pk)

    assert evening.now.round == 2
    assert set(stale.night.tables.filter(game_number__gt=1)) == drafted != set()


@pytest.mark.slow
def test_withdrawing_from_a_knock_out_can_be_taken_back_until_the_draw(clock):
    evening = Evening(clock, 8, format="cup").start()
    evening.play_round()
    best = evening.players[0]
    entries.withdraw(evening.now, best)
    assert "You are still in" in evening.post(best, "tournament_enter").text
    entries.withdraw(evening.now, best)
    evening.wait()
    assert best not in evening.drawn()
    assert evening.page().count(">Withdrawn<") == 1
    assert "The table of the final" in evening.page()
    for user in best, UserFactory():
        with pytest.raises(Refusal, match="no entries"):
            entries.enter(evening.now, user)


@pytest.mark.slow
def test_a_weekly_one_keeps_its_hour_when_the_clocks_change_and_stops_when_nobody_comes(clock):
    clock.return_value = datetime(2031, 3, 25, 18, tzinfo=UTC)
    evening = Evening(clock, 3, weekly=True, rounds=1).start().play_out()
    sequel = evening.now.sequel
    assert sequel.night.starts_at == datetime(2031, 4, 1, 19, tzinfo=UTC)
    assert sequel.get_absolute_url() in evening.page()

    evening.pk = sequel.pk
    evening.play_out()
    assert Tournament.objects.count() == 2


@pytest.mark.slow
def test_a_suspended_entrant_is_not_drawn(clock):
    evening = Evening(clock, 4).start()
    evening.play_round()
    suspended = evening.players[0]
    suspended.is_active = False
    suspended.save()
    presence.renew([suspended.pk])
    evening.wait()
    assert evening.drawn() == set(evening.players[1:])


@pytest.mark.slow
def test_the_demo_has_a_past_one_and_a_coming_one(db, client, monkeypatch):
    monkeypatch.setattr(demo, "PLAYED", 4)
    players = UserFactory.create_batch(8)
    for _ in range(2):
        demo.add_tournaments(players, Random(1))
    past, coming = Tournament.objects.order_by("pk")
    assert (past.state, coming.state) == ("finished", "coming")
    assert "Won by" in client.get("/tournaments/").text
    assert {*Notice.objects.values_list("kind", flat=True)} == {"tournament_podium"}
