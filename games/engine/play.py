"""One action: is it legal, and what follows."""

from collections.abc import Sequence

from games.engine.actions import KNOCK, PILE, STAND, STOCK, Action, Kind, discard
from games.engine.cards import Card, Hand, without
from games.engine.errors import IllegalMove, Malformed
from games.engine.rounds import round_in_play, show_hands
from games.engine.rules import TURN_LIMIT
from games.engine.scoring import THIRTY_ONE, hand_value
from games.engine.state import Draw, Ending, Round, State, Turn


def play(state: State, seat: int, action: Action, new_stock: Sequence[Card] = ()) -> State:
    """The state after the action. `new_stock` is `cards_to_restock`, shuffled, top first."""
    round_ = round_in_play(state)
    if seat != round_.to_play:
        raise IllegalMove("It is not your turn.")
    if objection := _objection(state, round_, action):
        raise IllegalMove(objection)
    if sorted(new_stock) != sorted(cards_to_restock(state, action)):
        raise Malformed("A new stock must be exactly the pile under its top card.")
    if action.kind in (Kind.STOCK, Kind.PILE):
        return state._replace(round=_draw(round_, action.kind, tuple(new_stock)))
    if round_.draw and action.card:
        return _end_turn(state, _discard(round_, round_.draw, action.card))
    turns = (*round_.turns, Turn(seat, action.kind, round_.pile[-1]))
    knocker = seat if action.kind is Kind.KNOCK else round_.knocker
    return _end_turn(state, round_._replace(turns=turns, knocker=knocker))


def legal_actions(state: State, seat: int | None) -> tuple[Action, ...]:
    round_ = state.round
    if round_ is None or seat is None or seat != state.to_play:
        return ()
    if round_.draw:
        options = tuple(discard(card) for card in dict.fromkeys(round_.hands[seat]))
    else:
        options = (STOCK, PILE, KNOCK, STAND)
    return tuple(action for action in options if not _objection(state, round_, action))


def cards_to_restock(state: State, action: Action) -> tuple[Card, ...]:
    """The cards that must be shuffled into a new stock for this action; usually none."""
    if state.round and not state.round.stock and action.kind is Kind.STOCK:
        return state.round.pile[:-1]
    return ()


def _objection(state: State, round_: Round, action: Action) -> str | None:
    """The rule that forbids this action to the seat on turn, if any does."""
    hand = round_.hands[round_.to_play]
    if action.kind is Kind.DISCARD:
        if not round_.draw:
            return "Draw a card before you discard."
        if action.card not in hand:
            return "You do not hold that card."
        just_taken = round_.draw.kind is Kind.PILE and action.card not in hand[:3]
        if just_taken and not state.rules.throw_back:
            return "The card you just took from the pile cannot go straight back."
        return None
    if round_.draw:
        return "You have drawn already: discard a card."
    if action.kind is Kind.STAND and round_.knocker is None:
        return "You can stand only on your last turn, after a knock."
    if action.kind is Kind.KNOCK:
        return _knock_objection(state, round_, hand)
    return None


def _knock_objection(state: State, round_: Round, hand: Hand) -> str | None:
    rules = state.rules
    if round_.knocker is not None:
        return "Someone has knocked already."
    if not rules.first_lap_knock and len(round_.turns) < len(state.seats_in):
        return "At this table nobody may knock until everyone has had a turn."
    if rules.knock_minimum and hand_value(hand, rules) < rules.knock_minimum:
        return f"At this table you need {rules.knock_minimum} or more to knock."
    return None


def _draw(round_: Round, kind: Kind, new_stock: tuple[Card, ...]) -> Round:
    stock, pile = (new_stock, round_.pile[-1:]) if new_stock else (round_.stock, round_.pile)
    draw = Draw(kind, pile[-1], restocked=bool(new_stock))
    if kind is Kind.STOCK:
        card, stock = stock[0], stock[1:]
    else:
        card, pile = pile[-1], pile[:-1]
    hands = _with_hand(round_, (*round_.hands[round_.to_play], card))
    return round_._replace(hands=hands, stock=stock, pile=pile, draw=draw)


def _discard(round_: Round, draw: Draw, card: Card) -> Round:
    turn = Turn(round_.to_play, draw.kind, draw.offered, card, draw.restocked)
    return round_._replace(
        hands=_with_hand(round_, without(round_.hands[round_.to_play], card)),
        pile=(*round_.pile, card),
        draw=None,
        turns=(*round_.turns, turn),
    )


def _with_hand(round_: Round, hand: Hand) -> tuple[Hand, ...]:
    seat = round_.to_play
    return (*round_.hands[:seat], hand, *round_.hands[seat + 1 :])


def _end_turn(state: State, round_: Round) -> State:
    following = state.left_of(round_.to_play)
    if ending := _ending(state, round_, following):
        return show_hands(state, round_, ending)
    return state._replace(round=round_._replace(to_play=following))


def _ending(state: State, round_: Round, following: int) -> Ending | None:
    if hand_value(round_.hands[round_.to_play], state.rules) == THIRTY_ONE:
        return Ending.THIRTY_ONE
    if following == round_.knocker:
        return Ending.KNOCK
    if not round_.stock and state.rules.empty_stock == "showdown":
        return Ending.EMPTY_STOCK
    if round_.knocker is None and len(round_.turns) >= TURN_LIMIT:
        return Ending.TURN_LIMIT
    return None
