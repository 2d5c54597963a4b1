"""A cup laid out for reading: the rounds so far, and the shape of those to come."""

from collections.abc import Iterator
from typing import NamedTuple

from leagues.formats.services.bracket import GOING_ON, Cup, Fate, Heat, Line
from leagues.seating.cup import Stage

LINES_ON_A_SCREEN = 22  # of one round, with its tables' headings, in the smallest type
FATES = {
    Fate.PLAYING: "",
    Fate.WON: "Winner",
    Fate.THROUGH: "Through",
    Fate.RUNNER_UP: "Best runner-up",
    Fate.HOPING: "May go through",
    Fate.EXCUSED: "Goes on",
    Fate.OUT: "Out",
    Fate.MISSED: "Did not play",
}


class Row(NamedTuple):
    member: int
    name: str
    seed: int
    place: int | None
    fate: str
    note: str
    going_on: bool
    by_seed: bool

    @property
    def plain(self) -> bool:
        """A tick, or the lack of one, says it all."""
        return self.fate in (Fate.THROUGH, Fate.OUT, Fate.WON) and not self.by_seed


class Column(NamedTuple):
    name: str
    stage: Stage
    final: bool
    heats: list[tuple[Heat, list[Row]]]  # none until it is drawn

    @property
    def players(self) -> int:
        return sum(len(rows) for _, rows in self.heats) or sum(self.stage.sizes)

    @property
    def fits_a_screen(self) -> bool:
        return not self.heats or self.players + len(self.heats) <= LINES_ON_A_SCREEN

    @property
    def going_on(self) -> list[Row]:
        return [row for _, rows in self.heats for row in rows if row.going_on]


def round_name(number: int, *, final: bool) -> str:
    return "Final" if final else f"Round {number}"


def columns_of(cup: Cup) -> list[Column]:
    columns = [
        Column(
            round_name(number, final=each.final),
            each.stage,
            each.final,
            _heats(cup, number),
        )
        for number, each in enumerate(cup.rounds, 1)
    ]
    for number, stage in enumerate(cup.cut.plan(_next_field(cup)), len(columns) + 1):
        final = len(stage.sizes) == 1
        columns.append(Column(round_name(number, final=final), stage, final, []))
    return columns


def _next_field(cup: Cup) -> int:
    """How many the next round should have."""
    if cup.winners or (cup.rounds and cup.rounds[-1].final):
        return 0
    if not cup.rounds or cup.rounds[-1].finished:
        return len(cup.left_in)
    last = cup.rounds[-1]
    return last.stage.through + last.stage.runners_up + len(last.those(Fate.EXCUSED))


def _heats(cup: Cup, number: int) -> list[tuple[Heat, list[Row]]]:
    this, *later = cup.rounds[number - 1 :]
    left = this.those(*GOING_ON) & (cup.gone | cup.away)
    if later:
        left -= later[0].those()
    else:
        left |= this.those(Fate.PLAYING, Fate.HOPING) & cup.gone
    return [
        (heat, [_row(cup, line, withdrawn=line.member in left) for line in heat.lines])
        for heat in this.heats
    ]


def _row(cup: Cup, line: Line, *, withdrawn: bool) -> Row:
    note = "Through on seeding" if line.by_seed else FATES[line.fate]
    return Row(
        line.member,
        cup.season.club.labels_by_id[line.member],
        cup.seeds[line.member],
        line.place,
        "withdrawn" if withdrawn else line.fate,
        "Withdrawn" if withdrawn else note,
        not withdrawn and line.fate in (*GOING_ON, Fate.WON),
        line.by_seed,
    )


def as_sheet(cup: Cup) -> Iterator[list[str | int | None]]:
    yield ["Round", "Night", "Table", "Seed", "Player", "Place", "Outcome"]
    for column in columns_of(cup):
        for heat, rows in column.heats:
            where: list[str | int] = [column.name, str(heat.table.night), heat.table.number]
            yield from ([*where, row.seed, row.name, row.place, row.note] for row in rows)
