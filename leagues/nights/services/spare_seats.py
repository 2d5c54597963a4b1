"""Finding a seat for one more, at tables that have yet to start."""

from collections.abc import Iterable

from leagues.models import Member, Night, Table
from leagues.nights.services.draws import divisions_of, history_of
from leagues.nights.services.seating_plan import SeatingPlan
from leagues.seating.sizes import table_sizes


def find_seat(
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
        return [f"{night.season.club.label(member)} joins {table.in_a_sentence}."]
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


def _news(plan: SeatingPlan, table: Table) -> str:
    label = table.night.season.club.label
    return f"{table} is new: {', '.join(map(label, plan.players[table]))}."
