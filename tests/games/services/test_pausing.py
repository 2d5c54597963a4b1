import pytest

from core.refusal import Refusal
from games.services import absence, pausing, presence
from tests.games.tables import HIGH, LOW, MIDDLE, load, play, player, started

DAY = 86400


def pause(game, *seats):
    for seat in seats:
        pausing.pause(game.id, player(game, seat).pk, 1)
    return load(game).game.paused


def resume(game, seat):
    pausing.resume(game.id, player(game, seat).pk)
    return not load(game).game.paused


def arrive(game, *seats):
    for seat in seats:
        presence.here(load(game), player(game, seat).pk)


def test_a_paused_game_stands_still_and_resumes_days_later_with_a_whole_turn(pass_time):
    game = started(LOW, HIGH, turn_seconds=15)
    host = game, game.host
    pass_time(14, host)
    assert pause(game, 0)
    with pytest.raises(Refusal, match="paused"):
        play(game, "stock")
    pass_time(20, host)
    pass_time(10 * DAY)
    assert resume(game, 0)
    pass_time(14, host)
    assert load(game).game.snapshot == game.snapshot
    pass_time(1, host)
    assert load(game).state.to_play == 1


def test_only_the_host_pauses_a_casual_game():
    with pytest.raises(Refusal, match="Only the host"):
        pause(started(LOW, HIGH), 1)


def test_a_guest_resumes_only_if_the_host_is_not_here():
    game = started(LOW, HIGH)
    arrive(game, 0)
    pause(game, 0)
    with pytest.raises(Refusal, match="The host is here"):
        resume(game, 1)
    presence.gone(game.id, game.host_id)
    assert resume(game, 1)


def test_a_tab_that_the_host_left_open_holds_a_pause_for_a_day_at_most(pass_time):
    game = started(LOW, HIGH)
    pause(game, 0)
    pass_time(DAY)
    arrive(game, 0)
    assert resume(game, 1)


def test_a_game_that_counts_pauses_when_all_agree_and_resumes_when_all_are_back():
    game = started(LOW, HIGH, MIDDLE, counts=True)
    assert not pause(game, 0, 1)
    assert pause(game, 2)
    arrive(game, 0, 1)
    with pytest.raises(Refusal, match="everyone is back"):
        resume(game, 0)
    arrive(game, 2)
    assert resume(game, 0)
    assert not pause(game, 0)


def test_it_pauses_when_the_only_one_yet_to_agree_resigns():
    game = started(LOW, HIGH, MIDDLE, counts=True)
    pause(game, 0, 1)
    absence.resign(game.id, player(game, 2).pk, 1)
    assert load(game).game.paused


def test_a_game_that_counts_left_paused_for_a_week_is_finished(pass_time):
    game = started(LOW, HIGH, counts=True)
    pause(game, 0, 1)
    pass_time(7 * DAY - 1)
    assert load(game).playing
    pass_time(1)
    assert load(game).finished
