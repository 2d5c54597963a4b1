"""What a player could count at the table, for explaining advice."""

from games.bots.expert.features import rivals
from games.engine import Card, Hand, Value, View, full_deck, hand_value
from games.engine.cards import without
from games.engine.rules import TURN_LIMIT
from games.engine.scoring import best_value


def next_to_play(view: View) -> int | None:
    """None if the turn would pass to the knocker."""
    assert view.seat is not None
    seats = len(view.lives)
    order = (seat % seats for seat in range(view.seat + 1, view.seat + seats))
    following = next(seat for seat in order if view.lives[seat] is not None)
    return None if following == view.knocker else following


def ends_unknocked(view: View) -> bool:
    """Whether the empty stock or the limit on turns ends the round after this turn."""
    stock_out = view.rules.empty_stock == "showdown" and not view.stock_size
    return stock_out or (view.knocker is None and len(view.turns) + 1 >= TURN_LIMIT)


def time_for_another_turn(view: View) -> bool:
    """Whether the turn comes round again if everyone draws and nobody knocks or makes 31."""
    draws = view.players_in - bool(view.draw)
    stock_lasts = view.rules.empty_stock != "showdown" or view.stock_size > draws
    return view.knocker is None and stock_lasts and len(view.turns) + view.players_in < TURN_LIMIT


def after_taking(view: View) -> Value:
    """The most that the hand can be worth once the pile's card is taken and a card thrown.

    That is the best three of the four, unless those need the same card to go straight back.
    """
    four = (*view.hand, view.pile[-1])
    throws = four if view.rules.throw_back else view.hand
    return max(hand_value(without(four, card), view.rules) for card in throws)


def next_players_pickup(view: View) -> Card | None:
    """The latest card that they took from the pile and have not thrown since."""
    seat = next_to_play(view)
    known = [] if seat is None else rivals(view)[seat].known
    return known[-1] if known else None


def unseen(view: View) -> list[Card]:
    cards = list(full_deck(view.rules.decks))
    known = (rival.known for seat, rival in enumerate(rivals(view)) if seat != view.seat)
    for card in (*view.hand, *view.pile, *(card for held in known for card in held)):
        cards.remove(card)
    return cards


def after_a_draw(view: View, hand: Hand) -> list[Value]:
    """The hand's best value with each unseen card, or each that will refill an empty stock."""
    rules, cards = view.rules, unseen(view) if view.stock_size else view.pile[:-1]
    return [best_value((*hand, card), rules) for card in cards]


def mean_after_a_draw(view: View, hand: Hand) -> float:
    values = after_a_draw(view, hand)
    return sum(values) / max(1, len(values))


def live_pair(view: View, hand: Hand) -> bool:
    """Whether an unseen card would make three of a kind, and that would be a gain."""
    ranks = [card[0] for card in hand]
    gains = view.rules.trips > hand_value(hand, view.rules)
    return gains and any(ranks.count(card[0]) == 2 for card in unseen(view))
