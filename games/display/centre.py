"""The middle of the table: the stock and the pile, a verdict, or the result."""

from django.utils.safestring import mark_safe

from games.display.end import end
from games.display.markup import BACK, GAP, card_face, sends
from games.display.regions import render_cached
from games.display.words.lists import points
from games.display.words.verdict import Verdict, verdict
from games.engine import PILE, STOCK, View, hand_value
from games.engine.cards import card_name
from games.engine.scoring import best_value
from games.services.table import GameTable

CLOSED = Verdict("This table has closed", "It stood idle too long, and counts for nothing.")
LEFT = Verdict("This game was left unfinished", "It counts for nothing.")
PAUSED = Verdict("Paused", "The cards stay as they are, even if everyone leaves for days.")


def centre(table: GameTable, view: View) -> str:
    if table.finished:
        return end(table, view)
    if not table.playing:
        return render_cached("table/verdict", verdict=LEFT if table.game.lesson else CLOSED)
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
        f"{BACK if view.stock_size else GAP}<span><b>Stock</b> {words}</span> </button>"
    )


def _pile(view: View, move: str) -> str:
    if not view.pile:
        return f'<div id="pile">{GAP}<span><b>Pile</b></span></div>'
    top, words = view.pile[-1], "Take" if move else ""
    if PILE in view.legal:
        worth = best_value((*view.hand, top), view.rules)
        if worth > hand_value(view.hand, view.rules):
            words = f"Take for {points(worth)}"
    return (
        f'<button id="pile" aria-label="Take the {card_name(top)}" {sends(move and move + "pile")}>'
        f" {card_face(top)}<span><b>Pile</b> {words}</span> </button>"
    )
