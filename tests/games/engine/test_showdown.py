import pytest

from games.engine import Ending, Why
from tests.games.stacking import dealt, lives_lost, play


def knock_and_stand(*hands, **rules):
    return play(dealt(*hands, **rules), "knock", *["stand"] * (len(hands) - 1))


def test_the_lowest_hand_loses_a_life():
    game = knock_and_stand("KC QC 5C", "9H 8H 2S", "QD JD 4D")
    assert game.round.showdown.values == (25, 17, 24)
    assert (lives_lost(game), game.lives) == ([0, 1, 0], (3, 2, 3))


def test_knocker_alone_lowest_loses_two():
    game = knock_and_stand("9H 8H 2S", "KC QC 5C", "QD JD 4D")
    assert lives_lost(game) == [2, 0, 0]
    assert game.round.showdown.why == (Why.FAILED_KNOCK, None, None)


def test_knocker_tied_for_lowest_is_safe():
    assert lives_lost(knock_and_stand("9C 8C KD", "9H 8H 2S", "QD JD 4D")) == [0, 1, 0]


def test_when_all_tie_only_the_knocker_is_safe():
    assert lives_lost(knock_and_stand("KC QC 2D", "KH QH 2S", "KD QD 2C")) == [0, 1, 1]


def test_others_tied_for_lowest_each_lose_one():
    assert lives_lost(knock_and_stand("KC QC 5C", "9H 8H 2S", "9D 8D 2C")) == [0, 1, 1]


def test_31_ends_the_round_at_once_and_costs_everyone_else_a_life():
    game = play(dealt("AH KH 2S", "9C 8C KD", "QD JD TD", upcard="QH"), "pile 2S")
    assert lives_lost(game) == [0, 1, 1]
    assert game.round.showdown.why == (None, Why.THIRTY_ONE, Why.THIRTY_ONE)


def test_31_after_a_knock_costs_the_knocker_exactly_one():
    game = play(dealt("9C 8C KD", "AH KH 2S", "QD JD TD", stock="QH"), "knock", "stock 2S")
    assert (game.round.showdown.values, lives_lost(game)) == ((17, 31, 30), [1, 0, 1])


def test_31_on_the_very_last_turn_is_still_a_31():
    game = play(dealt("9C 8C KD", "AH KH 2S", stock="QH"), "knock", "stock 2S")
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.THIRTY_ONE, [1, 0])


def test_a_dealt_31_ends_the_round_before_any_turn():
    assert lives_lost(dealt("9C 8C KD", "QD JD TD", "AH KH QH")) == [1, 1, 0]


def test_every_holder_of_a_dealt_31_is_safe():
    assert lives_lost(dealt("AH KH QH", "AS KS QS", "TC 2C 3D")) == [0, 0, 1]


def test_if_all_are_dealt_31_nobody_loses():
    assert lives_lost(dealt("AH KH QH", "AS KS QS")) == [0, 0]


@pytest.mark.parametrize(("trips", "lost"), [(30, [0, 1]), (30.5, [0, 1]), (0, [2, 0])])
def test_three_of_a_kind_knocks_against_30(trips, lost):
    assert lives_lost(knock_and_stand("2S 2H 2D", "KC QC JC", trips=trips)) == lost


@pytest.mark.parametrize(("trips", "lost"), [(30, [0, 1]), (30.5, [2, 0])])
def test_30_knocks_against_three_of_a_kind(trips, lost):
    assert lives_lost(knock_and_stand("KC QC JC", "2S 2H 2D", trips=trips)) == lost


def test_with_two_decks_more_than_31_ties_with_31():
    assert lives_lost(dealt("AS AS KS", "AH KH QH", "TC 2C 3D", decks=2)) == [0, 0, 1]
