from collections import Counter
from itertools import combinations, permutations

import pytest

from games.engine import Action, Malformed, Rules, full_deck, hand_value
from games.engine.cards import card_name
from games.engine.scoring import best_three, cards_that_count


def cards(text):
    return tuple(text.split())


@pytest.mark.parametrize(
    ("hand", "value"),
    [("AH KH 2S", 21), ("2C 3C KD", 10), ("AS AH AD", 30), ("KS QH JD", 10), ("AS TS JS", 31)],
)
def test_a_hand_is_worth_its_best_suit_in_any_order(hand, value):
    assert {hand_value(order, Rules()) for order in permutations(cards(hand))} == {value}


def test_the_values_of_all_22100_hands():
    rules = Rules()
    values = Counter(hand_value(hand, rules) for hand in combinations(full_deck(), 3))
    assert (values.total(), values[31], values[30]) == (22_100, 24, 84)
    assert sum(values.elements()) == 290_424


@pytest.mark.parametrize(("trips", "value"), [(30, 30), (30.5, 30.5), (0, 7)])
def test_three_of_a_kind_is_worth_what_the_house_says(trips, value):
    assert hand_value(cards("7S 7H 7D"), Rules(trips=trips)) == value


@pytest.mark.parametrize(("hand", "value"), [("AS AS KS", 31), ("AS AS 9S", 31), ("AS AS AH", 30)])
def test_with_two_decks_nothing_is_worth_more_than_31(hand, value):
    assert hand_value(cards(hand), Rules(decks=2)) == value


@pytest.mark.parametrize(
    ("hand", "counting"), [("AH 2S KH", "AH KH"), ("2C 3C KD", "KD"), ("4S 4H 4D", "4S 4H 4D")]
)
def test_the_cards_that_count_make_the_value(hand, counting):
    assert cards_that_count(cards(hand), Rules()) == cards(counting)


def test_the_best_three_of_four_cards():
    assert set(best_three(cards("AH 2S KH 3H"), Rules())) == {"AH", "KH", "3H"}


def test_cards_have_spoken_names():
    assert [card_name(card) for card in cards("7H TC")] == ["seven of hearts", "ten of clubs"]


@pytest.mark.parametrize("text", ["stock", "pile", "knock", "stand", "discard 7H"])
def test_an_action_reads_back_as_written(text):
    assert str(Action.parse(text)) == text


@pytest.mark.parametrize("text", ["", "fold", "discard", "discard 1H", "knock 7H"])
def test_other_text_is_not_an_action(text):
    with pytest.raises(Malformed):
        Action.parse(text)
