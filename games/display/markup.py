"""Cards, chips and buttons as HTML. What changes with every move is too hot for templates."""

from functools import cache, lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from accounts.models import GUEST_MARK
from games.engine import Card
from games.engine.cards import card_name

PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
MOST_CHIPS = 4
BACK = mark_safe('<i class="card back"></i>')
GAP = mark_safe('<i class="card gap"></i>')
DEALER = mark_safe('<span class="dealer" role="img" aria-label="Dealer">D</span>')


def _rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


@cache
def card_face(card: Card, counts: bool = False) -> SafeString:
    """With a plain suit and a large picture, of which the stylesheet shows the one that fits."""
    return format_html(
        '<b class="card {suit}{counts}" role="img" aria-label="{name}" data-rank="{rank}">'
        '<svg><use href="#{suit}"/><use href="#{suit}-{picture}"/></svg></b>',
        suit=card[1],
        counts=" counts" if counts else "",
        name=card_name(card),
        rank=_rank(card),
        picture=card[0] if card[0] in "JQK" else "pip",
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


def marked(label: str) -> SafeString:
    """A guest's name and mark apart, so that where room is short it is the name that is cut."""
    name = label.removesuffix(GUEST_MARK)
    if name == label:
        return escape(label)
    return format_html('<bdi>{}</bdi><span class="guest-mark">{}</span>', name, GUEST_MARK)


def sends(command: str) -> SafeString:
    """The attributes of a button that sends this command. With none it is greyed out."""
    if not command:
        return mark_safe("disabled")
    return format_html('form="act" name="command" value="{}"', command)


@lru_cache(maxsize=1024)
def action_button(name: str, label: str, command: str) -> SafeString:
    # The prompt says why it is greyed out.
    attributes = sends(command) if command else mark_safe('aria-describedby="prompt" disabled')
    return format_html('<button id="{}" class="action" {}>{}</button>', name, attributes, label)


@lru_cache(maxsize=4096, typed=True)  # typed, so that text is never taken for HTML
def prompt_line(headline: str, detail: str, *, your_turn: bool) -> SafeString:
    line = '<p class="prompt{}"><b>{}</b> <small>{}</small></p>'
    return format_html(line, " your-turn" * your_turn, headline, detail)
