"""The public regions: the seats, and the middle of the table."""

from django.utils.html import format_html

from games.engine import PILE, STOCK, Kind, Turn, View, hand_value
from games.engine.scoring import best_three, cards_that_count
from games.live.regions import Regions, fill_in, render, render_cached
from games.markup import card_word
from games.models import Seat
from games.services.table import Table
from games.words.lists import listed, points
from games.words.verdict import Verdict, verdict, winners

CLOSED = Verdict("This table has closed", "It stood idle too long, and counts for nothing.")
PAUSED = Verdict("Paused", "The cards stay as they are, even if everyone leaves for days.")


def regions(table: Table, view: View) -> Regions:
    title = f"Round {view.round_number}{' · Rated' if table.game.rated else ''}"
    return {"round": title, **seats(table, view), "centre": centre(table, view)}


def seats(table: Table, view: View) -> Regions:
    return {f"seat-{seat.number}": _seat(table, seat, view) for seat in table.seats}


def _seat(table: Table, seat: Seat, view: View) -> str:
    number = seat.number
    shown = view.shown[number]
    lost = view.showdown.lost[number] if view.showdown else 0
    playing = view.to_play == number
    out = view.lives[number] is None and not shown
    name = seat.name.removesuffix(" (bot)") if seat.bot else seat.name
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


def centre(table: Table, view: View) -> str:
    if table.finished:
        return _end(table, view)
    if not table.playing:
        return render_cached("table/verdict", verdict=CLOSED)
    if table.game.paused:
        return render_cached("table/verdict", verdict=PAUSED)
    return piles_or_verdict(table, view)


def piles_or_verdict(table: Table, view: View) -> str:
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


def _end(table: Table, view: View) -> str:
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
