"""A finished game as a row of positions, each drawn with the live table's own regions."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html

from games.display import hand, log, seats
from games.display.centre import piles_or_verdict
from games.display.markup import card_word
from games.display.regions import Regions, render
from games.display.words.advice import why
from games.display.words.lists import listed
from games.display.words.review import MARK_NAMES
from games.display.words.verdict import winners
from games.engine import STOCK, Kind, View, view_for
from games.engine.steps import Step
from games.review.endings import as_played
from games.review.judging import Judgement, judge
from games.services import records
from games.services.table import GameTable


class Position(NamedTuple):
    round: int
    move: int  # 0 is the deal
    step: Step


class Viewpoint(NamedTuple):
    seat: int  # at the near side of the table
    all_cards: bool
    judged: Container[int] = ()  # the seats whose moves may be marked


class Caption(NamedTuple):
    """What has just happened, then a short mark and a sentence about it."""

    headline: str
    mark: str = ""
    sentence: str = ""


@lru_cache(maxsize=32)
def positions_of(game_id: str) -> tuple[Position, ...]:
    """Only for a finished game: it never changes, so it is played through once."""
    positions: list[Position] = []
    number = move = 0
    for step in as_played(records.steps_of(GameTable.load(game_id))):
        number, move = (number + 1, 0) if step.deck else (number, move + 1)
        positions.append(Position(number, move, step))
    return tuple(positions)


def neighbours(
    positions: tuple[Position, ...], at: int, viewpoint: Viewpoint
) -> dict[str, Position | None]:
    """Where each button leads. A turn stops halfway only if its four cards are on show."""

    def worth_a_stop(position: Position) -> bool:
        round_ = position.step.state.round
        halfway = round_ is not None and round_.draw is not None
        return not halfway or viewpoint.all_cards or position.step.seat == viewpoint.seat

    before, after = positions[:at][::-1], positions[at + 1 :]
    end = after[-1] if after else None
    return {
        "previous-round": next((each for each in before if each.move == 0), None),
        "previous-turn": next(filter(worth_a_stop, before), None),
        "next-turn": next(filter(worth_a_stop, after), None),
        "next-round": next((each for each in after if each.move == 0), end),
    }


def regions(table: GameTable, position: Position, viewpoint: Viewpoint) -> Regions:
    view = _view(position, viewpoint)
    stood_in = records.stand_in_turns(table, position.round)
    caption = _caption(table, position, viewpoint, stood_in)
    # A resignation after the showdown is no part of its verdict.
    afterwards = view.showdown and position.move and position.step.seat is None
    told = _view(_before(table, position), viewpoint) if afterwards else view
    return {
        **seats.seats(table, view),
        **hand.cards(table, view),
        "centre": piles_or_verdict(table, told),
        "prompt": render("replay/caption", caption=caption, game_id=table.game.id, over=view.over),
        "actions": render("replay/near_seat", name=table.names[viewpoint.seat]),
        "log": render("replay/log", entries=log.round_so_far(table, told, stood_in)[::-1]),
    }


def _before(table: GameTable, position: Position) -> Position:
    earlier = position.round, position.move - 1
    return next(each for each in positions_of(table.game.id) if each[:2] == earlier)


def _view(position: Position, viewpoint: Viewpoint) -> View:
    state = position.step.state
    view = view_for(state, viewpoint.seat)._replace(legal=())
    return view._replace(shown=state.round.hands) if viewpoint.all_cards and state.round else view


def _caption(
    table: GameTable, position: Position, viewpoint: Viewpoint, stood_in: set[int]
) -> Caption:
    view = _view(position, viewpoint)
    caption = _last_event(table, position, view, stood_in)
    if not caption.mark and (slip := _slip(table, position, viewpoint)):
        reason = why(slip.view, slip.advice, slip.played, table.names)
        if slip.advice.best.action == STOCK:  # the one move that its reasons do not name
            reason = f"Better to draw. {reason}"
        caption = Caption(caption.headline, MARK_NAMES[slip.mark], reason)
    if not view.over:
        return caption
    sentence = format_html("{}. {}", caption.headline, caption.sentence)
    return Caption(winners(view.places, table.names), caption.mark, sentence)


def _slip(table: GameTable, position: Position, viewpoint: Viewpoint) -> Judgement | None:
    """Even a bare mark says something of a hand, so only hands on show are judged."""
    seat = position.step.seat
    if seat is None or seat not in viewpoint.judged:
        return None
    if not (viewpoint.all_cards or seat == viewpoint.seat):
        return None
    before = _before(table, position)
    return next((each for each in judge([before.step, position.step], [seat]) if each.marked), None)


def _last_event(table: GameTable, position: Position, view: View, stood_in: set[int]) -> Caption:
    names, seat = table.names, position.step.seat
    resigned = listed([names[number] for number in view.resigned])
    if position.move == 0 and (view.showdown or not view.over):
        # A record does not say when in the round they resigned, so it is told at the deal.
        leaving = resigned and f"{resigned} resigned, and will be out when this round ends."
        return Caption(f"{names[view.dealer]} dealt", sentence=leaving)
    if seat is None:
        if view.stopped and table.game.set_rounds:
            return Caption("That was the last round")
        return Caption("Time was called" if view.stopped else f"{resigned} resigned")
    headline = format_html("{} {}", names[seat], _deed(view))
    if len(view.turns) + bool(view.draw) in stood_in:
        return Caption(headline, "Stand-in", "This turn was played for them.")
    return Caption(headline)


def _deed(view: View) -> str:
    if view.draw:
        took = view.draw.kind is Kind.PILE
        return format_html("took {}", card_word(view.draw.offered)) if took else "drew"
    turn = view.turns[-1]
    if turn.discard is None:
        return "knocked" if turn.kind is Kind.KNOCK else "stood"
    if turn.kind is Kind.PILE:
        return format_html("took {}, threw {}", card_word(turn.offered), card_word(turn.discard))
    return format_html("drew, threw {}", card_word(turn.discard))
