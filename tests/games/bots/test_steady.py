from itertools import combinations
from random import Random
from statistics import mean

import pytest

from games.bots.steady import choose
from games.engine import KNOCK, PILE, STOCK, Kind, Rules, Turn, discard, full_deck, hand_value
from games.engine.view import view_for
from tests.games.stacking import dealt, idle, play

OTHER = "2D 3H 4S"
HAND_WORTH = {
    16: "TC 6C 2H",
    17: "TC 7C 2H",
    21: "TC AC 2H",
    **{20 + pips: f"TC JC {pips}C" for pips in range(2, 8)},
}


def choice(game):
    return choose(view_for(game, game.to_play), Random(0))


def knocks(value, players, own_turn, out=0):
    lap = tuple(Turn(seat, Kind.STOCK, "2S", "2S") for seat in range(players))
    view = view_for(dealt(HAND_WORTH[value], OTHER), 0)
    view = view._replace(lives=(3,) * players + (None,) * out, turns=lap * (own_turn - 1))
    return choose(view, Random(0)) == KNOCK


@pytest.mark.parametrize(
    ("players", "thresholds"),
    [
        (2, [22, 23, 25, 26, 26, 27, 27]),
        (3, [22, 22, 23, 25, 26, 27, 27]),
        (4, [22, 22, 22, 25, 27, 27, 27]),
        (5, [17, 22, 23, 24, 25, 26, 26]),
        (9, [17, 22, 23, 24, 25, 26, 26]),
    ],
)
def test_it_knocks_when_the_hand_reaches_the_threshold(players, thresholds):
    for own_turn, threshold in enumerate(thresholds, 1):
        assert knocks(threshold, players, own_turn)
        assert not knocks(threshold - 1, players, own_turn)


def test_seats_that_are_out_do_not_count_as_players():
    assert not knocks(17, players=4, own_turn=1, out=1)


def test_from_its_own_15th_turn_it_knocks_with_anything():
    game = dealt(OTHER, HAND_WORTH[16])
    assert choice(idle(game, 2 * 13)) != KNOCK
    assert choice(idle(game, 2 * 14)) == KNOCK


@pytest.mark.parametrize("rules", [{"first_lap_knock": False}, {"knock_minimum": 28}])
def test_it_knocks_only_when_that_is_legal(rules):
    assert choice(dealt(HAND_WORTH[27], OTHER, upcard="2S", **rules)) == STOCK


def test_it_never_stands():
    assert choice(play(dealt(OTHER, "KC QC JC", upcard="2S"), "knock")) == STOCK


def test_it_takes_the_pile_only_when_that_beats_the_average_draw():
    assert choice(dealt("AC 2H 3S", "KD QD 4S", upcard="4C")) == PILE
    assert choice(dealt("AC 2H 3S", "KD QD 4S", upcard="9S")) == STOCK


def test_it_draws_from_the_stock_when_the_pile_only_equals_the_average():
    assert choice(dealt("KC QC JC", OTHER, upcard="TC", first_lap_knock=False)) == STOCK
    assert choice(dealt("5C 5H 5S", OTHER, upcard="5D", first_lap_knock=False)) == STOCK


@pytest.mark.parametrize("house", [{}, {"decks": 2}, {"trips": 0}, {"trips": 30.5}])
def test_the_average_is_over_every_card_not_in_hand(house):
    rules, rng = Rules(first_lap_knock=False, **house), Random(1)
    view = view_for(dealt(HAND_WORTH[16], OTHER, first_lap_knock=False, **house), 0)
    for _ in range(40):
        deck = rng.sample(full_deck(rules.decks), 52 * rules.decks)
        hand, unseen = tuple(deck[:3]), deck[3:]
        best = [max(hand_value(h, rules) for h in combinations((*hand, c), 3)) for c in unseen]
        average = mean(best)
        for card, value in zip(unseen, best, strict=True):
            action = choose(view._replace(hand=hand, pile=(card,)), rng)
            assert action == (PILE if value > average else STOCK)


@pytest.mark.parametrize(
    ("hand", "drawn", "thrown"),
    [
        pytest.param("2C 3C AH", "9C", "AH", id="leaves the highest value"),
        pytest.param("7C 7H AH", "7S", "AH", id="keeps three of a kind"),
        pytest.param("KC QC 9H", "3S", "3S", id="then the lowest rank"),
        pytest.param("KC QC AH", "KS", "KS", id="aces are high"),
        pytest.param("KC QC JC", "TC", "TC", id="ten is below jack"),
        pytest.param("KC QC 5S", "5D", "5D", id="then the first suit"),
        pytest.param("KS QS 5C", "5H", "5C", id="clubs first"),
    ],
)
def test_the_discard(hand, drawn, thrown):
    assert choice(play(dealt(hand, OTHER, stock=drawn), "stock")) == discard(thrown)


@pytest.mark.parametrize(("throw_back", "thrown"), [(False, "5C"), (True, "2S")])
def test_standing_in_mid_turn_it_makes_a_legal_discard(throw_back, thrown):
    game = play(dealt("KC QC 5C", OTHER, upcard="2S", throw_back=throw_back), "pile")
    assert choice(game) == discard(thrown)
