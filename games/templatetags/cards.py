from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from games.display import markup
from games.display.ring import ring
from games.display.words import house_rules, lists
from games.engine import Rules
from games.engine.cards import card_name, parse_cards
from games.engine.scoring import cards_that_count

register = template.Library()

register.filter("face", markup.card_face)
register.filter("word", markup.card_word)
register.filter("spoken", card_name)
register.filter("chips", markup.chips)
register.filter("marked", markup.marked)
register.filter("points", lists.points)
register.filter("nth", lists.ordinal)
register.filter("rules_name", house_rules.rules_name)
register.filter("in_words", house_rules.in_words)


@register.simple_tag
def hand(cards: str, rules: Rules | None = None) -> SafeString:
    """Three cards such as "AH KH 2S", with those that count marked."""
    held = parse_cards(cards)
    counting = cards_that_count(held, rules or Rules())
    return mark_safe("".join(markup.card_face(card, card in counting) for card in held))


@register.simple_tag
def seating(seats: list[str], viewer: int | str) -> dict[str, Any]:
    """Each seat's HTML with its chair. The viewer has none, and a spectator's number is ""."""
    plan = ring(len(seats), viewer if isinstance(viewer, int) else None)
    return {"ring": plan, "seats": [(html, plan.chairs.get(n)) for n, html in enumerate(seats)]}
