"""The end of a game, told to one viewer: the winner, the deciding hands and the places."""

from typing import NamedTuple

from games.display.markup import card_word
from games.display.regions import render
from games.display.seats import cards_shown
from games.display.words.lists import listed, points
from games.display.words.verdict import verdict, winners
from games.engine import Ending, View
from games.engine.scoring import best_value
from games.models import Game, Seat
from games.services.table import GameTable

MOST_FACES = 3


class Finisher(NamedTuple):
    seat: Seat
    mine: bool
    cards: str  # in the round on show, where this viewer may know them
    words: list[str]  # the same cards, small enough for a line of text
    value: str
    lives: int | None
    start_lives: int


def end(table: GameTable, view: View) -> str:
    finishers = [_finisher(seat, view) for seat in table.seats]
    ranked = sorted(finishers, key=lambda each: each.seat.place or 0)
    first = [each.seat for each in ranked if each.seat.place == 1]
    place = None if view.seat is None else table.seats[view.seat].place
    resigned = _resigned(table, view)
    others = [table.names[seat] for seat in resigned if seat != view.seat]
    return render(
        "table/end",
        headline=winners(table.state.places, table.names),
        winners=first[:MOST_FACES],
        shared=len(first) > 1,
        place=place,
        finishers=ranked,
        deciding=[finishers[seat] for seat in _deciding(view)],
        verdict=verdict(view, table.names, you=view.seat),
        thirty_one=view.showdown and view.showdown.ending is Ending.THIRTY_ONE,
        resigned=listed(["You"] * (view.seat in resigned) + others),
        stopped=table.state.stopped,
        set_rounds=table.game.set_rounds,
        lives_lost=_lost_at_the_daily_deal(table),
        in_tournament=bool(table.game.tournament_link),
        bots_played_on=not view.over
        and all(view.lives[seat.number] is None for seat in table.people),
        round=view.round_number,
        tally=any(seat.earlier_wins for seat in table.seats),
    )


def _lost_at_the_daily_deal(table: GameTable) -> int | None:
    """Its result is that, and not a place among the bots."""
    if table.game.lesson != Game.Lesson.DAILY or table.seats[0].resigned:
        return None
    left = table.state.lives[0]
    return table.state.start_lives[0] - (-1 if left is None else left)


def _finisher(seat: Seat, view: View) -> Finisher:
    number = seat.number
    mine = number == view.seat
    hand = view.hand if mine else view.shown[number]
    return Finisher(
        seat,
        mine,
        cards=cards_shown(hand, view),
        words=[card_word(card) for card in hand],
        value=points(best_value(hand, view.rules)) if hand else "",
        lives=view.lives[number],
        start_lives=view.start_lives[number],
    )


def _deciding(view: View) -> list[int]:
    """The best hand and one that lost: the viewer's if it did, or else the lowest."""
    if view.showdown is None:
        return [view.seat] if view.seat is not None and view.hand else []
    lost = view.showdown.lost
    values = {seat: value for seat, value in enumerate(view.showdown.values) if value is not None}
    best = max(values, key=lambda seat: (values[seat], not lost[seat], seat == view.seat))
    rest = sorted(
        values.keys() - {best}, key=lambda seat: (not lost[seat], seat != view.seat, values[seat])
    )
    return [best, *rest[:1]]


def _resigned(table: GameTable, view: View) -> list[int]:
    """In the round on show, or at its showdown."""
    since = (
        seat.number for seat in table.seats if seat.resigned and view.lives[seat.number] is not None
    )
    return sorted({*view.resigned, *since})
