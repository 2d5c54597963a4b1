"""The game record: play one through the rules, fill in its outcomes, or write one."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from games.engine.actions import Action
from games.engine.cards import Card, parse_cards
from games.engine.errors import EngineError, IllegalMove, Malformed
from games.engine.play import cards_to_restock
from games.engine.record_parts import FORMAT, Json, RoundParts, read_round, read_start, read_turn
from games.engine.rounds import resign, round_in_play, stop
from games.engine.state import Round, State, Turn
from games.engine.steps import Step, deal_step, move_step


class RecordError(EngineError):
    """A record that is not a game. Rounds and turns are counted from 1."""

    def __init__(self, reason: str, round_number: int = 0, turn_number: int = 0) -> None:
        self.reason = reason
        counts = {"round": round_number, "turn": turn_number}
        self.where = tuple(f"{unit} {number}" for unit, number in counts.items() if number)
        super().__init__(
            f"{', '.join(self.where).capitalize()}: {reason}" if self.where else reason
        )


def steps_of(record: Json) -> Iterator[Step]:
    """Every deal and move, then a bare Step if a resignation or time ended the game."""
    with _at():
        state = read_start(record)
    for number, entry in enumerate(record["rounds"], 1):
        if state.round and state.to_play is not None:
            reason = f"This turn is missing, so round {number} cannot be dealt."
            raise RecordError(reason, number - 1, len(state.round.turns) + 1)
        with _at(number):
            steps = _round_steps(state, read_round(entry), number)
        yield from steps
        state = steps[-1].state
    if record.get("stopped"):
        if state.over:
            raise RecordError('"stopped" is true, but the game had already ended.')
        yield Step(stop(state))


def complete(record: Json) -> Json:
    """A copy with the outcome keys filled in. Those already stated must agree with the play."""
    last_of_round: dict[int, State] = {}
    state = None
    for step in steps_of(record):
        state = step.state
        if state.round:
            last_of_round[state.round.number] = state
    rounds = []
    for number, entry in enumerate(record["rounds"], 1):
        outcome = _round_outcome(last_of_round[number])
        with _at(number):
            rounds.append(_with_outcome(entry, outcome, ("values", "lives")))
    with _at():
        outcome = _game_outcome(state) if state else {}
        return _with_outcome({**record, "rounds": rounds}, outcome, ("places",))


def record_of(steps: Iterable[Step], names: Sequence[str]) -> Json:
    """The record of a game, from its first deal on. A half-played turn is left out."""
    steps = list(steps)
    state = steps[-1].state
    by_round: dict[int, list[Step]] = {}
    for step in steps:
        if step.state.round:
            by_round.setdefault(step.state.round.number, []).append(step)
    record: Json = {"format": FORMAT, "rules": state.rules.to_dict(), "seats": list(names)}
    if set(state.start_lives) != {state.rules.lives}:
        record["start_lives"] = list(state.start_lives)
    record["rounds"] = [
        _round_entry(round_, own) for own in by_round.values() if (round_ := own[-1].state.round)
    ]
    if state.stopped:
        record["stopped"] = True
    return record | _game_outcome(state)


@contextmanager
def _at(round_number: int = 0, turn_number: int = 0) -> Iterator[None]:
    """Give whatever the engine refuses its place in the record."""
    try:
        yield
    except (IllegalMove, Malformed) as error:
        raise RecordError(str(error), round_number, turn_number) from error


def _round_steps(state: State, parts: RoundParts, number: int) -> list[Step]:
    staying = len(state.seats_in) - len(parts.resigned)
    if len(set(parts.resigned)) < len(parts.resigned):
        raise Malformed('"resigned" names a seat twice.')
    if not set(parts.resigned) <= set(state.seats_in):
        raise IllegalMove("Only a player who is still in can resign.")
    if not staying:
        raise IllegalMove("The last player in cannot resign.")
    # A resignation that ends the game came after the round's turns. For any other, the
    # moment makes no difference, and at the deal it is in time for a dealt 31.
    late = parts.resigned if staying == 1 and parts.turns else []
    steps = [deal_step(state, parts.deck, parts.dealer, [] if late else parts.resigned)]
    restocks = deque(parts.restocks)
    for turn_number, text in enumerate(parts.turns, 1):
        with _at(number, turn_number):
            for action in read_turn(text):
                state = steps[-1].state
                seat = round_in_play(state).to_play
                steps.append(move_step(state, seat, action, _new_stock(state, action, restocks)))
    if restocks:
        raise Malformed('"restocks" holds a new stock that no turn drew from.')
    if late:
        steps.append(Step(_resign_all(steps[-1].state, late)))
    return steps


def _new_stock(state: State, action: Action, restocks: deque[str]) -> tuple[Card, ...]:
    if not cards_to_restock(state, action):
        return ()
    if not restocks:
        raise Malformed('The stock is empty, and "restocks" holds no new one.')
    return parse_cards(restocks.popleft())


def _resign_all(state: State, seats: Iterable[int]) -> State:
    if state.to_play is None:
        raise IllegalMove("Resigning ended the game mid-round, yet the turns finish the round.")
    for seat in seats:
        state = resign(state, seat)
    return state


def _round_outcome(state: State) -> Json:
    if state.round and state.round.showdown:
        return {"values": list(state.round.showdown.values), "lives": list(state.lives)}
    return {}


def _game_outcome(state: State) -> Json:
    return {"places": list(state.places)} if state.over else {}


def _with_outcome(stated: Json, outcome: Json, keys: Iterable[str]) -> Json:
    for key in keys:
        if key in stated and key not in outcome:
            raise Malformed(f'"{key}" is stated, but the play does not get that far.')
        if key in stated and not _agree(stated[key], outcome[key]):
            raise Malformed(f'"{key}" disagrees with the play: {json.dumps(outcome[key])}.')
    return stated | outcome


def _agree(stated: object, actual: list[object]) -> bool:
    if not isinstance(stated, list | tuple) or any(isinstance(item, bool) for item in stated):
        return False
    return list(stated) == actual


def _round_entry(round_: Round, steps: Sequence[Step]) -> Json:
    entry: Json = {
        "dealer": round_.dealer,
        "deck": " ".join(steps[0].deck),
        "turns": [_turn_text(turn) for turn in round_.turns],
    }
    if count := sum(turn.restocked for turn in round_.turns):
        entry["restocks"] = [" ".join(step.new_stock) for step in steps if step.new_stock][:count]
    if round_.resigned:
        entry["resigned"] = list(round_.resigned)
    return entry | _round_outcome(steps[-1].state)


def _turn_text(turn: Turn) -> str:
    return f"{turn.kind} {turn.discard}" if turn.discard else str(turn.kind)
