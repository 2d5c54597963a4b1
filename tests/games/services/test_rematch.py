"""Rematches and handicaps."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from core.refusal import Refusal
from games.models import Game
from games.services import absence, records, seating
from games.services.rematch import play_again, rematch
from tests.factories import UserFactory
from tests.games.tables import BOT, HIGH, LOW, MIDDLE, finished, load, player, started, waiting_room


def resign(game, seat):
    absence.resign(game.id, player(game, seat).pk, 1)


def test_a_rematch_deals_when_all_have_asked_with_the_same_seats_rules_and_a_tally():
    game = finished(turn_seconds=30)
    second = rematch(game.id, player(game, 1))
    assert rematch(game.id, player(game, 1)) == second
    assert load(second).waiting
    assert rematch(game.id, player(game, 0)) == second
    table = load(second)
    assert (table.playing, table.names) == (True, load(game).names)
    assert (table.game.rules, table.game.turn_seconds) == (game.rules, 30)
    resign(second, 0)
    assert [seat.wins for seat in load(second).seats] == [0, 2]


def test_there_is_no_rematch_before_the_end():
    game = started(LOW, HIGH)
    with pytest.raises(Refusal, match="once this game has finished"):
        rematch(game.id, game.host)


@pytest.mark.parametrize("deleted", [True, False])
def test_a_rematch_keeps_no_seat_for_an_account_that_is_gone(deleted):
    game = started(LOW, HIGH, MIDDLE)
    resign(game, 0)
    resign(game, 1)
    gone = player(game, 0)
    gone.is_active = False
    gone.delete() if deleted else gone.save()
    second = [rematch(game.id, player(game, seat)) for seat in (1, 2)][-1]
    assert (load(second).playing, load(second).names) == (True, load(game).names[1:])


def test_a_handicap_adds_lives_and_is_in_the_record_and_the_rematch(user):
    game = waiting_room(user, BOT)
    seating.set_handicap(game.id, user.pk, load(game).seats[0].pk, 2)
    seating.start(game.id, user.pk)
    resign(game, 0)
    assert records.record_of(load(game))["start_lives"] == [5, 3]
    assert load(rematch(game.id, user)).state.start_lives == (5, 3)


@pytest.mark.parametrize(
    ("asker", "lives", "counts", "refusal"),
    [(1, 1, False, "Only the host"), (0, 3, False, "up to 2"), (0, 1, True, "the same lives")],
)
def test_a_handicap_is_the_hosts_to_give_and_has_limits(user, asker, lives, counts, refusal):
    game = waiting_room(user, UserFactory(), counts=counts)
    with pytest.raises(Refusal, match=refusal):
        seating.set_handicap(game.id, player(game, asker).pk, load(game).seats[1].pk, lives)


def test_the_old_host_hosts_the_rematch_whoever_asked_first(db):
    game = finished()
    rematch(game.id, player(game, 1))
    assert load(rematch(game.id, player(game, 0))).game.host == player(game, 0)


def test_any_finished_game_can_be_played_again_at_one_table():
    game = finished()
    host, other = player(game, 0), player(game, 1)
    first = rematch(game.id, host)
    assert play_again(game.id, other) == first
    Game.objects.filter(pk=first.pk).update(status=Game.Status.FINISHED)

    again = play_again(game.id, other)

    assert again != first
    assert play_again(game.id, host) == again
    assert (again.house_rules, again.turn_seconds) == (game.house_rules, game.turn_seconds)
    assert list(again.seats.values_list("user", "earlier_wins")) == [(host.pk, 0), (other.pk, 0)]


def test_wins_are_counted_afresh_on_another_day():
    game = finished()
    Game.objects.update(finished_at=timezone.now() - timedelta(days=2))
    again = play_again(game.id, game.host)
    assert set(again.seats.values_list("earlier_wins", flat=True)) == {0}


def test_the_summary_and_history_offer_play_again_to_its_players_alone(client, user):
    game = finished()
    Game.objects.update(shared=True)
    summary, again = (reverse(name, args=[game.id]) for name in ("game_summary", "game_again"))
    client.force_login(user)
    assert again not in client.get(summary).text
    assert again not in client.get(reverse("player", args=[game.host.username])).text
    assert client.post(again).status_code == 403

    client.force_login(game.host)
    assert again in client.get(summary).text
    assert again in client.get(reverse("history")).text
    assert client.post(again).url == Game.objects.exclude(pk=game.pk).get().get_absolute_url()


def test_leaving_and_coming_back_does_not_revive_another_days_tally():
    game = finished()
    Game.objects.update(finished_at=timezone.now() - timedelta(days=2))
    again, winner = play_again(game.id, player(game, 0)), player(game, 1)
    seating.leave(again.id, winner.pk)
    seating.join(again.id, winner)
    assert again.seats.get(user=winner).earlier_wins == 0


def test_someone_shut_out_of_the_rematch_gets_one_table_however_often_they_ask():
    game = finished()
    host, other = player(game, 0), player(game, 1)
    first = rematch(game.id, host)
    seating.remove(first.id, host.pk, first.seats.get(user=other).pk)
    own = play_again(game.id, other)
    assert own != first
    assert play_again(game.id, other) == own


def test_playing_again_counts_towards_the_askers_tables_and_nobody_elses(monkeypatch):
    monkeypatch.setattr(seating, "MAX_TABLES_EACH", 1)
    asker, other = players = UserFactory.create_batch(2)
    first, second = finished(players=players), finished(players=players)
    play_again(first.id, asker)
    with pytest.raises(Refusal, match="tables already"):
        play_again(second.id, asker)
    assert seating.open_table(other, size=2).host == other
