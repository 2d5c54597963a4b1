"""Why one move was better than another.

Every sentence states only facts of the position, and only those that favour the better move.
None says "you": anyone may be reading about any seat. What taking the pile's card makes is the
figure on its button; any other figure names the discard that leads to it.
"""

from collections.abc import Sequence

from games.bots import facts, merits
from games.display.words.lists import points
from games.engine import KNOCK, PILE, STAND, STOCK, Card, Hand, Value, View, hand_value
from games.engine.cards import POINTS, SUIT_NAMES, card_name, without
from games.engine.scoring import THIRTY_ONE
from games.review.advice import Advice, Choice
from games.review.judging import CLEAR_LOSS

LOW_CARD = 6  # points
LIKELY = 0.7  # of a knock to hold
UNLIKELY = 0.2  # below this the estimate runs low, so only a bound is given


def move_name(choice: Choice, view: View) -> str:
    """As its button names it."""
    if choice.action.card:
        return f"Discard {_the(choice.action.card)}"
    if choice.action == PILE:
        return f"Take {_the(view.pile[-1])}"
    return {STOCK: "Draw from the stock", KNOCK: "Knock", STAND: "Stand"}[choice.action]


def move_made(choice: Choice, view: View) -> str:
    """As the log tells it, in lower case."""
    if choice.action.card:
        return f"threw {_the(choice.action.card)}"
    if choice.action == PILE:
        return f"took {_the(view.pile[-1])}"
    return {STOCK: "drew from the stock", KNOCK: "knocked", STAND: "stood"}[choice.action]


def why(view: View, advice: Advice, played: Choice, names: Sequence[str]) -> str:
    """Sets the best choice against the one played, or against the next best if they are one."""
    best = advice.best
    other = played if played != best else advice.choices[min(1, len(advice.choices) - 1)]
    if best.value == THIRTY_ONE:
        card = best.action.card
        deed = f"Throwing {_the(card)} leaves" if card else f"Taking {_the(view.pile[-1])} makes"
        return f"{deed} 31, which wins the round at once."
    likely = (advice.knock_holds or 0) >= LIKELY
    if best.action == KNOCK and not facts.time_for_another_turn(view):
        return f"{_holds(view, advice)}."
    if best.action == KNOCK:
        waiting = "playing on gives the others more turns to improve"
        return f"{_holds(view, advice)}, {'and' if likely else 'but'} {waiting}."
    reason = _reason(view, best, other, names)
    if other.action == KNOCK and reason:
        return f"{_holds(view, advice)}, {'but' if likely else 'and'} {reason}."
    if other.action == KNOCK:
        rest = f" {_no_one_reason(view, best, other)}" if likely else ""
        return f"{_holds(view, advice)}.{rest}"
    return f"{reason[0].upper()}{reason[1:]}." if reason else _no_one_reason(view, best, other)


def can_explain(view: View, advice: Advice, other: Choice) -> bool:
    """Whether `why` has a fact of the position to set against this other move."""
    knocking = KNOCK in (advice.best.action, other.action)
    return knocking or bool(_reason(view, advice.best, other, [""] * len(view.lives)))


def _reason(view: View, best: Choice, other: Choice, names: Sequence[str]) -> str | None:
    if best.action.card:
        return _for_discarding(view, best, other, names)
    if best.action == PILE:
        return _for_taking(view, best, other, names)
    return _for_drawing(view, other)


def _holds(view: View, advice: Advice) -> str:
    holds = advice.knock_holds or 0
    often = "less than a quarter" if holds < UNLIKELY else f"about {min(holds, 0.99):.0%}"
    return f"A knock on {points(hand_value(view.hand, view.rules))} holds {often} of the time here"


def _doing(choice: Choice, view: View) -> str:
    if choice.action.card:
        return f"throwing {_the(choice.action.card)}"
    if choice.action == PILE:
        return f"taking {_the(view.pile[-1])}"
    return {STOCK: "drawing", KNOCK: "knocking", STAND: "standing"}[choice.action]


def _no_one_reason(view: View, best: Choice, other: Choice) -> str:
    if best.worth - other.worth < CLEAR_LOSS:
        return f"There is little to choose between {_doing(best, view)} and {_doing(other, view)}."
    return "No one card decides it: the advice rests on how such positions tend to end."


def _for_drawing(view: View, other: Choice) -> str | None:
    now = hand_value(view.hand, view.rules)
    if other.action == PILE:
        return _against_taking(view, now)
    outs, cards = _outs(view, now)
    if not outs:  # so a draw can only be a way of waiting
        waits = other.action == KNOCK and facts.time_for_another_turn(view)
        return "waiting may tempt someone else into a failed knock" if waits else None
    some = _would(view, outs, cards)
    if other.action == STAND:
        return f"drawing cannot lower the hand, and {some} improve it"
    winners, _ = _outs(view, THIRTY_ONE - 0.5)
    return f"{some} make 31" if winners == outs else f"{some} improve the hand"


