"""A game as a series of steps, each with the deck, action or new stock that made it."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from games.engine import rounds
from games.engine.actions import Action
from games.engine.cards import Card, full_deck
from games.engine.play import cards_to_restock, play
from games.engine.state import State


class Step(NamedTuple):
    """One thing that happened, and the state it led to."""

    state: State
    deck: tuple[Card, ...] = ()  # set for a deal
    seat: int | None = None  # set, with the action, for a move
    action: Action | None = None
    new_stock: tuple[Card, ...] = ()


def deal_step(
    state: State, deck: Sequence[Card], dealer: int, resigned: Collection[int] = ()
) -> Step:
    return Step(rounds.deal(state, deck, dealer, resigned), deck=tuple(deck))


def move_step(state: State, seat: int, action: Action, new_stock: Sequence[Card] = ()) -> Step:
    after = play(state, seat, action, new_stock)
    return Step(after, seat=seat, action=action, new_stock=tuple(new_stock))


def shuffle_and_deal(state: State, rng: Random, resigned: Collection[int] = ()) -> Step:
    """The next deal, with the caller's generator doing the shuffling."""
    dealer = rounds.next_dealer(state)
    if dealer is None:
        dealer = rng.randrange(len(state.lives))
    return deal_step(state, _shuffled(full_deck(state.rules.decks), rng), dealer, resigned)


def shuffle_and_move(state: State, seat: int, action: Action, rng: Random) -> Step:
    """One move, with the caller's generator shuffling a new stock if the move needs one."""
    return move_step(state, seat, action, _shuffled(cards_to_restock(state, action), rng))


def _shuffled(cards: Sequence[Card], rng: Random) -> list[Card]:
    return rng.sample(cards, len(cards)) if cards else []
