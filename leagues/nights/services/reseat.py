"""Changes to a draw, published or not. A table that has started is never touched.

Each returns a sentence for the organiser to pass on.
"""

from collections.abc import Iterable

from core.refusal import Refusal
from leagues.models import Member, Night, Table
from leagues.nights.services import check_in, online
from leagues.nights.services.check_in import Way, mark, need_account
from leagues.nights.services.draws import divisions_of, history_of, reseating
from leagues.nights.services.seating_plan import SeatingPlan, plans_of
from leagues.nights.services.short_tables import mends_for
from leagues.seating.sizes import table_sizes


def swap(night: Night, version: int, game: int, one: Member, other: Member) -> str:
    with reseating(night, version) as current:
        plan = _plan(current, game)
        here, there = _table_of(plan, one), _table_of(plan, other)
        i, j = plan.players[here].index(one), plan.players[there].index(other)
        plan.players[here][i], plan.players[there][j] = other, one
        plan.save()
    return f"{one} and {other} have swapped seats."


def move(night: Night, version: int, member: Member, to: Table) -> str:
    with reseating(night, version) as current:
        plan = _plan(current, to.game_number)
        table = _table_of(plan, member)
        if table == to:
            raise Refusal(f"{member} is at that table already.", "already_seated")
        if len(plan.players[table]) <= 2:
            raise Refusal(
                f"That would leave someone alone at {table.in_a_sentence}. Swap instead.",
                "left_alone",
            )
        plan.players[table].remove(member)
        plan.players[to].append(member)
        plan.save()
    return f"{member} is now at {to.in_a_sentence}."


def switch(night: Night, version: int, table: Table) -> str:
    """From the room to online, or back."""
    with reseating(night, version) as current:
        plan = _plan(current, table.game_number)
        plan.need_open(table)
        table.refresh_from_db()
        if table.game_id:
            online.drop_game(table)
        table.online = not table.online
        table.save(update_fields=["online"])
        if table.online:
            for member in plan.players[table]:
                need_account(member)
            if table.published:
                online.sync_game(table)
    return f"{table} now plays online." if table.online else f"{table} now plays in the room."


def arrive(night: Night, version: int, member: Member, way: str) -> str:
    """Seat a late arrival in every game that still has room. Otherwise they wait."""
    with reseating(night, version) as current:
        if current.final:
            raise Refusal(
                "Only finalists play in a final. Make a substitution instead.", "finalists_only"
            )
        mark(current, member, way)
        news = []
        for game, plan in plans_of(current).items():
            # A game with no table left to start is over, as far as a newcomer is concerned.
            if not plan.table_of(member) and (plan.open_tables or game >= current.games):
                alike = [
                    row.member for row in check_in.waiting(current, game) if row.checked_in == way
                ]
                others = [each for each in alike if each != member]
                news += _place(current, plan, member, way == Way.ONLINE, others)
                plan.save()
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
        for plan in plans_of(current).values():
            if table := plan.open_table_of(member):
                players = plan.players[table]
                players.remove(member)
                if len(players) == 1:
                    alone = players.pop()
                    placed = _place(current, plan, alone, table.online, [])
                    news += placed or [f"{alone} is waiting for a seat."]
                plan.save()
    return " ".join(news)


def mend(night: Night, version: int, table: Table) -> str:
    """Do what is proposed for a table of two."""
    with reseating(night, version) as current:
        plan = _plan(current, table.game_number)
        chosen = next((each for each in mends_for(current, plan) if each.table == table), None)
        if chosen is None:
            raise Refusal(f"There is no longer a move to make for {table.in_a_sentence}.", "stale")
        for member, to in chosen.moves:
            if origin := plan.table_of(member):
                plan.players[origin].remove(member)
            plan.players[to].append(member)
        plan.save()
    return f"Moved {chosen.words}."


def substitute(night: Night, version: int, leaver: Member, stand_in: Member) -> str:
    """The substitute takes the leaver's chairs, and scores for themselves."""
    with reseating(night, version) as current:
        taken = []
        for plan in plans_of(current).values():
            if table := plan.open_table_of(leaver):
                if seat := plan.table_of(stand_in):
                    raise Refusal(
                        f"{stand_in} already has a seat at {seat.in_a_sentence}.", "already_seated"
                    )
                plan.players[table][plan.players[table].index(leaver)] = stand_in
                plan.save()
                taken.append(table)
        if not taken:
            raise Refusal(f"{leaver} has no seat at a table that has yet to start.", "no_seat")
        mark(current, leaver, Way.ABSENT)
        mark(current, stand_in, Way.ONLINE if taken[0].online else Way.ROOM)
    return f"{stand_in} plays instead of {leaver}, and keeps the points they win."


def _place(
    night: Night, plan: SeatingPlan, member: Member, is_online: bool, waiting: list[Member]
) -> list[str]:
    """Fill an empty chair; else start a table with others who wait; else squeeze in."""
    size = night.season.table_size
    tables = [table for table in plan.open_tables if table.online == is_online]
    table = _best_table(night, plan, member, tables) if tables else None
    full = table is None or len(plan.players[table]) >= size
    if full and len(waiting) >= (2 if table else 1):
        company = waiting[: table_sizes(len(waiting) + 1, size)[0] - 1]
        return [_news(plan, plan.add_table(is_online, [member, *company]))]
    if table is None:
        return []
    players = plan.players[table]
    players.append(member)
    if len(players) <= min(size + 1, night.season.rules.max_seats):
        return [f"{member} joins {table.in_a_sentence}."]
    half = len(players) // 2
    plan.players[table] = players[:half]
    return [_news(plan, plan.add_table(is_online, players[half:]))]


def _best_table(night: Night, plan: SeatingPlan, member: Member, tables: Iterable[Table]) -> Table:
    """Their own division, then the smallest table, then the people they have met least."""
    history, division = history_of(night.season, [member]), divisions_of(night.season)

    def fit(table: Table) -> tuple[bool, int, int]:
        others = [each.pk for each in plan.players[table]]
        foreign = all(division[other] != division[member.pk] for other in others)
        return foreign, len(others), sum(history.met(member.pk, other) for other in others)

    return min(tables, key=fit)


def _plan(night: Night, game: int) -> SeatingPlan:
    if plan := plans_of(night, game).get(game):
        return plan
    raise Refusal("That game has no tables.", "no_tables")


def _table_of(plan: SeatingPlan, member: Member) -> Table:
    if table := plan.table_of(member):
        return table
    raise Refusal(f"{member} has no seat in that game.", "no_seat")


def _news(plan: SeatingPlan, table: Table) -> str:
    return f"{table} is new: {', '.join(str(member) for member in plan.players[table])}."
