from random import Random

import pytest

from games.bots import BOTS, expert
from games.bots.selfplay import play_out
from games.display.words.advice import can_explain
from games.engine import Ending, Rules, new_game, view_for
from games.review.advice import advise
from games.review.judging import judge
from tests.games.commands.test_simulate import simulate
from tests.games.positions import ALL_AT_ONCE, HOUSE_RULES, positions

TABLES = [
    *((rules, 2 + at % 8) for at, rules in enumerate(HOUSE_RULES)),
    *((ALL_AT_ONCE, seats) for seats in (2, 10, 11, 12)),
    ({}, 2),
    ({}, 9),
]


def scrambled(state, rng):
    round_, me = state.round, state.to_play
    hidden = [card for at, hand in enumerate(round_.hands) if at != me for card in hand]
    hidden += round_.stock
    rng.shuffle(hidden)
    hands = tuple(
        hand if at == me else tuple(hidden.pop() for _ in hand)
        for at, hand in enumerate(round_.hands)
    )
    return state._replace(round=round_._replace(hands=hands, stock=tuple(hidden)))


def test_hidden_cards_change_neither_experts_choice_nor_the_advice():
    rng = Random(1)
    for state in positions(4, 100):
        other = scrambled(state, rng)
        assert other != state
        real, imagined = (view_for(each, state.to_play) for each in (state, other))
        assert expert.choose(real, rng) == expert.choose(imagined, rng)
        assert advise(real) == advise(imagined)


def test_expert_gives_up_points_only_for_a_reason_that_the_review_can_state():
    sacrifices = 0
    for seats in (2, 3, 4) * 4:
        steps = play_out(new_game(Rules(), seats), [expert.choose] * seats, Random(sacrifices))
        for each in judge(steps, [0]):
            best, view = each.advice.best, each.view
            for other in each.advice.choices if view.draw else ():
                if other.value > best.value:
                    sacrifices += 1
                    assert each.played == best
                    assert can_explain(view, each.advice, other)
    assert sacrifices > 20


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(("rules", "seats"), TABLES, ids=str)
def test_a_table_of_one_level_plays_legally_and_no_round_stalls(level, rules, seats):
    """The engine raises at an illegal move."""
    game = new_game(Rules(**{"lives": 1, **rules}), seats)
    steps = list(play_out(game, [BOTS[level].choose] * seats, Random(seats)))
    endings = {step.state.round.showdown.ending for step in steps if step.state.round.showdown}
    assert steps[-1].state.over
    assert Ending.TURN_LIMIT not in endings


def share_won_against_steady(level, games):
    rng, choosers = Random(31), [BOTS[level].choose, BOTS["steady"].choose]
    ends = (list(play_out(new_game(Rules(), 2), choosers, rng))[-1] for _ in range(games))
    return sum(end.state.places[0] == 1 for end in ends) / games


@pytest.mark.slow
def test_expert_clearly_beats_steady():
    assert share_won_against_steady("expert", 120) > 0.56


def test_novice_clearly_loses_to_steady_but_not_always():
    assert 0.1 < share_won_against_steady("novice", 120) < 0.42


def test_simulate_takes_every_level_and_repeats_exactly():
    options = "--bots=novice,steady,expert", "--games=3", "--records"
    records, _ = simulate(*options)
    assert len(records) == 3
    assert simulate(*options)[0] == records