def _against_taking(view: View, now: Value) -> str | None:
    taking, taken = f"taking {_the(view.pile[-1])}", facts.after_taking(view)
    outs, cards = _outs(view, max(now, taken))
    some = _would(view, outs, cards)
    if taken < now:
        drop = f"{taking} would drop the hand from {points(now)} to {points(taken)} at best"
        return f"{drop}; {some} improve it" if outs else drop
    if not outs:
        return None
    if taken == now:
        return f"{taking} would leave the hand on {points(now)}; {some} improve it"
    return f"{taking} makes {points(taken)}; {some} make more"


def _for_taking(view: View, best: Choice, other: Choice, names: Sequence[str]) -> str | None:
    assert best.throw is not None
    top, now, taken = view.pile[-1], hand_value(view.hand, view.rules), facts.after_taking(view)
    if taken > now:
        lift = f"taking {_the(top)} lifts the hand from {points(now)} to {points(taken)}"
        outs, cards = _outs(view, taken)
        if other.action != STOCK or outs > cards / 2:
            return lift
        return f"{lift}; {_would(view, f'only {outs}' if outs else 'none', cards)} do better"
    if best.throw == top:  # its twin from the second deck
        return None
    merit = _trips(view, without((*view.hand, top), best.throw), view.hand)
    if other.action == STOCK:  # which would bury the pile's card too
        merit = merit or _low_card(view, best.throw, names)
    else:
        merit = (
            merit or _wanted(view, best.throw, top, names) or _lower(view, best.throw, top, names)
        )
    price = f" drops to {points(best.value)} yet" if best.value < now else ""
    return merit and f"swapping {_the(best.throw)} for {_the(top)}{price} {merit}"


def _for_discarding(view: View, best: Choice, other: Choice, names: Sequence[str]) -> str | None:
    thrown, kept = best.action.card or "", other.action.card or ""
    first, second, left = _the(thrown), _the(kept), points(best.value)
    if best.value > other.value:
        return f"throwing {first} keeps {left}; throwing {second} leaves {points(other.value)}"
    hand, instead = without(view.hand, thrown), without(view.hand, kept)
    if merit := (
        _wanted(view, thrown, kept, names)
        or _trips(view, hand, instead)
        or _prospects(view, hand, instead)
        or _lower(view, thrown, kept, names)
    ):
        price = f" drops to {left} yet" if best.value < other.value else ""
        return f"throwing {first}, not {second},{price} {merit}"
    if best.value == other.value and best.worth - other.worth < CLEAR_LOSS:
        return f"throwing {first} or {second} leaves {left} either way"
    return None


# What can speak for a move that gains no points. Each is None where it does not apply.


def _trips(view: View, hand: Hand, instead: Hand) -> str | None:
    if merits.plays_for_trips(view, hand, instead):
        return f"plays for three of a kind, worth {points(view.rules.trips)}"
    return None


def _prospects(view: View, hand: Hand, instead: Hand) -> str | None:
    if not merits.draws_better(view, hand, instead):
        return None
    hope, less = (facts.mean_after_a_draw(view, each) for each in (hand, instead))
    return f"does better on the next draw: {hope:.1f} points on average, against {less:.1f}"


def _wanted(view: View, thrown: Card, kept: Card, names: Sequence[str]) -> str | None:
    seat, taken = merits.offered_to(view), facts.next_players_pickup(view)
    if seat is not None and taken and merits.withholds(view, thrown, kept):
        return f"keeps {SUIT_NAMES[kept[1]]} from {names[seat]}, who took {_the(taken)}"
    return None


def _lower(view: View, thrown: Card, kept: Card, names: Sequence[str]) -> str | None:
    seat = merits.offered_to(view)
    if seat is not None and merits.offers_less(view, thrown, kept):
        return f"offers {names[seat]} a lower card"
    return None


def _low_card(view: View, thrown: Card, names: Sequence[str]) -> str | None:
    seat, taken = merits.offered_to(view), facts.next_players_pickup(view)
    if seat is not None and POINTS[thrown] <= LOW_CARD and not (taken and taken[1] == thrown[1]):
        return f"offers {names[seat]} only a low card"
    return None


def _would(view: View, some: int | str, cards: int) -> str:
    which = "unseen cards" if view.stock_size else "cards to be reshuffled"
    return f"{some} of the {cards} {which} would"


def _outs(view: View, above: Value) -> tuple[int, int]:
    """How many of the cards that may be drawn would make more than this, and of how many."""
    values = facts.after_a_draw(view, view.hand)
    return sum(value > above for value in values), len(values)


def _the(card: Card) -> str:
    return f"the {card_name(card)}"
