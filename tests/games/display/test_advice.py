"""Every number and card in the advice, set against an independent reckoning of the position."""

import re
from itertools import count, islice
from random import Random

import pytest

from games.bots import expert, novice
from games.bots.selfplay import play_out
from games.display.words.advice import why
from games.engine import KNOCK, PILE, STOCK, Rules, discard, new_game, view_for
from games.review.advice import Advice, Choice, advise
from tests.games.positions import ALL_AT_ONCE, HOUSE_RULES, positions
from tests.games.reckoning import Facts, is_true

NAMES = [f"P{seat}" for seat in range(12)]
TABLES = [
    (2, {}),
    (4, {}),
    (3, {"trips": 30.5, "throw_back": True}),
    (9, {"knock_minimum": 30}),
    (6, {"empty_stock": "showdown"}),
    (2, {"decks": 2}),
    (12, ALL_AT_ONCE),
]


def dawdler(view, rng):
    """Mostly throws what it drew, so that a table of them runs the stock out."""
    if rng.random() < 0.1:
        return rng.choice([action for action in view.legal if action != KNOCK])
    drawn = discard(view.hand[-1])
    return STOCK if STOCK in view.legal else drawn if drawn in view.legal else view.legal[0]


def views(seats, rules, seed):
    """Without end: a stretch of each game, played well, badly and slowly in turn."""
    for game in count():
        choosers = [(novice.choose, expert.choose, dawdler)[game % 3]] * seats
        steps = play_out(new_game(Rules(**rules), seats), choosers, Random(f"{seed} {game}"))
        states = (step.state for step in steps if step.state.to_play is not None)
        yield from (view_for(state, state.to_play) for state in islice(states, 100))


def check(some_views):
    for view in some_views:
        advice, facts = advise(view), Facts(view)
        assert {choice.action for choice in advice.choices} == set(view.legal)
        for played in advice.choices:
            sentence = why(view, advice, played, NAMES)
            assert is_true(sentence, facts, advice.best.action), (sentence, view.hand)
            assert not re.search(r"\byour?\b", sentence, re.IGNORECASE)
            if played.action == PILE:
                assert played.value == facts.best((*facts.less(played.throw), view.pile[-1]))


@pytest.mark.parametrize(("seats", "rules"), TABLES, ids=str)
def test_every_sentence_is_true_of_its_position(seats, rules):
    check(islice(views(seats, rules, seed=1), 300))


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "rules"), TABLES + [(3, each) for each in HOUSE_RULES], ids=str)
def test_every_sentence_is_true_of_many_more(seats, rules):
    check(islice(views(seats, rules, seed=2), 1200))


def about_the_pile(hand, top, best, **rules):
    """Why `best`, of taking and drawing, is the better. The worst discard goes with taking."""
    state = positions(2, 1, **rules)[0]
    view = view_for(state, state.to_play)._replace(hand=tuple(hand.split()), pile=(top,))
    take, draw = Choice(PILE, view.hand[0], 0, 0, 0.5), Choice(STOCK, None, 0, 0, 0.5)
    choices = [take, draw] if best == PILE else [draw, take]
    return why(view, Advice(choices, 0.1), choices[1], NAMES)


def test_taking_the_pile_is_worth_what_its_button_says():
    assert about_the_pile("4D TS AD", "JD", PILE) == (
        "Taking the jack of diamonds lifts the hand from 15 to 25; "
        "none of the 48 unseen cards would do better."
    )
    assert about_the_pile("QD KH 7D", "2D", STOCK) == (
        "Taking the two of diamonds makes 19; 14 of the 48 unseen cards would make more."
    )


def test_taking_the_pile_drops_the_hand_only_if_the_card_must_be_kept():
    assert "drop the hand from 20 to 17 at best" in about_the_pile("QD 3D 7D", "2C", STOCK)
    assert "leave the hand on 20" in about_the_pile("QD 3D 7D", "2C", STOCK, throw_back=True)


def test_taking_the_pile_at_a_loss_of_points_says_what_it_is_for():
    state = positions(2, 1)[0]
    view = view_for(state, state.to_play)._replace(hand=("7D", "3D", "KD"), pile=("7H",))
    take, knock = Choice(PILE, "3D", 17, 0.2, 0.55), Choice(KNOCK, None, 20, 0, 0.5)
    assert why(view, Advice([take, knock], 0.6), knock, NAMES) == (
        "A knock on 20 holds about 60% of the time here, and swapping the three of diamonds for "
        "the seven of hearts drops to 17 yet plays for three of a kind, worth 30."
    )


def test_drawing_to_a_hand_that_cannot_improve_is_called_waiting():
    state = positions(2, 1)[0]
    view = view_for(state, state.to_play)._replace(hand=("KC", "KH", "KD"), pile=("5S",))
    draw, knock = Choice(STOCK, None, 30, 1.1, 0.7), Choice(KNOCK, None, 30, 1, 0.68)
    sentence = why(view, Advice([draw, knock], 1), knock, NAMES)
    assert "but waiting may" in sentence
    assert is_true(sentence, Facts(view), STOCK)


@pytest.mark.parametrize(
    ("holds", "said"), [(0.03, "less than a quarter"), (0.2, "about 20%"), (1, "about 99%")]
)
def test_a_knocks_chance_is_given_no_more_exactly_than_it_is_known(holds, said):
    state = positions(2, 1)[0]
    draw, knock = Choice(STOCK, None, 10, 0, 0.5), Choice(KNOCK, None, 10, -1, 0.3)
    sentence = why(view_for(state, state.to_play), Advice([draw, knock], holds), knock, NAMES)
    assert f"holds {said} of the time" in sentence
