"""The middle of the table: the stock and the pile, a verdict, or the result."""

from django.utils.safestring import mark_safe

from games.display.markup import BACK, GAP, card_face, sends
from games.display.regions import render, render_cached
from games.display.words.lists import listed, points
from games.display.words.verdict import Verdict, verdict, winners
from games.engine import PILE, STOCK, Ending, View, hand_value
from games.engine.cards import card_name
from games.engine.scoring import best_three
from games.services.table import GameTable

CLOSED = Verdict("This table has closed", "It stood idle too long, and counts for nothing.")
PAUSED = Verdict("Paused", "The cards stay as they are, even if everyone leaves for days.")


def centre(table: GameTable, view: View) -> str:
    if table.finished:
        return _end(table, view)
    if not table.playing:
        return render_cached("table/verdict", verdict=CLOSED)
    if table.game.paused:
        return render_cached("table/verdict", verdict=PAUSED)
    return piles_or_verdict(table, view)


def piles_or_verdict(table: GameTable, view: View) -> str:
    if view.showdown:
        return render_cached("table/verdict", verdict=verdict(view, table.names))
    move = f"move:{table.game.version}:" if STOCK in view.legal else ""
    return mark_safe(f'<div class="piles"> {_stock(view, move)} {_pile(view, move)} </div>')


def _stock(view: View, move: str) -> str:
    reshuffles = not view.stock_size and view.rules.empty_stock == "reshuffle"
    left = "reshuffle" if reshuffles else f"{view.stock_size} left"
    words = f"Draw · {left}" if move else left
    return (
        f'<button id="stock" aria-label="Draw from the stock" {sends(move and move + "stock")}> '
        f"{BACK if view.stock_size else GAP}<span>{words}</span> </button>"
    )


def _pile(view: View, move: str) -> str:
    if not view.pile:
        return f'<div id="pile">{GAP}<span>Pile</span></div>'
    top, words = view.pile[-1], "Take" if move else "Pile"
    if PILE in view.legal:
        worth = hand_value(best_three((*view.hand, top), view.rules), view.rules)
        if worth > hand_value(view.hand, view.rules):
            words = f"Take for {points(worth)}"
    return (
        f'<button id="pile" aria-label="Take the {card_name(top)}" {sends(move and move + "pile")}>'
        f" {card_face(top)}<span>{words}</span> </button>"
    )


def _end(table: GameTable, view: View) -> str:
    return render(
        "table/end",
        headline=winners(table.state.places, table.names),
        seats=sorted(table.seats, key=lambda seat: seat.place or 0),
        verdict=verdict(view, table.names),
        thirty_one=view.showdown and view.showdown.ending is Ending.THIRTY_ONE,
        resigned=listed([table.names[seat] for seat in _resigned(table, view)]),
        stopped=table.state.stopped,
        bots_played_on=not view.over
        and all(view.lives[seat.number] is None for seat in table.people),
        round=view.round_number,
        tally=any(seat.earlier_wins for seat in table.seats),
    )


def _resigned(table: GameTable, view: View) -> list[int]:
    """In the round on show, or at its showdown."""
    since = (
        seat.number for seat in table.seats if seat.resigned and view.lives[seat.number] is not None
    )
    return sorted({*view.resigned, *since})
