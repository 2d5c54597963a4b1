"""Each seat, as the whole table sees it."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from accounts import faces
from games.bots import BOTS
from games.display.markup import BACK, DEALER, card_face, card_word, chips, marked
from games.display.regions import Regions
from games.display.words.lists import points
from games.engine import Hand, Kind, Turn, View
from games.engine.scoring import best_three, best_value, cards_that_count
from games.models import Seat
from games.services.table import GameTable

PRESENCE = {
    None: "",
    True: mark_safe('<i class="presence" role="img" aria-label="Connected"></i>'),
    False: mark_safe('<i class="presence off" role="img" aria-label="Not connected"></i>'),
}


def seats(table: GameTable, view: View) -> Regions:
    return {f"seat-{seat.number}": _seat(table, seat, view) for seat in table.seats}


def _seat(table: GameTable, seat: Seat, view: View) -> str:
    number = seat.number
    shown = view.shown[number]
    playing = view.to_play == number
    out = view.lives[number] is None and not shown
    classes = {
        "playing": playing,
        "knocked": view.knocker == number,
        "loses": view.showdown and view.showdown.lost[number],
        "gone": out,
        "open": shown,
    }
    connected = None if seat.bot or not table.playing else seat.connected
    backs = 0 if out or shown else 4 if playing and view.draw else 3
    cards = f"{cards_shown(shown, view)}{BACK * backs}"
    parts = (
        faces.draw(seat.avatar),
        _name(seat.name if seat.bot else seat.label, seat.bot, connected),
        DEALER * (view.dealer == number),
        f'<div class="cards{" backs" * bool(backs)}">{cards}</div>',
        _worth(view, number),
        chips(view.lives[number], view.start_lives[number]),
        f"<small>{_status(seat, view, in_play=table.playing and not out)}</small>",
    )
    names = "".join(f" {name}" for name, applies in classes.items() if applies)
    return mark_safe(f'<div class="seat{names}"> {" ".join(filter(None, parts))} </div>')


@lru_cache(maxsize=8192)
def _name(name: str, bot: str, connected: bool | None) -> SafeString:
    level = ""
    if bot:
        tag = ' <span class="level">{}<span class="visually-hidden"> bot</span></span>'
        level = format_html(tag, BOTS[bot].label)
    inside = PRESENCE[connected], marked(name), level
    return format_html('<strong title="{}">{}{}{}</strong>', name, *inside)


def cards_shown(shown: Hand, view: View) -> str:
    counting = shown and cards_that_count(best_three(shown, view.rules), view.rules)
    return mark_safe("".join(card_face(card, card in counting) for card in shown))


def _worth(view: View, seat: int) -> str:
    shown = view.shown[seat]
    return f'<b class="points">{points(best_value(shown, view.rules))}</b>' if shown else ""


def _status(seat: Seat, view: View, *, in_play: bool) -> str:
    number = seat.number
    if view.shown[number] and view.showdown:
        if lost := view.showdown.lost[number]:
            return f"<em><span>loses </span>{lost}</em>"
        return "knocked" if view.knocker == number else ""
    if in_play and (seat.resigned or seat.away):
        return f'<span class="tag">{"Resigned" if seat.resigned else "Away"}</span>'
    return "" if view.showdown else _note(view, number)


def _note(view: View, seat: int) -> str:
    if view.to_play == seat and view.draw:
        took = view.draw.kind is Kind.PILE
        return format_html("Took {}", card_word(view.draw.offered)) if took else "Drew a card"
    if view.to_play == seat:
        return "To play"
    last = next((turn for turn in reversed(view.turns) if turn.seat == seat), None)
    return _last_move(last) if last else ""


@lru_cache(maxsize=4096)
def _last_move(turn: Turn) -> str:
    """A small seat leaves out the part in a span."""
    if turn.discard is None:
        return "Knocked" if turn.kind is Kind.KNOCK else "Stood"
    if turn.kind is Kind.PILE:
        took, threw = card_word(turn.offered), card_word(turn.discard)
        return format_html("Took {} <span>threw {}</span>", took, threw)
    return format_html("<span>Drew, </span>threw {}", card_word(turn.discard))
