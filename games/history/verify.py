"""Replaying a stored game to check its rows. A finding says where, and never names a card."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from django.db import transaction

from games.engine import Action, EngineError, Kind, State
from games.engine.cards import parse_cards
from games.engine.record import RecordError
from games.engine.steps import Step, move_step
from games.models import Game, RatingChange, ShownHand, Turn
from games.services import records
from games.services.table import GameTable

# Fields by name, for each row by what a finding calls it.
Rows = dict[str, dict[str, object]]
DAMAGE = (EngineError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def disagreements(game_id: str) -> list[str]:
    # A game in play is held still for the moment that this takes.
    running = Game.objects.filter(pk=game_id, status__in=Game.UNFINISHED).exists()
    with transaction.atomic() if running else nullcontext():
        try:
            return list(_check(GameTable.load(game_id, lock=running)))
        except Game.DoesNotExist:
            return []
        except RecordError as error:  # its reason may quote a card
            return [f"{', '.join(error.where) or 'the game'}: cannot be replayed"]
        except DAMAGE:
            return ["the game: its snapshot or rows cannot be read"]


def _check(table: GameTable) -> Iterator[str]:
    game = table.game
    if not table.dealt:
        if table.playing or table.finished or game.rounds.exists():
            yield "the snapshot: missing"
        return
    steps = list(records.steps_of(table))
    steps += _half_turn(game, steps[-1].state)
    state = steps[-1].state
    if state != table.state:
        yield "the snapshot: disagrees with the replay"
    if table.finished != state.over or table.finished != bool(game.finished_at):
        yield "the game: status disagrees with the replay"
    if game.rated and table.finished:
        rated = RatingChange.objects.filter(seat__game=game).count()
        if rated != sum(bool(seat.user_id) for seat in table.seats):
            yield "the game: a rating change is missing"
    yield from _compare(_stored(table), _replayed_seats(game, state) | _replayed_rounds(steps))


def _half_turn(game: Game, state: State) -> list[Step]:
    """A card drawn and not yet discarded, which a record leaves out."""
    round_ = game.round
    turn = round_.turns.last() if round_ else None
    if not (round_ and state.round and turn and turn.drawn) or turn.discard:
        return []
    action = Action.parse(turn.kind)
    restocked = action.kind is Kind.STOCK and not state.round.stock
    new_stock = parse_cards(round_.restocks[-1]) if restocked else ()
    return [move_step(state, state.round.to_play, action, new_stock)]


def _stored(table: GameTable) -> Rows:
    game = table.game
    rows: Rows = {f"seat {seat.number}": vars(seat) for seat in table.seats}
    for round_ in game.rounds.all():
        rows[f"round {round_.number}"] = vars(round_) | {"latest": round_.pk == game.round_id}
    numbers = {seat.pk: seat.number for seat in table.seats}
    turns = Turn.objects.filter(round__game=game)
    for turn in turns.values("round__number", "number", "seat", "kind", "drawn", "discard"):
        where = f"round {turn['round__number']}, turn {turn['number']}"
        rows[where] = {**turn, "seat": numbers.get(turn["seat"])}
    for hand in ShownHand.objects.filter(round__game=game).select_related("round"):
        rows[f"round {hand.round.number}, hand of seat {numbers.get(hand.seat_id)}"] = vars(hand)
    return rows


def _replayed_seats(game: Game, state: State) -> Rows:
    return {
        f"seat {number}": {
            "lives": lives,
            "place": state.places[number],
            "extra_lives": state.start_lives[number] - state.rules.lives,
            "finished_at": game.finished_at,
        }
        for number, lives in enumerate(state.lives)
    }


def _replayed_rounds(steps: list[Step]) -> Rows:
    rows: Rows = {}
    last = steps[-1].state.round
    assert last is not None
    for step in steps:
        round_ = step.state.round
        assert round_ is not None
        where = f"round {round_.number}"
        rows[where] = {
            "ending": round_.showdown.ending if round_.showdown else "",
            "resigned": list(round_.resigned),
            "latest": round_.number == last.number,
        }
        if step.action and step.seat is not None:
            turn = f"{where}, turn {len(round_.turns) + bool(round_.draw)}"
            if step.action.kind is Kind.DISCARD:
                rows[turn]["discard"] = step.action.card
            else:
                drawn = round_.hands[step.seat][-1] if round_.draw else ""
                rows[turn] = {"seat": step.seat, "kind": step.action.kind}
                rows[turn] |= {"drawn": drawn, "discard": ""}
        if (showdown := round_.showdown) and (step.action or step.deck):
            for seat, value in enumerate(showdown.values):
                if value is not None:
                    rows[f"{where}, hand of seat {seat}"] = {
                        "cards": " ".join(round_.hands[seat]),
                        "value": value,
                        "knocked": seat == round_.knocker,
                        "lives_lost": showdown.lost[seat],
                        "why": showdown.why[seat] or "",
                        "lives_left": step.state.lives[seat],
                    }
    return rows


def _compare(stored: Mapping[str, Mapping[str, object]], replayed: Rows) -> Iterator[str]:
    for where, fields in replayed.items():
        if where not in stored:
            yield f"{where}: missing"
        else:
            wrong = (name for name, value in fields.items() if stored[where][name] != value)
            yield from (f"{where}: {name} disagrees with the replay" for name in wrong)
    yield from (f"{where}: not in the replay" for where in stored if where not in replayed)
