"""How games and rounds begin and end."""

from collections.abc import Collection, Sequence

from games.engine.cards import Card, Hand, full_deck
from games.engine.errors import IllegalMove, Malformed
from games.engine.rules import MAX_SEATS, MAX_SEATS_ONE_DECK, MIN_SEATS, Rules
from games.engine.scoring import THIRTY_ONE, hand_value, lose, losers, put_out, rank_by_lives
from games.engine.state import Ending, Round, Showdown, State

MAX_START_LIVES = 20


def new_game(rules: Rules, seats: int, start_lives: Sequence[int] | None = None) -> State:
    if not MIN_SEATS <= seats <= rules.max_seats:
        raise Malformed(
            f"A game seats {MIN_SEATS} to {MAX_SEATS_ONE_DECK} with one deck, "
            f"and up to {MAX_SEATS} with two."
        )
    lives = (rules.lives,) * seats if start_lives is None else tuple(start_lives)
    if len(lives) != seats or not all(type(n) is int and 1 <= n <= MAX_START_LIVES for n in lives):
        raise Malformed(f"Each seat starts with 1 to {MAX_START_LIVES} lives.")
    return State(rules, lives, lives, (None,) * seats)


def next_dealer(state: State) -> int | None:
    """None for the first round, which anyone may deal."""
    return state.left_of(state.round.dealer) if state.round else None


def deal(state: State, deck: Sequence[Card], dealer: int, resigned: Collection[int] = ()) -> State:
    """Start a round from a shuffled deck, top first. `resigned` gave up before seeing it."""
    _check_deal(state, deck, dealer)
    count = len(state.seats_in)
    hands: list[Hand] = [()] * len(state.lives)
    seat = dealer
    for position in range(count):
        seat = state.left_of(seat)
        hands[seat] = tuple(deck[position : 3 * count : count])
    round_ = Round(
        number=state.round.number + 1 if state.round else 1,
        dealer=dealer,
        hands=tuple(hands),
        stock=tuple(deck[3 * count + 1 :]),
        pile=(deck[3 * count],),
        to_play=state.left_of(dealer),
    )
    state = state._replace(round=round_)
    for seat in resigned:
        state = resign(state, seat)
    dealt_31 = any(hand and hand_value(hand, state.rules) == THIRTY_ONE for hand in hands)
    if dealt_31 and not state.over:
        return show_hands(state, round_in_play(state), Ending.THIRTY_ONE)
    return state


def _check_deal(state: State, deck: Sequence[Card], dealer: int) -> None:
    if state.over:
        raise IllegalMove("The game is over.")
    if state.to_play is not None:
        raise IllegalMove("The round before is not finished.")
    due = next_dealer(state)
    if due is not None and dealer != due:
        raise IllegalMove(f"The dealer must be seat {due}, the next seat still in.")
    if dealer not in state.seats_in:
        raise IllegalMove("The dealer must be one of the seats.")
    whole = full_deck(state.rules.decks)
    if sorted(deck) != sorted(whole):
        times = "once" if state.rules.decks == 1 else "twice"
        raise Malformed(f"The deck must be {len(whole)} cards, each card {times}.")


def round_in_play(state: State) -> Round:
    if state.over:
        raise IllegalMove("The game is over.")
    if state.round is None:
        raise IllegalMove("The cards have not been dealt.")
    if state.round.showdown:
        raise IllegalMove("The round is over.")
    return state.round


def show_hands(state: State, round_: Round, ending: Ending) -> State:
    """End the round: take the lives, and put out whoever has none or has resigned."""
    values = tuple(hand_value(hand, state.rules) if hand else None for hand in round_.hands)
    why = losers(values, round_.knocker)
    losses = {seat: lose(state.lives[seat] or 0, why[seat], state.rules) for seat in why}
    staying = [seat for seat in state.seats_in if seat not in round_.resigned]
    beaten = [seat for seat in staying if seat in losses and losses[seat][1] is None]
    spared = beaten == staying
    if spared:
        losses = {seat: loss for seat, loss in losses.items() if seat not in staying}
        beaten = []
    seats = range(len(values))
    showdown = Showdown(
        ending,
        values,
        lost=tuple(losses[seat][0] if seat in losses else 0 for seat in seats),
        why=tuple(why[seat] if seat in losses else None for seat in seats),
        spared=spared,
    )
    lives = tuple(losses[seat][1] if seat in losses else state.lives[seat] for seat in seats)
    state = state._replace(lives=lives, round=round_._replace(showdown=showdown))
    return _put_out(_put_out(state, round_.resigned), beaten)


def resign(state: State, seat: int) -> State:
    """The seat is out when this round ends, or now if that leaves one player."""
    round_ = round_in_play(state)
    if seat not in state.seats_in:
        raise IllegalMove("Only a player who is still in can resign.")
    resigned = tuple(sorted({*round_.resigned, seat}))
    state = state._replace(round=round_._replace(resigned=resigned))
    return _put_out(state, resigned) if len(state.seats_in) - len(resigned) == 1 else state


def stop(state: State) -> State:
    """Call time: an unfinished round is void, and those still in rank by lives."""
    if state.over:
        raise IllegalMove("The game is over.")
    if state.round and not state.round.showdown:
        state = _put_out(state, state.round.resigned)
    return state._replace(places=rank_by_lives(state.places, state.lives), stopped=True)


def _put_out(state: State, seats: Collection[int]) -> State:
    if not seats:
        return state
    lives = tuple(None if seat in seats else left for seat, left in enumerate(state.lives))
    return state._replace(lives=lives, places=put_out(state.places, seats))
