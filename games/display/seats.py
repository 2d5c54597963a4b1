"""Each seat, as the whole table sees it."""

from django.utils.html import format_html

from games.display.markup import card_word
from games.display.regions import Regions, fill_in
from games.display.words.lists import points
from games.engine import Kind, Turn, View, hand_value
from games.engine.scoring import best_three, cards_that_count
from games.models import Seat
from games.services.table import GameTable


def seats(table: GameTable, view: View) -> Regions:
    return {f"seat-{seat.number}": _seat(table, seat, view) for seat in table.seats}


def _seat(table: GameTable, seat: Seat, view: View) -> str:
    number = seat.number
    shown = view.shown[number]
    lost = view.showdown.lost[number] if view.showdown else 0
    playing = view.to_play == number
    out = view.lives[number] is None and not shown
    name = seat.name if seat.bot else seat.label
    return fill_in(
        "table/seat",
        {"name": name, "note": _note(view, number)},
        level=seat.bot,
        absence=_absence(seat) if table.playing and not out else "",
        connected=None if seat.bot or not table.playing else seat.connected,
        lives=view.lives[number],
        start_lives=view.start_lives[number],
        dealer=view.dealer == number,
        playing=playing,
        knocked=view.knocker == number,
        out=out,
        lost=lost,
        backs=range(0 if out or shown else 4 if playing and view.draw else 3),
        shown=shown,
        counting=shown and cards_that_count(best_three(shown, view.rules), view.rules),
        showdown=bool(shown and view.showdown),
        value=hand_value(best_three(shown, view.rules), view.rules) if shown else None,
    )


def _absence(seat: Seat) -> str:
    return "Resigned" if seat.resigned else "Away" if seat.away else ""


def _note(view: View, seat: int) -> str:
    """The seat's last move, or at a showdown its value."""
    if view.showdown:
        return points(view.showdown.values[seat])
    if view.to_play == seat and view.draw:
        took = view.draw.kind is Kind.PILE
        return format_html("Took {}", card_word(view.draw.offered)) if took else "Drew a card"
    if view.to_play == seat:
        return "To play"
    last = next((turn for turn in reversed(view.turns) if turn.seat == seat), None)
    return _last_move(last) if last else ""


def _last_move(turn: Turn) -> str:
    if turn.discard is None:
        return "Knocked" if turn.kind is Kind.KNOCK else "Stood"
    if turn.kind is Kind.PILE:
        return format_html("Took {} threw {}", card_word(turn.offered), card_word(turn.discard))
    return format_html("Drew, threw {}", card_word(turn.discard))
