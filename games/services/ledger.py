"""Turning the engine's steps into rows, in a handful of queries however many steps there are."""

from collections.abc import Iterable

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


class _Ledger:
    def __init__(self, table: GameTable, stand_in: bool) -> None:
        self.table = table
        self.stand_in = stand_in
        # The round in play, known by its id alone, so that a move need not fetch it.
        self.round = Round(pk=table.game.round_id)
        self.rounds: list[Round] = []
        self.turns: list[Turn] = []
        self.hands: list[ShownHand] = []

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
        if self.rounds:
            Round.objects.bulk_create(self.rounds)
            game.round = self.round
            game.first_ready_at = None
        turns = [
            (t.round.pk, t.number, t.seat_id, t.kind, t.drawn, t.discard, t.stand_in)
            for t in self.turns
        ]
        rows.insert(Turn, TURN_FIELDS, turns)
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
            turn = Turn(round=self.round, number=number, seat=self.table.seats[seat])
            turn.kind, turn.stand_in = action.kind, stand_in
            turn.drawn = after.hands[seat][-1] if after.draw else ""
            self.turns.append(turn)
        elif self.turns:
            self.turns[-1].discard = action.card or ""
        else:
            marked = {"stand_in": True} if stand_in else {}
            half_played = {"round_id": self.round.pk, "number": number}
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
            Round.objects.filter(pk=self.round.pk).update(**values)

    def _update_seats(self, state: State) -> None:
        for seat, lives, place in zip(self.table.seats, state.lives, state.places, strict=True):
            # Presence ends with the game, or each player's leaving would be one more change.
            seat.change(lives=lives, place=place, seen_at=None if state.over else seat.seen_at)
