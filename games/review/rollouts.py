"""A second opinion on a decision that owes nothing to the network.

The opponents are Steady, so the hands they could hold are exactly those with which Steady would
have played as they did. Such hands are dealt, and Steady plays the round out for everyone.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from games.bots import steady
from games.bots.chances import chance, lives_held
from games.engine import PILE, Action, Card, Hand, Kind, State, View, discard, view_for
from games.engine.cards import without
from games.engine.steps import Step, shuffle_and_move

HANDS_WANTED = 40
MOST_TRIES = 12_000

Decisions = list[tuple[View, Action]]


def second_opinion(
    round_so_far: Sequence[Step], moves: Sequence[Sequence[Action]], rollouts: int, rng: Random
) -> list[float] | None:
    """The mean chance of winning after each list of moves; None if no hands could be found."""
    state = round_so_far[-1].state
    assert state.round is not None
    assert state.to_play is not None
    me, round_ = state.to_play, state.round
    others = [seat for seat in state.seats_in if seat != me]
    hidden = sorted([*round_.stock, *(card for seat in others for card in round_.hands[seat])])
    pools = {seat: _possible_hands(_decisions(round_so_far, seat), hidden, rng) for seat in others}
    if not all(pools.values()):
        return None
    totals, done = [0.0] * len(moves), 0
    for _ in range(rollouts * 20):
        dealt = {seat: rng.choice(pool) for seat, pool in pools.items()}
        held = {card for hand in dealt.values() for card in hand}
        if len(held) < 3 * len(others):
            continue
        stock = [card for card in hidden if card not in held]
        rng.shuffle(stock)
        hands = tuple(dealt.get(seat, hand) for seat, hand in enumerate(round_.hands))
        world = state._replace(round=round_._replace(hands=hands, stock=tuple(stock)))
        for at, actions in enumerate(moves):
            totals[at] += _play_out(world, me, actions, rng)
        done += 1
        if done == rollouts:
            break
    return [total / done for total in totals] if done else None


def _decisions(steps: Sequence[Step], seat: int) -> Decisions:
    """With the hand blanked, so that nothing below can peek at it."""
    return [
        (view_for(before.state, seat)._replace(hand=()), step.action)
        for before, step in pairwise(steps)
        if step.seat == seat and step.action
    ]


def _possible_hands(decisions: Decisions, hidden: list[Card], rng: Random) -> list[Hand]:
    known: list[Card] = []
    for view, action in decisions:
        if action == PILE:
            known.append(view.pile[-1])
        elif action.card in known:
            known.remove(action.card)
    free = [card for card in hidden if card not in known]
    hands: list[Hand] = []
    for _ in range(MOST_TRIES if decisions else HANDS_WANTED * 5):
        hand = (*known, *rng.sample(free, 3 - len(known)))
        if _would_have_played(hand, decisions, rng):
            hands.append(hand)
            if decisions and len(hands) == HANDS_WANTED:
                break
    return hands


def _would_have_played(hand: Hand, decisions: Decisions, rng: Random) -> bool:
    """Undo the turns from the last, guessing which card each draw from the stock brought."""
    for view, action in reversed(decisions):
        if view.draw and action.card:
            four = (*hand, action.card)
            from_pile = view.draw.kind is Kind.PILE
            drawn = view.draw.offered if from_pile else rng.choice(four)
            if drawn not in four:
                return False
            hand = without(four, drawn)
            legal = tuple(map(discard, hand if from_pile else four))
            seen = view._replace(hand=(*hand, drawn), legal=legal)
        else:
            seen = view._replace(hand=hand)
        if steady.choose(seen, rng) != action:
            return False
    return True


def _play_out(state: State, me: int, actions: Sequence[Action], rng: Random) -> float:
    for action in actions:
        state = shuffle_and_move(state, me, action, rng).state
    while (seat := state.to_play) is not None:
        state = shuffle_and_move(state, seat, steady.choose(view_for(state, seat), rng), rng).state
    return chance(lives_held(state.lives, state.rules), me)
