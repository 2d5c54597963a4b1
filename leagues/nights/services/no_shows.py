"""When those at an online table may start without the rest, and who was left behind."""

from collections import defaultdict
from datetime import datetime, timedelta

from games.models import Game, Seat
from leagues.models import Chair, Night, Table

GRACE = timedelta(minutes=15)
LAST_CALL = timedelta(hours=1)


def first_deadline(night: Night, opened: datetime) -> datetime:
    """For players with no earlier game. In a window, nobody is late till late."""
    if night.is_window:
        return max(night.closes_at - LAST_CALL, opened + GRACE)
    return max(night.starts_at, opened) + GRACE


def deadlines(night: Night) -> dict[int, datetime | None]:
    """By online table's id. There is none while any of its players is in an earlier game."""
    tables = night.tables.filter(published=True).select_related("game", "result")
    players = defaultdict(set)
    for pk, member in Chair.objects.filter(table__night=night).values_list("table", "member"):
        players[pk].add(member)
    missed = _missed(night)
    found: dict[int, datetime | None] = {}
    free_from: defaultdict[int, list[datetime | None]] = defaultdict(list)  # by member
    for table in tables.defer("game__snapshot"):  # in the order of the games
        if table.game:
            ends = [end for member in players[table.pk] for end in free_from[member]]
            first = first_deadline(night, table.game.created_at)
            latest = max([first, *(end + GRACE for end in ends if end)])
            found[table.pk] = None if None in ends else latest
        for member in players[table.pk] - missed[table.pk]:
            free_from[member].append(_ends(table, found.get(table.pk)))
    return found


def _ends(table: Table, deadline: datetime | None) -> datetime | None:
    """None until it is known. A game that nobody has begun holds its players only so long."""
    if table.game and table.game.started_at:
        return table.game.finished_at
    return table.result.confirmed_at if table.result else deadline


def _missed(night: Night) -> defaultdict[int, set[int]]:
    """By table id, the members without whom its game was dealt."""
    dealt = Game.objects.filter(league_table__night=night, started_at__isnull=False)
    seats = set(Seat.objects.filter(game__in=dealt).values_list("game", "user"))
    chairs = Chair.objects.filter(table__game__in=dealt, member__user__isnull=False)
    missed = defaultdict(set)
    for table, member, *seat in chairs.values_list(
        "table", "member", "table__game", "member__user"
    ):
        if tuple(seat) not in seats:
            missed[table].add(member)
    return missed
