"""Changes to a draw, published or not. A table that has started is never touched.

Each returns a sentence for the organiser to pass on.
"""

from collections.abc import Iterable

from games.services.table import Refusal
from leagues.models import Member, Night, Table
from leagues.seating.sizes import table_sizes
from leagues.services import online
from leagues.services.check_in import Way, mark, need_account, present
from leagues.services.draws import divisions_of, history_of, reseating
from leagues.services.floor import Floor, floors_of
from leagues.services.pairs import mends_for


def swap(night: Night, version: int, game: int, one: Member, other: Member) -> str:
    with reseating(night, version) as current:
        floor = _floor(current, game)
        here, there = _table_of(floor, one), _table_of(floor, other)
        i, j = floor.players[here].index(one), floor.players[there].index(other)
        floor.players[here][i], floor.players[there][j] = other, one
        floor.save()
    return f"{one} and {other} have swapped seats."


def move(night: Night, version: int, member: Member, to: Table) -> str:
    with reseating(night, version) as current:
        floor = _floor(current, to.game_number)
        table = _table_of(floor, member)
        if table == to:
            raise Refusal(f"{member} is at that table already.")
        if len(floor.players[table]) <= 2:
            raise Refusal(f"That would leave someone alone at {_name(table)}. Swap instead.")
        floor.players[table].remove(member)
        floor.players[to].append(member)
        floor.save()
    return f"{member} is now at {_name(to)}."


def switch(night: Night, version: int, table: Table) -> str:
    """From the room to online, or back."""
    with reseating(night, version) as current:
        floor = _floor(current, table.game_number)
        floor.need_open(table)
        table.refresh_from_db()
        if table.game_id:
            online.drop_game(table)
        table.online = not table.online
        table.save(update_fields=["online"])
        if table.online:
            for member in floor.players[table]:
                need_account(member)
            if table.published:
                online.sync_game(table)
    return f"{table} now plays {'online' if table.online else 'in the room'}."


def arrive(night: Night, version: int, member: Member, way: str) -> str:
    """Seat a late arrival in every game that still has room. Otherwise they wait."""
    with reseating(night, version) as current:
        if current.final:
            raise Refusal("Only finalists play in a final. Make a substitution instead.")
        mark(current, member, way)
        here = [row.member for row in present(current) if row.checked_in == way]
        news = []
        for floor in floors_of(current).values():
            # A game with no table left to start is over, as far as a newcomer is concerned.
            last = next(iter(floor.players)).game_number >= current.games
            if not floor.table_of(member) and (floor.open_tables or last):
                waiting = [each for each in here if each != member and not floor.table_of(each)]
                news += _place(current, floor, member, way == Way.ONLINE, waiting)
                floor.save()
    call = " To seat them in the room by video call, check them in as Room." * (way == Way.ONLINE)
    return " ".join(news) or (
        f"{member} is checked in, but no table can take them now. They can play in the next "
        f"game, or with the next person to arrive.{call}"
    )


def leave(night: Night, version: int, member: Member) -> str:
    """Their tables play on one short. Only someone left alone is moved."""
    with reseating(night, version) as current:
        mark(current, member, Way.ABSENT)
        news = [f"{member} has left."]
        for floor in floors_of(current).values():
            if table := floor.open_table_of(member):
                players = floor.players[table]
                players.remove(member)
                if len(players) == 1:
                    alone = players.pop()
                    placed = _place(current, floor, alone, table.online, [])
                    news += placed or [f"{alone} is waiting for a seat."]
                floor.save()
    return " ".join(news)


def mend(night: Night, version: int, table: Table) -> str:
    """Do what is proposed for a table of two."""
    with reseating(night, version) as current:
        floor = _floor(current, table.game_number)
        chosen = next((each for each in mends_for(current, floor) if each.table == table), None)
        if chosen is None:
            raise Refusal(f"There is no longer a move to make for {_name(table)}.")
        for member, to in chosen.moves:
            if origin := floor.table_of(member):
                floor.players[origin].remove(member)
            floor.players[to].append(member)
        floor.save()
    return f"Moved {chosen.words}."


def substitute(night: Night, version: int, leaver: Member, stand_in: Member) -> str:
    """The substitute takes the leaver's chairs, and scores for themselves."""
    with reseating(night, version) as current:
        taken = []
        for floor in floors_of(current).values():
            if table := floor.open_table_of(leaver):
                if seat := floor.table_of(stand_in):
                    raise Refusal(f"{stand_in} already has a seat at {_name(seat)}.")
                floor.players[table][floor.players[table].index(leaver)] = stand_in
                floor.save()
                taken.append(table)
        if not taken:
            raise Refusal(f"{leaver} has no seat at a table that has yet to start.")
        mark(current, leaver, Way.ABSENT)
        mark(current, stand_in, Way.ONLINE if taken[0].online else Way.ROOM)
    return f"{stand_in} plays instead of {leaver}, and keeps the points they win."


def _place(
    night: Night, floor: Floor, member: Member, is_online: bool, waiting: list[Member]
) -> list[str]:
    """Fill an empty chair; else start a table with others who wait; else squeeze in."""
    size = night.season.table_size
    tables = [table for table in floor.open_tables if table.online == is_online]
    table = _best_table(night, floor, member, tables) if tables else None
    full = table is None or len(floor.players[table]) >= size
    if full and len(waiting) >= (2 if table else 1):
        company = waiting[: table_sizes(len(waiting) + 1, size)[0] - 1]
        return [_news(floor, floor.add_table(is_online, [member, *company]))]
    if table is None:
        return []
    players = floor.players[table]
    players.append(member)
    if len(players) <= min(size + 1, night.season.rules.max_seats):
        return [f"{member} joins {_name(table)}."]
    half = len(players) // 2
    floor.players[table] = players[:half]
    return [_news(floor, floor.add_table(is_online, players[half:]))]


def _best_table(night: Night, floor: Floor, member: Member, tables: Iterable[Table]) -> Table:
    """Their own division, then the smallest table, then the people they have met least."""
    history, division = history_of(night.season), divisions_of(night.season)

    def fit(table: Table) -> tuple[bool, int, int]:
        others = [each.pk for each in floor.players[table]]
        foreign = all(division[other] != division[member.pk] for other in others)
        return foreign, len(others), sum(history.met(member.pk, other) for other in others)

    return min(tables, key=fit)


def _floor(night: Night, game: int) -> Floor:
    if floor := floors_of(night).get(game):
        return floor
    raise Refusal("That game has no tables.")


def _table_of(floor: Floor, member: Member) -> Table:
    if table := floor.table_of(member):
        return table
    raise Refusal(f"{member} has no seat in that game.")


def _name(table: Table) -> str:
    return str(table).lower()


def _news(floor: Floor, table: Table) -> str:
    return f"{table} is new: {', '.join(member.name for member in floor.players[table])}."
