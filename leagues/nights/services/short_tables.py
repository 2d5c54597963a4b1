"""Tables that a leaver has reduced to two, and the mend for each that disturbs least."""

from collections.abc import Iterator
from typing import NamedTuple

from leagues.models import Attendance, Member, Night, Table
from leagues.nights.services import check_in
from leagues.nights.services.check_in import Way
from leagues.nights.services.draws import divisions_of, history_of
from leagues.nights.services.seating_plan import SeatingPlan
from leagues.seating.sizes import fewest_at_a_table

Moves = list[tuple[Member, Table]]


class Mend(NamedTuple):
    table: Table
    moves: Moves

    @property
    def words(self) -> str:
        label = self.table.night.season.club.label
        if len(self.moves) > 1 and self.moves[0][1] == self.moves[1][1]:
            names = " and ".join(label(member) for member, _ in self.moves)
            return f"{names} to {self.moves[0][1].in_a_sentence}"
        return " and ".join(f"{label(who)} to {to.in_a_sentence}" for who, to in self.moves)


def mends_for(night: Night, floor: SeatingPlan) -> list[Mend]:
    """None for a table that has nobody to turn to: it plays as two."""
    fewest = fewest_at_a_table(night.season.table_size)
    short = [table for table in floor.open_tables if len(floor.players[table]) < fewest]
    if night.final or not short:
        return []
    history = history_of(night.season, [each for table in short for each in floor.players[table]])
    division = divisions_of(night.season)
    waiting = check_in.waiting(night, short[0].game_number)

    def cost(option: tuple[int, Moves]) -> tuple[int, int, int]:
        """Keep divisions apart, then disturb least, then avoid repeat meetings."""
        upheaval, moves = option
        company = [(who.pk, [each.pk for each in floor.players[to]]) for who, to in moves]
        foreign = sum(division[who] not in {division[pk] for pk in at} for who, at in company)
        return foreign, upheaval, sum(history.met(who, pk) for who, at in company for pk in at)

    found = [
        Mend(table, min(_options(night, floor, table, waiting), key=cost, default=(0, []))[1])
        for table in short
    ]
    return [mend for mend in found if mend.moves]


def _options(
    night: Night, plan: SeatingPlan, table: Table, waiting: list[Attendance]
) -> Iterator[tuple[int, Moves]]:
    """Each with its upheaval, from seating someone who waits (0) to changing two tables (4)."""
    size, pair = night.season.table_size, plan.players[table]
    most = min(size + 1, night.season.rules.max_seats)
    way = Way.ONLINE if table.online else Way.ROOM
    yield from ((0, [(row.member, table)]) for row in waiting if row.checked_in == way)
    others = [each for each in plan.open_tables if each != table and each.online == table.online]
    for other in others:
        players = plan.players[other]
        if (together := len(players) + len(pair)) <= most:
            yield 1 if together <= size else 3, [(member, other) for member in pair]
        if len(players) > fewest_at_a_table(size):
            yield from ((2, [(member, table)]) for member in players)
    roomy = [other for other in others if len(plan.players[other]) < most]
    if len(roomy) >= len(pair):
        yield 4, list(zip(pair, roomy, strict=False))
