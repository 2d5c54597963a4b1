"""Training plays in arrays. Here the engine plays every move too, and the two must agree."""

from random import Random

import numpy as np
import pytest

from games.bots import expert, merits, steady
from games.bots.chances import chance, cost_of_a_life, lives_held
from games.bots.expert import network, training
from games.bots.expert.batch import players, tables
from games.bots.expert.learner import Learner
from games.bots.expert.options import Option, options_for
from games.bots.expert.practice import Decision, Practice
from games.engine import KNOCK, PILE, STAND, STOCK, Rules, deal, discard, new_game, play, view_for
from games.engine.cards import DECK

RULES = Rules(free_ride=False, empty_stock="showdown")
STARTS = {tables.STOCK: STOCK, tables.KNOCK: KNOCK, tables.STAND: STAND}


def shadowed(player, check, count=60):
    """Play a round at each table, calling `check(view, action, row)` before each engine move."""
    rng = np.random.default_rng(1)
    many = tables.Tables(training.random_lives(count, rng), rng)
    states = [
        deal(new_game(RULES, size, held[:size]), [DECK[card] for card in deck], size - 1)
        for size, held, deck in zip(many.size.tolist(), many.held.tolist(), many.deck, strict=True)
    ]
    while len(rows := np.flatnonzero(~many.over)):
        starts, throws = player(many, rows)
        for row, start, throw in zip(rows, starts, throws, strict=True):
            four = [DECK[card] for card in (*many.hand(row), many.next_card(row))]
            actions = [STARTS.get(start, PILE)]
            if start <= tables.STOCK:
                actions.append(discard(four[throw if start == tables.STOCK else start]))
            for action in actions:
                seat = states[row].to_play
                check(view_for(states[row], seat), action, row)
                states[row] = play(states[row], seat, action)
        many.play(rows, starts, throws)
    return many, states


def test_steady_plays_the_same_and_rounds_cost_the_same_lives():
    def check(view, action, row):
        assert steady.choose(view, Random()) == action

    many, states = shadowed(players.steady_turn, check, 300)
    rewards = training.rewards(many)
    for row, state in enumerate(states):
        before, after = state.start_lives, lives_held(state.lives, RULES)
        assert state.round.showdown
        assert after == tuple(many.held_after()[row, : len(after)])
        gain = (chance(after, 0) - chance(before, 0)) / cost_of_a_life(before, 0)
        assert rewards[row, 0] == pytest.approx(gain, abs=1e-5)


def test_the_network_chooses_as_expert_does(monkeypatch):
    monkeypatch.setattr(merits, "any_merit", lambda *_: True)  # which training does not ask for

    def check(view, action, row):
        # Two cards can be worth the same, and then rounding picks one.
        options = options_for(view)
        worths = sorted(zip(expert.weigh(options), options, strict=True), key=lambda pair: pair[0])
        best = {option.action: worth for worth, option in worths}
        assert best[action] == pytest.approx(best[expert.choose(view, Random())], abs=1e-5)

    shadowed(players.Network(network.trained()), check)


def test_what_is_learnt_from_is_what_expert_sees_even_after_odd_moves():
    pupil = players.Network(network.trained(), rng=np.random.default_rng(2), exploring=0.3)
    seen, taking = {}, {}

    def check(view, action, row):
        options = options_for(view)
        if action == PILE:
            taking[row] = options
            return
        if row in taking:
            option = next(each for each in taking.pop(row) if each.throw == action.card)
            afterwards = next(each for each in options if each.action == action)
            assert afterwards.features == option.features
        else:
            option = next(each for each in options if each.action == action)
        seen.setdefault(row, []).append((network.inputs_for([option])[0].tolist(), option.output))

    shadowed(pupil, check)
    logged = {}
    for each in pupil.log:
        for row, inputs, output in zip(each.rows, each.inputs, each.outputs, strict=True):
            logged.setdefault(row, []).append((inputs.tolist(), output))
    assert len(seen) > 50
    assert logged == seen


def test_a_round_of_practice_through_the_engine_still_teaches():
    practice, learner, decisions = Practice(Random(1)), Learner(1), 0
    while view := practice.next_view():
        option: Option = options_for(view)[-1 if view.draw else 1]
        practice.take(option, Decision(network.inputs_for([option])[0], option.output, 0, False))
        decisions += 1
    practice.teach(learner)
    assert learner.lessons >= decisions > 0
