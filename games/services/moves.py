"""Playing the cards: people's moves, bots' moves and the next deal all take this path."""

import math
import secrets
import time
from collections.abc import Iterator

from django.utils import timezone

from core.refusal import Refusal
from games.bots import BOTS, STAND_IN
from games.bots.selfplay import Chooser, play_out
from games.engine import Action, next_dealer, stop, view_for
from games.engine.steps import Step, deal_step, shuffle_and_deal, shuffle_and_move
from games.models import Game, Seat
from games.services import ledger, lessons, pace
from games.services.change import changing
from games.services.table import GameTable

rng = secrets.SystemRandom()


def move(game_id: str, user_id: int, version: int, action: Action) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        table.check_playing()
        if table.game.paused:
            raise Refusal("The game is paused.", "paused")
        if seat.resigned:
            raise Refusal("You have resigned.", "resigned")
        if version != table.game.version:
            raise Refusal("The table had moved on, so that tap did nothing.", "stale")
        seat.change(away=False)
        take(table, shuffle_and_move(table.state, seat.number, action, rng), stand_in=False)
        if table.state.to_play != seat.number:
            seat.change(timeouts=0)


def ready(game_id: str, user_id: int, round_number: int) -> None:
    """Done reading this round's showdown. Saying so twice, or late, is harmless."""
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        at_showdown = table.playing and table.state.to_play is None
        held_up = table.game.paused or table.game.playing_out
        if held_up or not at_showdown or round_number != table.round_number:
            return
        if seat not in table.not_ready:
            return
        seat.change(ready_after=round_number)
        table.game.first_ready_at = table.game.first_ready_at or timezone.now()
        if not table.not_ready:
            deal(table)


def deal(table: GameTable) -> None:
    take(table, _deal_step(table))


def play_for(table: GameTable, seat: Seat) -> None:
    """One move by this seat's bot, or by the stand-in."""
    coached = seat.bot and table.game.lesson == Game.Lesson.COACHED
    choose = lessons.coached_bot if coached else _chooser(seat)
    action = choose(view_for(table.state, seat.number), rng)
    take(table, shuffle_and_move(table.state, seat.number, action, rng))


def take(table: GameTable, step: Step, *, stand_in: bool = True) -> None:
    """Store a step. If it leaves only bots in the game, they finish it."""
    ledger.write(table, [step], stand_in=stand_in)
    if table.playing and table.game.set_rounds and lessons.run_its_course(table):
        ledger.write(table, [Step(stop(table.state))], stand_in=stand_in)
    if table.playing and not table.people_in:
        leave_to_bots(table)


def leave_to_bots(table: GameTable) -> None:
    """The rest of a game can take seconds, so a server's clock plays it a slice at a time."""
    if pace.clock_runs.is_set():
        table.game.playing_out, table.game.paused = True, False
    else:
        finish(table)


def finish(table: GameTable, seconds: float = math.inf) -> None:
    """Bots and stand-ins play the game out, or as much of it as they can in this time."""
    ledger.write(table, _steps_until(table, time.perf_counter() + seconds), stand_in=True)


def _steps_until(table: GameTable, deadline: float) -> Iterator[Step]:
    """For the ledger, which brings the table up to date with each before it asks for the next."""
    if table.state.to_play is None:
        yield _deal_step(table)
    for step in play_out(table.state, [_chooser(seat) for seat in table.seats], rng):
        yield step
        if time.perf_counter() > deadline:
            return


def _deal_step(table: GameTable) -> Step:
    """Someone who resigned at a showdown is dealt in, and is out when that round ends."""
    resigned = [number for number in table.state.seats_in if table.seats[number].resigned]
    if not table.game.set_rounds:
        return shuffle_and_deal(table.state, rng, resigned)
    deck, dealer = lessons.deck_for(table.game, table.round_number + 1), next_dealer(table.state)
    return deal_step(
        table.state, deck, len(table.seats) - 1 if dealer is None else dealer, resigned
    )


def _chooser(seat: Seat) -> Chooser:
    return BOTS[seat.bot or STAND_IN].choose
