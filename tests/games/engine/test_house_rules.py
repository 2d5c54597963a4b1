import pytest

from games.engine import Ending, IllegalMove, Malformed, Rules
from tests.games.stacking import dealt, dealt_again, idle, lives_lost, play

HANDS = ("9C 8C KD", "KH QH 2S", "QD JD 4D")  # 17, 20, 24
FULL_STOCK = 42


def test_lives_sets_the_lives_at_the_start():
    assert dealt(*HANDS).lives == (3, 3, 3)
    assert dealt(*HANDS, lives=9).lives == (9, 9, 9)


def test_without_the_free_ride_a_player_is_out_with_the_last_life():
    game = play(idle(dealt(*HANDS, lives=1, free_ride=False), 1), "knock", "stand", "stand")
    assert game.lives == (None, 1, 1)


def test_a_failed_knock_may_cost_only_one():
    assert lives_lost(play(dealt(*HANDS, failed_knock=1), "knock", "stand", "stand")) == [1, 0, 0]


def test_a_knock_needs_the_minimum():
    assert play(dealt(*HANDS, knock_minimum=17), "knock").round.knocker == 0
    with pytest.raises(IllegalMove, match="18 or more"):
        play(dealt(*HANDS, knock_minimum=18), "knock")


def test_no_knock_until_every_player_has_had_a_turn():
    game = dealt(*HANDS, first_lap_knock=False)
    with pytest.raises(IllegalMove, match="everyone has had a turn"):
        play(idle(game, 2), "knock")
    assert play(idle(game, 3), "knock").round.knocker == 0


def test_the_first_lap_counts_only_players_still_in():
    game = dealt(*HANDS, first_lap_knock=False, lives=1)
    game = dealt_again(play(idle(game, 3), "knock", "stand", "stand"), None, *HANDS[1:])
    assert play(idle(game, 2), "knock").round.knocker == 2


def test_throw_back_lets_the_pile_card_go_straight_back():
    game = play(dealt(*HANDS, upcard="5S", throw_back=True), "pile 5S")
    assert (game.round.pile, game.to_play) == (("5S",), 1)


def test_the_turn_that_empties_the_stock_ends_the_round():
    game = play(idle(dealt(*HANDS, empty_stock="showdown"), FULL_STOCK - 1), "stock")
    assert game.round.showdown is None
    game = play(game, "discard AS")
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.EMPTY_STOCK, [1, 0, 0])


def test_a_31_made_on_the_last_card_of_the_stock_wins():
    game = dealt("9C 8C KD", "KH QH 2S", "KS QS 4D", empty_stock="showdown")
    game = play(idle(game, FULL_STOCK - 1), "stock 4D")
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.THIRTY_ONE, [1, 1, 0])


def test_a_knock_still_binds_when_the_stock_runs_out():
    game = dealt("KH QH 2S", "QD JD 4D", "9C 8C KD", empty_stock="showdown")
    game = idle(play(idle(game, FULL_STOCK - 1), "knock"), 1)
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.EMPTY_STOCK, [0, 0, 2])


def test_two_decks_are_104_cards():
    assert len(dealt(*HANDS, decks=2).round.stock) == FULL_STOCK + 52


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("lives", 0),
        ("lives", 10),
        ("lives", True),
        ("lives", "3"),
        ("lives", [3]),
        ("free_ride", 1),
        ("trips", 31),
        ("trips", False),
        ("trips", float("nan")),
        ("failed_knock", 3),
        ("knock_minimum", 31),
        ("knock_minimum", 20.5),
        ("first_lap_knock", None),
        ("throw_back", "yes"),
        ("empty_stock", "stop"),
        ("decks", 3),
        ("jokers", True),
    ],
)
def test_a_house_rule_that_does_not_exist_is_refused_by_name(key, value):
    with pytest.raises(Malformed, match=key):
        Rules.from_dict({key: value})


def test_only_what_differs_from_standard_is_written_down():
    assert Rules.from_dict({"lives": 3.0, "trips": 30.5}).to_dict() == {"trips": 30.5}
