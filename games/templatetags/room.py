"""The bots that a page can offer."""

from django import template

from games.bots import BOTS, Bot

register = template.Library()


@register.simple_tag
def bot_levels() -> list[tuple[str, Bot]]:
    return list(BOTS.items())
