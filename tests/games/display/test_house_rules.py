import pytest

from games.display.words.house_rules import in_words, rules_name
from games.display.words.lists import ordinal
from games.engine import Rules
from games.engine.rules import CHOICES


def test_the_standard_rules_in_words():
    assert in_words(Rules()) == [
        "3 lives each, then a free ride.",
        "Three of a kind is worth 30.",
        "Knock with the lowest hand and you lose two lives.",
    ]


@pytest.mark.parametrize("rule", CHOICES)
def test_every_choice_of_a_house_rule_reads_differently(rule):
    readings = {tuple(in_words(Rules(**{rule: choice}))) for choice in CHOICES[rule]}
    assert len(readings) == len(CHOICES[rule])


def test_rules_are_named_after_their_preset_if_they_have_one():
    names = [rules_name(rules) for rules in (Rules(), Rules(lives=1), Rules(throw_back=True))]
    assert names == ["Standard rules", "Quick rules", "House rules"]


def test_a_second_deck_does_not_change_the_name():
    assert rules_name(Rules(decks=2)) == "Standard rules"


def test_places_are_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12))) == "1st 2nd 3rd 4th 11th 12th"
