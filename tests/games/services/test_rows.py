from random import Random

import pytest

from games.bots import BOTS
from games.engine import view_for
from games.models import ShownHand, Turn
from games.services import moves, records, schedule
from tests.games.tables import BOT, HIGH, LOW, MIDDLE, finished, idle, load, play, started


def replayed(game):
    return list(records.steps_of(load(game)))[-1].state


def turns():
    return list(Turn.objects.values_list("seat__number", "kind", "drawn", "discard"))


def test_a_turn_is_written_at_the_draw_and_completed_at_the_discard():
    game = started(LOW, HIGH)
    play(game, "stock")
    assert turns() == [(0, "stock", "5D", "")]
    play(game, "discard 2C", "pile", "discard 9S", "knock")
    assert turns() == [(0, "stock", "5D", "2C"), (1, "pile", "2C", "9S"), (0, "knock", "", "")]


def test_a_showdown_stores_every_hand_and_each_life_lost():
    game = started(LOW, HIGH)
    play(game, "knock", "stand")
    hands = ShownHand.objects.order_by("seat__number")
    assert list(hands.values_list("cards", "value", "knocked", "lives_lost", "lives_left")) == [
        (LOW, 4, True, 2, 1),
        (HIGH, 29, False, 0, 3),
    ]
    assert [hand.why for hand in hands] == ["failed_knock", ""]
    assert game.rounds.get().ending == "knock"
    assert [seat.lives for seat in game.seats.all()] == [1, 3]


def test_a_dealt_31_is_stored_as_a_showdown_without_turns():
    game = started("AS KS QS", LOW)
    assert (game.rounds.get().ending, turns()) == ("thirty_one", [])
    assert ShownHand.objects.get(lives_lost=1).cards == LOW


def test_the_end_stores_the_places():
    table = load(finished())
    assert table.finished
    assert table.game.finished_at is not None
    assert [(seat.place, seat.lives) for seat in table.seats] == [(2, None), (1, 1)]


def test_every_new_stock_is_stored_so_that_the_round_replays():
    game = started(LOW, HIGH)
    idle(game, 45 + 45 + 1)
    assert len(game.rounds.get().restocks) == 2
    assert replayed(game) == load(game).state


def test_a_half_played_turn_and_its_new_stock_are_left_out_of_the_replay():
    game = started(LOW, HIGH)
    idle(game, 45)
    before = load(game).state
    play(game, "stock")
    assert len(game.rounds.get().restocks) == 1
    assert replayed(game) == before


@pytest.mark.parametrize("seed", range(3))
def test_replaying_the_rows_gives_the_snapshot_all_through_a_game(
    user, seed, time_machine, monkeypatch
):
    rng = Random(seed)
    monkeypatch.setattr(moves, "rng", rng)
    game = started(LOW, HIGH, MIDDLE, players=[user, BOT, BOT], house_rules={"lives": 1})
    while (table := load(game)).playing:
        if table.state.to_play is None:
            assert replayed(game) == table.state
            moves.ready(game.id, user.pk, table.round_number)
        elif table.state.to_play == 0:
            play(game, str(BOTS[BOT].choose(view_for(table.state, 0), rng)))
        else:
            time_machine.shift(1)
            schedule.serve_next()
    assert replayed(game) == table.state
    assert records.record_of(table)["places"] == [seat.place for seat in table.seats]
    assert not game.rounds.filter(ending="").exists()
