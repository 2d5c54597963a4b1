"""Cards and chips as HTML. Functions, since an include for each card would slow every move."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine import Card
from games.engine.cards import card_name

PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
MOST_CHIPS = 4


def _rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


@cache
def card_face(card: Card, counts: bool = False) -> SafeString:
    return format_html(
        '<b class="card {}{}" role="img" aria-label="{}">{}<svg><use href="#{}"/></svg></b>',
        card[1],
        " counts" if counts else "",
        card_name(card),
        _rank(card),
        card[1],
    )


@cache
def card_word(card: Card) -> SafeString:
    """A card within a sentence: written 7♥, spoken in full. U+FE0E stops it becoming an emoji."""
    return format_html(
        '<b class="pip {}" role="img" aria-label="{}">{}{}\ufe0e</b>',
        card[1],
        card_name(card),
        _rank(card),
        PIPS[card[1]],
    )


@cache
def chips(lives: int | None, start: int) -> SafeString:
    if lives is None:
        return mark_safe('<span class="lives"><span class="tag out">Out</span></span>')
    if lives == 0:
        return mark_safe('<span class="lives"><span class="tag ride">Free ride</span></span>')
    label = "1 life" if lives == 1 else f"{lives} lives"
    if start > MOST_CHIPS:
        row = f"<i></i>×{lives}"
    else:
        row = "<i></i>" * lives + '<i class="spent"></i>' * (start - lives)
    return mark_safe(f'<span class="lives" role="img" aria-label="{label}">{row}</span>')
