"""Rematches and handicaps."""

import pytest

from core.refusal import Refusal
from games.services import absence, records, seating
from games.services.rematch import rematch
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
