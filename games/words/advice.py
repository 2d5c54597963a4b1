"""Why one move was better than another. Every sentence states only facts of the position."""

from collections.abc import Sequence

from games.bots.expert.features import rivals
from games.engine import KNOCK, PILE, STAND, STOCK, Card, Hand, Value, View, full_deck, hand_value
from games.engine.cards import POINTS, SUIT_NAMES, card_name, without
from games.engine.scoring import THIRTY_ONE, best_three
from games.review.advice import Advice, Choice
from games.words.lists import points


def move_name(choice: Choice, view: View) -> str:
    """As its button names it."""
    if choice.action.card:
        return f"Discard the {card_name(choice.action.card)}"
    if choice.action == PILE:
        return f"Take the {card_name(view.pile[-1])}"
    return {STOCK: "Draw from the stock", KNOCK: "Knock", STAND: "Stand"}[choice.action]


def why(view: View, advice: Advice, played: Choice, names: Sequence[str]) -> str:
    """Sets the best choice against the one played, or against the next best if they are one."""
    best = advice.best
    other = played if played != best else advice.choices[min(1, len(advice.choices) - 1)]
    if best.value == THIRTY_ONE:
        return f"{move_name(best, view)} and you have 31, which wins the round at once."
    if best.action.card and other.action.card:
        return _discards(view, best, other, names)
    actions = {best.action, other.action}
    if KNOCK in actions:
        return _knock(view, advice)
    if PILE in actions:
        return _pile(view, advice.choice(PILE), against_standing=STAND in actions)
    better = _share(view, view.hand, hand_value(view.hand, view.rules))
    return f"A card drawn can be thrown again, and {better} would improve your hand."


def _knock(view: View, advice: Advice) -> str:
    value = hand_value(view.hand, view.rules)
    often = min(99, round(100 * (advice.knock_holds or 0)))
    holds = f"A knock on {points(value)} holds about {often}% of the time here"
    if advice.best.action == KNOCK:
        return f"{holds}, and playing on gives the others more turns to improve."
    if advice.best.action == PILE:
        return f"{holds}, while the {card_name(view.pile[-1])} makes {points(advice.best.value)}."
    return f"{holds}, while {_share(view, view.hand, value)} would improve your hand."


def _pile(view: View, taking: Choice, *, against_standing: bool) -> str:
    now = hand_value(view.hand, view.rules)
    card = f"The {card_name(view.pile[-1])}"
    if taking.value == now:
        effect = f"{card} leaves you on {points(now)}"
    else:
        effect = f"{card} takes you from {points(now)} to {points(taking.value)}"
    if against_standing:
        return f"{effect}."
    return f"{effect}; {_share(view, view.hand, taking.value)} would make more than that."


def _discards(view: View, best: Choice, other: Choice, names: Sequence[str]) -> str:
    thrown, kept = best.action.card or "", other.action.card or ""
    first, second = f"the {card_name(thrown)}", f"the {card_name(kept)}"
    if best.value > other.value:
        return (
            f"Throwing {first} keeps {points(best.value)}; "
            f"throwing {second} leaves {points(other.value)}."
        )
    following = _next_to_play(view)
    if following is not None and rivals(view)[following].suit == kept[1] != thrown[1]:
        return (
            f"{names[following]} plays next and has been taking {SUIT_NAMES[kept[1]]}, "
            f"so {second} is the more dangerous card to throw."
        )
    hopes = [_mean_after_a_draw(view, without(view.hand, card)) for card in (thrown, kept)]
    if view.knocker is None and hopes[0] >= hopes[1] + 0.15:
        return (
            f"Without {first} your hand averages {hopes[0]:.1f} after one more draw; "
            f"without {second}, {hopes[1]:.1f}."
        )
    if following is not None and POINTS[thrown] < POINTS[kept]:
        return f"{names[following]} plays next, and {first} offers fewer points than {second}."
    return f"Throwing {first} leaves {points(best.value)}, and {second} {points(other.value)}."


def _next_to_play(view: View) -> int | None:
    """None if this turn is the round's last."""
    assert view.seat is not None
    seats = len(view.lives)
    order = (seat % seats for seat in range(view.seat + 1, view.seat + seats))
    following = next(seat for seat in order if view.lives[seat] is not None)
    return None if following == view.knocker else following


def _unseen(view: View) -> list[Card]:
    cards = list(full_deck(view.rules.decks))
    known = (rival.known for seat, rival in enumerate(rivals(view)) if seat != view.seat)
    for card in (*view.hand, *view.pile, *(card for held in known for card in held)):
        cards.remove(card)
    return cards


def _after_a_draw(view: View, hand: Hand) -> list[Value]:
    rules = view.rules
    return [hand_value(best_three((*hand, card), rules), rules) for card in _unseen(view)]


def _share(view: View, hand: Hand, above: Value) -> str:
    values = _after_a_draw(view, hand)
    return f"{sum(value > above for value in values) or 'none'} of the {len(values)} unseen cards"


def _mean_after_a_draw(view: View, hand: Hand) -> float:
    values = _after_a_draw(view, hand)
    return sum(values) / max(1, len(values))
