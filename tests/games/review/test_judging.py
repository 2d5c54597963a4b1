from random import Random

import pytest

from games.bots import novice
from games.bots.selfplay import play_out
from games.engine import KNOCK, PILE, STAND, STOCK, Rules, discard, new_game, view_for
from games.review.advice import advise, advise_each, approximate
from games.review.judging import Judgement, Mark, judge
from games.review.summary import accuracy, chances_by_round, costliest, luck
from tests.games.positions import positions


def judged(action, hand, top="2D"):
    """On the first turn of a two-seat game; a hand of four has just drawn."""
    state = positions(2, 1)[0]
    view = view_for(state, state.to_play)._replace(hand=tuple(hand.split()), pile=(top,))
    if len(view.hand) == 4:
        drew = next(state for state in positions(2, 50) if state.round.draw).round.draw
        view = view._replace(draw=drew, legal=tuple(map(discard, view.hand)))
    advice = advise(view)
    return Judgement(view, 1, advice, advice.choice(action))


def test_taking_a_31_is_best_and_costs_nothing():
    taken = judged(PILE, "KS QS 2H", top="AS")
    assert (taken.mark, taken.cost, taken.marked) == (Mark.BEST, 0, False)


@pytest.mark.parametrize(
    "position",
    [
        (STOCK, "KS QS 2H", "AS"),
        (KNOCK, "KS QS JS", "AS"),
        (STOCK, "KS QS JS", "AS"),
        (discard("AS"), "KS QS JS AS"),
        (discard("AS"), "KS QS 2H AS"),
    ],
    ids=str,
)
def test_passing_up_31_is_a_blunder_however_good_the_hand(position):
    assert judged(*position).mark is Mark.BLUNDER
    assert judged(*position).cost > 0


def test_knocking_on_4_is_a_mistake_or_worse():
    assert judged(KNOCK, "2C 3D 4H").mark in (Mark.MISTAKE, Mark.BLUNDER)


def test_after_a_knock_the_advice_never_gives_up_points_or_stands():
    views = [view_for(s, s.to_play) for s in positions(3, 300) if s.round.knocker is not None]
    assert views
    for advice in map(advise, views):
        most = max(choice.value for choice in advice.choices)
        assert advice.best.action != STAND
        assert advice.best.action == STOCK or advice.best.value == most


def test_the_rounds_last_discard_is_judged_by_its_value_alone():
    state = next(s for s in positions(2, 300) if s.round.knocker is not None and s.round.draw)
    hand = ("KS", "QS", "2H", "AC")
    view = view_for(state, state.to_play)._replace(hand=hand, legal=tuple(map(discard, hand)))
    advice = advise(view)
    assert advice.choice(discard("2H")).worth == advice.choice(discard("AC")).worth


def test_advice_is_approximate_wherever_it_has_not_been_checked():
    assert not any(approximate(new_game(Rules(), seats)) for seats in range(2, 7))
    assert approximate(new_game(Rules(), 7))
    assert approximate(new_game(Rules(trips=0), 2))
    assert approximate(new_game(Rules(), 2, (3, 4)))


def test_a_choice_between_two_useless_cards_is_not_marked():
    assert not any(judged(discard(card), "KS QS 2H 2C").marked for card in ("2H", "2C"))


def test_accuracy_is_full_for_best_play_and_falls_with_each_loss():
    best, bad = judged(PILE, "KS QS 2H", top="AS"), judged(KNOCK, "2C 3D 4H")
    assert accuracy([]) is None
    assert 100 == accuracy([best]) > accuracy([best, bad]) > accuracy([bad]) >= 0
    assert costliest([best, bad]) == [bad]


def test_luck_less_the_cost_of_decisions_is_the_result():
    steps = list(play_out(new_game(Rules(), 2), [novice.choose] * 2, Random(1)))
    mine, by_round = list(judge(steps, {0})), chances_by_round(steps)
    won = steps[-1].state.places[0] == 1
    assert len(mine) == sum(step.seat == 0 and bool(step.action) for step in steps)
    assert luck(by_round, 0, mine) - sum(each.cost for each in mine) == pytest.approx(won - 0.5)
    assert [sum(chances) for chances in by_round] == pytest.approx([1] * len(by_round))


def test_advice_is_the_same_for_a_decision_alone_or_among_others():
    views = [view_for(state, state.to_play) for state in positions(4, 300)]
    for view, among_others in zip(views, advise_each(views), strict=True):
        alone = advise(view).choices
        assert [each[:3] for each in among_others.choices] == [each[:3] for each in alone]
        worths = [each.worth for each in among_others.choices]
        assert worths == pytest.approx([each.worth for each in alone], abs=1e-4)
