import pytest

from games.models import Game
from games.services import moves, pace, schedule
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


@pytest.fixture
def wait(time_machine):
    def then_serve(seconds):
        time_machine.shift(seconds)
        schedule.serve_next()

    return then_serve


@pytest.fixture
def showdown():
    game = started(HIGH, LOW, MIDDLE)
    play(game, "knock", "stand", "stand")
    return game


def ready(game, *seats):
    for seat in seats:
        moves.ready(game.id, player(game, seat).pk, 1)


def bot_to_play():
    game = started(HIGH, LOW, players=[UserFactory(), BOT])
    idle(game, 1)
    return game


def bots_cards(game):
    return len(load(game).state.round.hands[1])


def test_the_showdown_stays_until_someone_is_ready(showdown, wait):
    wait(3600)
    assert load(showdown).round_number == 1


def test_the_next_round_is_dealt_when_the_last_person_is_ready(showdown):
    ready(showdown, 0, 0, 1)
    assert load(showdown).round_number == 1
    ready(showdown, 2)
    assert load(showdown).round_number == 2


def test_the_next_round_is_dealt_twenty_seconds_after_the_first_is_ready(showdown, wait):
    wait(60)
    ready(showdown, 0)
    wait(15)
    ready(showdown, 1)
    wait(4.9)
    assert load(showdown).round_number == 1
    wait(0.2)
    assert load(showdown).round_number == 2
    assert pace.play_due(load(showdown)) is None


def test_ready_before_the_showdown_does_not_count():
    game = started(HIGH, LOW)
    ready(game, 0, 1)
    play(game, "knock", "stand")
    assert len(load(game).not_ready) == 2


def test_the_deal_does_not_wait_for_someone_who_is_out():
    game = started(HIGH, LOW, MIDDLE, house_rules={"lives": 1, "free_ride": False})
    play(game, "knock", "stand", "stand")
    ready(game, 1)
    assert pace.play_due(load(game)) is None
    ready(game, 0, 2)
    assert load(game).round_number == 2


@pytest.mark.parametrize("delay", [1, 4])
def test_a_bot_draws_after_the_delay_and_discards_after_half_of_it(wait, settings, delay):
    settings.BOT_DELAY = delay
    game = bot_to_play()
    held = []
    for share in 0.9, 0.2, 0.4, 0.2:
        wait(share * delay)
        held.append(bots_cards(game))
    assert held == [3, 4, 4, 3]
    assert load(game).state.to_play == 0


def test_the_clock_never_moves_for_a_person_at_a_table_with_no_clock(wait):
    game = started(HIGH, LOW)
    state, rows = load(game).state, everything_stored()[1:]
    wait(86400)
    assert (load(game).state, everything_stored()[1:]) == (state, rows)
    assert load(game).playing


def test_a_second_clock_does_not_hurry_a_bot(wait):
    game = bot_to_play()
    wait(1)
    schedule.advance(game.id)
    assert bots_cards(game) == 4


def test_when_only_bots_remain_the_game_finishes_at_once(user, wait):
    rules = {"lives": 1, "free_ride": False}
    game = started(LOW, HIGH, "KH QH 9H", players=[user, BOT, BOT], house_rules=rules)
    play(game, "knock")
    for _ in range(4):  # two last turns, of a draw and a discard at most
        wait(1)
    table = load(game)
    assert (table.finished, table.game.due_at) == (True, None)
    assert table.seats[0].place == 3
    assert sorted(seat.place for seat in table.seats) == [1, 2, 3]


def test_a_game_that_raises_is_put_off_and_the_others_are_served(wait, time_machine, caplog):
    broken = bot_to_play()
    time_machine.shift(0.1)
    sound = bot_to_play()
    snapshot = load(broken).game.snapshot
    Game.objects.filter(pk=broken.pk).update(snapshot={})
    wait(2)
    wait(0)
    assert bots_cards(sound) == 4
    assert f"Game {broken.id} is put off" in caplog.text

    Game.objects.filter(pk=broken.pk).update(snapshot=snapshot)
    wait(9)
    wait(0)
    assert bots_cards(broken) == 3
    wait(1)
    assert bots_cards(broken) == 4


def test_the_log_of_a_failure_leaves_out_what_the_error_said(wait, monkeypatch, caplog):
    bot_to_play()
    hand = LOW
    monkeypatch.setattr(schedule, "advance", lambda *_: int(hand))
    wait(1)
    assert "ValueError" in caplog.text
    assert hand not in caplog.text
