"""What the waiting room says about its seats."""

from django import template

from games.bots import BOTS, Bot
from games.display.words.lists import listed
from games.services.table import GameTable

register = template.Library()


@register.simple_tag
def bot_levels() -> list[tuple[str, Bot]]:
    return list(BOTS.items())


@register.filter
def host_name(table: GameTable) -> str:
    host = table.seat_of(table.game.host_id)
    return host.label if host else "the host"


@register.filter
def seated(table: GameTable) -> int:
    return sum(not seat.reserved for seat in table.seats)


@register.filter
def awaited(table: GameTable) -> str:
    """The people for whom a rematch keeps seats."""
    names = [seat.label for seat in table.seats if seat.reserved]
    return listed(names) if names else ""
