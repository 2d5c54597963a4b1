"""What the waiting room says about its seats."""

from django import template

from games.bots import BOTS, Bot
from games.services.table import Table
from games.words.lists import listed

register = template.Library()


@register.simple_tag
def bot_levels() -> list[tuple[str, Bot]]:
    return list(BOTS.items())


@register.filter
def host_name(table: Table) -> str:
    host = table.seat_of(table.game.host_id)
    return host.name if host else "the host"


@register.filter
def seated(table: Table) -> int:
    return sum(not seat.reserved for seat in table.seats)


@register.filter
def awaited(table: Table) -> str:
    """The people for whom a rematch keeps seats."""
    names = [seat.name for seat in table.seats if seat.reserved]
    return listed(names) if names else ""
