"""What a player could count at the table, for explaining advice."""

from games.bots.expert.features import rivals
from games.engine import Card, Hand, Value, View, full_deck, hand_value
from games.engine.scoring import best_three


def next_to_play(view: View) -> int | None:
    """None if this turn is the round's last."""
    assert view.seat is not None
    seats = len(view.lives)
    order = (seat % seats for seat in range(view.seat + 1, view.seat + seats))
    following = next(seat for seat in order if view.lives[seat] is not None)
    return None if following == view.knocker else following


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
    """The hand's best value with each unseen card."""
    rules = view.rules
    return [hand_value(best_three((*hand, card), rules), rules) for card in unseen(view)]


def mean_after_a_draw(view: View, hand: Hand) -> float:
    values = after_a_draw(view, hand)
    return sum(values) / max(1, len(values))


def live_pair(view: View, hand: Hand) -> bool:
    """Whether an unseen card would make three of a kind, and that would be a gain."""
    ranks = [card[0] for card in hand]
    gains = view.rules.trips > hand_value(hand, view.rules)
    return gains and any(ranks.count(card[0]) == 2 for card in unseen(view))
