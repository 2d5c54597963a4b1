"""The round so far, oldest first, as the whole table saw it."""

from collections.abc import Container
from functools import lru_cache

from django.utils.html import format_html

from games.display.markup import card_word
from games.display.words.verdict import verdict, winners
from games.engine import Card, Ending, Kind, Turn, View
from games.engine.scoring import THIRTY_ONE
from games.services import records
from games.services.table import GameTable


def entries(table: GameTable, view: View) -> list[str]:
    if not table.finished:
        return round_so_far(table, view, table.game.stood_in)
    # The round on show may not be the last.
    log = round_so_far(table, view, records.stand_in_turns(table, view.round_number))
    stop = "Time was called." if table.game.tournament_link else "Stopped at closing time."
    if table.game.set_rounds:
        stop = "That was the last round."
    sentence = stop + " <b>{}.</b>" if table.state.stopped else "<b>{}.</b>"
    return [
        *log,
        _entry("end", "end", format_html(sentence, winners(table.state.places, table.names))),
    ]


def round_so_far(table: GameTable, view: View, stood_in: Container[int] = ()) -> list[str]:
    """`stood_in` numbers the turns to put down to the stand-in."""
    names, number = table.names, view.round_number
    log = [_deal(number, names[view.dealer], _first_card(view))]
    for at, turn in enumerate(view.turns, 1):
        name = f"{names[turn.seat]}’s stand-in" if at in stood_in else names[turn.seat]
        log.append(_turn(number, at, name, turn))
    if told := verdict(view, names):
        thirty_one = view.showdown and view.showdown.ending is Ending.THIRTY_ONE
        headline = told.headline if thirty_one else f"{told.headline}."
        text = format_html("<b>{}</b> {}", headline, told.reason)
        log.append(_entry(f"{number}-shown", "showdown", text, facts=_outcome(view)))
    return log


def _outcome(view: View) -> str:
    """Seat by seat, for the page's effects: the lives lost, and who holds 31."""
    assert view.showdown is not None
    holders = [seat for seat, value in enumerate(view.showdown.values) if value == THIRTY_ONE]
    return format_html(' data-lost="{}" data-thirty-one="{}"', list(view.showdown.lost), holders)


def _first_card(view: View) -> Card:
    first = view.turns[0] if view.turns else view.draw
    return first.offered if first else view.pile[0]


@lru_cache(maxsize=2048)
def _deal(number: int, dealer: str, card: Card) -> str:
    text = format_html("Round {}. {} dealt and turned up the {}.", number, dealer, card_word(card))
    return _entry(f"{number}-0", "deal", text)


@lru_cache(maxsize=8192)  # the rounds in play at a thousand tables
def _turn(round_number: int, number: int, name: str, turn: Turn) -> str:
    if turn.discard is None:
        sentence = "<b>{} knocked.</b>" if turn.kind is Kind.KNOCK else "{} stood."
        text = format_html(sentence, name)
    else:
        drew = "shuffled the pile into a new stock, drew" if turn.restocked else "drew"
        if turn.kind is Kind.PILE:
            drew = format_html("took the {}", card_word(turn.offered))
        text = format_html("{} {} and threw the {}.", name, drew, card_word(turn.discard))
    return _entry(f"{round_number}-{number}", turn.kind, text, turn.seat)


def _entry(key: str, event: str, text: str, seat: int | str = "", facts: str = "") -> str:
    """The key lets the page speak and animate each entry once, however often it is sent."""
    entry = '<li data-key="{}" data-event="{}" data-seat="{}"{}>{}</li>'
    return format_html(entry, key, event, seat, facts, text)
