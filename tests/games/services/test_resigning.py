from random import Random

import pytest

from core.refusal import Refusal
from games.display.table import picture_of
from games.engine import record
from games.services import absence, moves, pace, records
from games.services.change import changing
from tests.factories import UserFactory
from tests.games.tables import (
    BOT,
    HIGH,
    LOW,
    MIDDLE,
    everything_stored,
    idle,
    load,
    play,
    player,
    started,
)

FOURTH = "AH 2D 5S"


def resign(game, *seats):
    for seat in seats:
        absence.resign(game.id, player(game, seat).pk, load(game).round_number)


def play_out(game):
    with changing(game.id) as table:
        moves.finish(table)


def replayed_places(game):
    """The places in the record, having checked that it replays to what is stored."""
    table = load(game)
    written = records.record_of(table)
    assert table.finished
    assert list(record.steps_of(written))[-1].state == table.state
    assert written["places"] == [seat.place for seat in table.seats]
    assert picture_of(table)["log"]
    return written["places"]


@pytest.mark.parametrize("so_far", [(), ("stock",), ("pile",), ("knock",), ("knock", "stand")])
@pytest.mark.parametrize(("seat", "places"), [(0, [2, 1]), (1, [1, 2])])
def test_the_game_ends_at_once_if_one_player_is_left(so_far, seat, places):
    game = started(HIGH, LOW)
    play(game, *so_far)
    resign(game, seat)
    assert replayed_places(game) == places


def test_the_stand_in_plays_out_the_round_and_even_the_best_hand_is_then_out(pass_time):
    game = started(HIGH, LOW, MIDDLE)
    play(game, "stock")
    resign(game, 0)
    pass_time(1)
    play(game, "knock", "stand")
    pass_time(1)
    pass_time(1)
    assert load(game).seats[0].place == 3
    assert load(game).game.host == player(game, 1)
    play_out(game)
    assert replayed_places(game)[0] == 3
    assert records.record_of(load(game))["rounds"][0]["resigned"] == [0]


@pytest.mark.parametrize("so_far", [("stock",), ("knock", "stand", "stand", "stand")])
def test_two_who_resign_together_finish_below_the_rest(so_far):
    game = started(HIGH, LOW, MIDDLE, FOURTH)
    play(game, *so_far)
    resign(game, 0, 2)
    play_out(game)
    assert sorted(replayed_places(game)[1::2]) == [1, 2]


@pytest.mark.parametrize("so_far", [(), ("stock",)])
def test_when_the_last_person_resigns_the_bots_finish(user, so_far):
    game = started(HIGH, LOW, MIDDLE, players=[user, BOT, BOT])
    play(game, *so_far)
    resign(game, 0)
    assert replayed_places(game)[0] == 3


def test_the_deal_does_not_wait_for_someone_who_has_resigned():
    game = started(HIGH, LOW, MIDDLE)
    play(game, "knock", "stand", "stand")
    for seat in 0, 1:
        moves.ready(game.id, player(game, seat).pk, 1)
    resign(game, 2)
    assert load(game).round_number == 2


def test_resigning_twice_or_after_the_end_changes_nothing():
    game = started(HIGH, LOW)
    resign(game, 0)
    before = everything_stored()
    resign(game, 0)
    with pytest.raises(Refusal, match="over"):
        resign(game, 1)
    assert everything_stored() == before


def test_a_deleted_account_resigns_and_the_game_goes_on(pass_time):
    game = started(LOW, HIGH, MIDDLE)
    game.host.delete()
    pass_time(1)
    pass_time(1)
    assert (load(game).state.to_play, load(game).game.host) == (1, player(game, 1))
    play_out(game)
    assert replayed_places(game)[0] == 3


@pytest.mark.parametrize("seed", range(10))
def test_whenever_people_resign_the_game_goes_on_and_its_record_replays(seed, pass_time):
    rng = Random(seed)
    players = [*UserFactory.create_batch(3), BOT]
    game = started(HIGH, LOW, MIDDLE, FOURTH, players=players, house_rules={"lives": 1})
    while (table := load(game)).playing:
        if rng.random() < (0.4 if table.state.to_play is None else 0.04):
            resign(game, rng.choice(table.people_in).number)
        elif pace.play_due(table):
            pass_time(20)
        elif table.state.to_play is None:
            moves.ready(game.id, table.not_ready[0].user_id, table.round_number)
        else:
            with changing(game.id) as locked:
                moves.play_for(locked, locked.waited_for[0])
    assert 1 in replayed_places(game)


def test_a_draw_left_hanging_by_the_end_is_taken_back_with_its_new_stock():
    game = started(HIGH, LOW)
    idle(game, 45)
    play(game, "stock")
    resign(game, 0)
    assert replayed_places(game) == [2, 1]
    assert (game.rounds.get().restocks, game.rounds.get().turns.count()) == ([], 45)
