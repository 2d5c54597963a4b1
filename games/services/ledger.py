"""Turning the engine's steps into rows, in a handful of queries however many steps there are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from core import rows
from games import engine
from games.engine import Action, Kind, State, snapshot
from games.engine.state import Draw
from games.engine.steps import Step
from games.models import Game, Round, ShownHand, Turn
from games.services import records
from games.services.table import GameTable

TURN_FIELDS = ("round_id", "number", "seat_id", "kind", "drawn", "discard", "stand_in")


def write(table: GameTable, steps: Iterable[Step], *, stand_in: bool) -> None:
    """Store the steps and bring the table up to date. The caller saves the Game row.

    `stand_in` says that any moves from people's seats were made for them.
    """
    ledger = _Ledger(table, stand_in)
    for step in steps:
        ledger.enter(step)
    ledger.close()
    round_ = table.state.round
    if table.finished and round_ and round_.draw:
        _take_back(table, round_, round_.draw)


def _take_back(table: GameTable, round_: engine.Round, draw: Draw) -> None:
    """The game ended between a draw and its discard, and a record has no half turns."""
    *_, last = records.steps_of(table)
    stored = table.game.rounds.get(number=round_.number)
    stored.turns.filter(number=len(round_.turns) + 1).delete()
    if draw.restocked:
        stored.restocks.pop()
        stored.save(update_fields=["restocks"])
    table.state = last.state
    table.game.snapshot = snapshot.dump(last.state)


@dataclass
class _NewTurn:
    dealt_here: Round | None  # its round, if that too is yet to be stored
    number: int
    seat_id: int
    kind: Kind
    drawn: str
    stand_in: bool
    discard: str = ""

    def row(self, stored_round: int | None) -> tuple[object, ...]:
        """As TURN_FIELDS."""
        round_id = self.dealt_here.pk if self.dealt_here else stored_round
        return (
            round_id,
            self.number,
            self.seat_id,
            self.kind,
            self.drawn,
            self.discard,
            self.stand_in,
        )


class _Ledger:
    def __init__(self, table: GameTable, stand_in: bool) -> None:
        self.table = table
        self.stand_in = stand_in
        self.rounds: list[Round] = []
        self.turns: list[_NewTurn] = []
        self.hands: list[ShownHand] = []

    @cached_property
    def round(self) -> Round:
        """The round in play, known by its id alone, so that a move need not fetch it."""
        return Round(pk=self.table.game.round_id)

    def enter(self, step: Step) -> None:
        before, after = self.table.state.round, step.state.round
        assert after is not None
        self.table.state = step.state
        if step.deck:
            self._deal(step, after)
        elif step.action and before:
            self._move(step.action, before, after)
        else:  # a resignation, or time called: nobody's move goes stale
            self._update_round(resigned=list(after.resigned))
            return
        if step.new_stock:
            self._restock(step.new_stock)
        if after.showdown:
            self._showdown(step.state, after, after.showdown)
        game = self.table.game
        game.version += 1
        # On the clock, a person's draw and discard share one allowance.
        if not (after.draw and game.turn_seconds) or self.table.seats[after.to_play].automatic:
            game.waiting_since = timezone.now()

    def close(self) -> None:
        game, state = self.table.game, self.table.state
        stored_round = game.round_id
        if self.rounds:
            Round.objects.bulk_create(self.rounds)
            game.round = self.round
            game.first_ready_at = None
        turns = [turn.row(stored_round) for turn in self.turns]
        rows.insert(Turn, TURN_FIELDS, turns)
        if self.hands:
            ShownHand.objects.bulk_create(self.hands)
        self._update_seats(state)
        game.snapshot = snapshot.dump(state)
        if state.over:
            game.status, game.paused, game.playing_out = Game.Status.FINISHED, False, False

    def _deal(self, step: Step, round_: engine.Round) -> None:
        self.round = Round(
            game=self.table.game,
            number=round_.number,
            dealer=round_.dealer,
            deck=" ".join(step.deck),
            resigned=list(round_.resigned),
        )
        self.rounds.append(self.round)
        self.table.game.stood_in = []

    def _move(self, action: Action, before: engine.Round, after: engine.Round) -> None:
        number, seat = len(before.turns) + 1, before.to_play
        stand_in = self.stand_in and not self.table.seats[seat].bot
        if stand_in and number not in self.table.game.stood_in:
            self.table.game.stood_in = [*self.table.game.stood_in, number]
        if action.kind is not Kind.DISCARD:
            dealt_here = self.rounds[-1] if self.rounds else None
            drawn = after.hands[seat][-1] if after.draw else ""
            seat_id = self.table.seats[seat].pk
            self.turns.append(_NewTurn(dealt_here, number, seat_id, action.kind, drawn, stand_in))
        elif self.turns:
            self.turns[-1].discard = action.card or ""
        else:
            marked = {"stand_in": True} if stand_in else {}
            half_played = {"round_id": self.table.game.round_id, "number": number}
            rows.update(Turn, half_played, discard=action.card, **marked)

    def _restock(self, new_stock: tuple[str, ...]) -> None:
        if self.round.pk:
            self.round.refresh_from_db(fields=["restocks"])
        self._update_round(restocks=[*self.round.restocks, " ".join(new_stock)])

    def _showdown(self, state: State, round_: engine.Round, showdown: engine.Showdown) -> None:
        self._update_round(ending=showdown.ending)
        self.hands += [
            ShownHand(
                round=self.round,
                seat=self.table.seats[seat],
                cards=" ".join(round_.hands[seat]),
                value=value,
                knocked=seat == round_.knocker,
                lives_lost=showdown.lost[seat],
                why=showdown.why[seat] or "",
                lives_left=state.lives[seat],
            )
            for seat, value in enumerate(showdown.values)
            if value is not None
        ]

    def _update_round(self, **values: object) -> None:
        vars(self.round).update(values)
        if self.round.pk:
            rows.update(Round, {"id": self.round.pk}, **values)

    def _update_seats(self, state: State) -> None:
        for seat, lives, place in zip(self.table.seats, state.lives, state.places, strict=True):
            # Presence ends with the game, or each player's leaving would be one more change.
            seat.change(lives=lives, place=place, seen_at=None if state.over else seat.seen_at)
