import pytest

from games import engine
from games.engine import IllegalMove, Malformed, Rules, resign, stop
from tests.games.stacking import dealt, dealt_again, idle, lives_lost, play

LOW, ALSO_LOW, MIDDLE, HIGH, BLITZ = "9C 8C KD", "9H 8H 2S", "QD JD 4D", "KC QC JC", "AS KS QS"
SUDDEN_DEATH = {"lives": 1, "free_ride": False}


@pytest.mark.parametrize(("seats", "decks"), [(2, 1), (9, 1), (12, 2)])
def test_one_deck_seats_nine_and_two_seat_twelve(seats, decks):
    assert len(engine.new_game(Rules(decks=decks), seats).seats_in) == seats


@pytest.mark.parametrize(("seats", "decks"), [(1, 1), (10, 1), (13, 2)])
def test_other_numbers_of_seats_are_refused(seats, decks):
    with pytest.raises(Malformed, match="2 to 9"):
        engine.new_game(Rules(decks=decks), seats)


@pytest.mark.parametrize("start_lives", [[3], [3, 0], [3, 21], [3, True]])
def test_handicaps_give_every_seat_some_lives(start_lives):
    with pytest.raises(Malformed, match="1 to 20 lives"):
        engine.new_game(Rules(), 2, start_lives)


def test_the_free_ride_still_plays_and_the_next_loss_puts_it_out():
    game = dealt(BLITZ, LOW, lives=1)
    assert (game.lives, game.over) == ((1, 0), False)
    game = dealt_again(game, BLITZ, LOW)
    assert (game.lives, game.places, game.over) == ((1, None), (1, 2), True)


def test_losing_two_with_one_life_left_takes_the_free_ride_too():
    game = play(dealt(LOW, HIGH, lives=1), "knock", "stand")
    assert (lives_lost(game), game.lives) == ([2, 0], (None, 1))


def test_a_failed_knock_on_the_free_ride_has_only_that_to_lose():
    game = dealt_again(dealt(BLITZ, LOW, lives=1), HIGH, LOW)
    assert lives_lost(play(game, "knock", "stand")) == [0, 1]


def test_a_showdown_that_would_put_out_everyone_costs_nothing():
    game = dealt(LOW, ALSO_LOW, empty_stock="showdown", **SUDDEN_DEATH)
    game = idle(game, len(game.round.stock))
    assert (game.lives, lives_lost(game), game.round.showdown.spared) == ((1, 1), [0, 0], True)


def test_the_deal_passes_to_the_next_seat_still_in_and_skips_those_out():
    game = play(dealt(LOW, MIDDLE, HIGH, lives=1), "knock", "stand", "stand")
    game = dealt_again(game, None, MIDDLE, HIGH)
    assert (game.round.dealer, game.to_play, game.round.hands[0]) == (1, 2, ())
    assert play(game, "knock").to_play == 1


def test_nobody_else_may_deal():
    with pytest.raises(IllegalMove, match="must be seat 0"):
        engine.deal(dealt(BLITZ, LOW), engine.full_deck(), dealer=1)


def test_there_is_no_deal_during_a_round_or_after_the_game():
    with pytest.raises(IllegalMove, match="not finished"):
        dealt_again(dealt(LOW, HIGH), LOW, HIGH)
    with pytest.raises(IllegalMove, match="game is over"):
        dealt_again(dealt(BLITZ, LOW, **SUDDEN_DEATH), LOW, HIGH)


def test_later_out_is_better_and_out_together_shares_the_place():
    game = dealt(HIGH, MIDDLE, ALSO_LOW, "2C 3D 4H", **SUDDEN_DEATH)
    game = play(game, "knock", "stand", "stand", "stand")
    assert dealt_again(game, BLITZ, MIDDLE, LOW, None).places == (1, 2, 2, 4)


def test_a_seat_that_resigns_is_played_to_the_end_of_the_round_and_is_then_out():
    game = resign(dealt(HIGH, MIDDLE, LOW), 0)
    assert (game.to_play, game.lives) == (0, (3, 3, 3))
    game = play(game, "knock", "stand", "stand")
    assert (game.lives, game.places) == ((None, 3, 2), (3, None, None))


def test_resigning_places_below_a_player_beaten_in_the_same_round():
    game = resign(dealt(HIGH, MIDDLE, LOW, **SUDDEN_DEATH), 0)
    assert play(game, "knock", "stand", "stand").places == (3, 1, 2)


def test_the_others_lose_nothing_if_a_resignation_would_leave_nobody_in():
    game = dealt(BLITZ, MIDDLE, LOW, resigned=[0], **SUDDEN_DEATH)
    assert (game.lives, game.round.showdown.spared) == ((None, 1, 1), True)


def test_resigning_with_one_other_player_in_ends_the_game_mid_round():
    game = resign(play(dealt(HIGH, LOW), "stock"), 0)
    assert (game.places, game.round.showdown, game.to_play) == ((2, 1), None, None)


def test_seats_that_resign_in_one_round_share_the_place():
    assert resign(resign(dealt(HIGH, MIDDLE, LOW), 2), 0).places == (2, 1, 2)


def test_a_dealt_31_does_not_undo_a_resignation():
    assert dealt(BLITZ, LOW, resigned=[0], **SUDDEN_DEATH).places == (2, 1)


def test_resigning_twice_is_resigning_once():
    game = resign(dealt(HIGH, MIDDLE, LOW), 1)
    assert resign(game, 1) == game


def test_when_time_is_called_the_round_is_void_and_lives_decide():
    game = stop(play(dealt(LOW, ALSO_LOW, MIDDLE, HIGH, start_lives=[2, 3, 1, 2]), "knock"))
    assert (game.lives, game.places, game.stopped) == ((2, 3, 1, 2), (2, 1, 4, 2), True)


def test_when_time_is_called_a_seat_that_resigned_is_last():
    assert stop(resign(dealt(LOW, MIDDLE, HIGH, start_lives=[3, 2, 1]), 0)).places == (3, 1, 2)


def test_time_cannot_be_called_on_a_finished_game():
    with pytest.raises(IllegalMove, match="game is over"):
        stop(dealt(BLITZ, LOW, **SUDDEN_DEATH))
