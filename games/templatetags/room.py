"""What a page can offer: the bots, and the link to a game's event."""

from django import template

from games.bots import BOTS, Bot
from games.hooks import Title
from games.models import Game

register = template.Library()


@register.simple_tag
def bot_levels() -> list[tuple[str, Bot]]:
    return list(BOTS.items())


@register.filter
def event_title_for(game: Game, viewer: object) -> Title:
    return game.event_title(viewer)


@register.filter
def group_title_for(game: Game, viewer: object) -> Title | None:
    return game.group_title(viewer)
