"""The middle of the table: the stock and the pile, a verdict, or the result."""

from games.display.regions import fill_in, render, render_cached
from games.display.words.lists import listed
from games.display.words.verdict import Verdict, verdict, winners
from games.engine import PILE, STOCK, View, hand_value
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
    drawing = STOCK in view.legal
    with_top = best_three((*view.hand, view.pile[-1]), view.rules) if PILE in view.legal else ()
    gain = with_top and hand_value(with_top, view.rules) > hand_value(view.hand, view.rules)
    return fill_in(
        "table/piles",
        {"stock": view.stock_size, "version": table.game.version if drawing else None},
        top=view.pile[-1] if view.pile else None,
        worth=hand_value(with_top, view.rules) if gain else None,
    )


def _end(table: GameTable, view: View) -> str:
    return render(
        "table/end",
        headline=winners(table.state.places, table.names),
        seats=sorted(table.seats, key=lambda seat: seat.place or 0),
        verdict=verdict(view, table.names),
        resigned=listed([table.names[seat] for seat in view.resigned]),
        bots_played_on=not view.over,
        round=view.round_number,
        tally=any(seat.earlier_wins for seat in table.seats),
    )
