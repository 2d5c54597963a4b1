"""A season's results as one sheet, which imports again to the same standings."""

import datetime
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.spreadsheets import csv_file, xlsx_file
from leagues.imports.services.register import sheet_id
from leagues.imports.services.scoring import as_cell, cup_part, scoring_of
from leagues.imports.services.stored import TABLES_AT_ONCE, night_keys, scores_at, tables_in
from leagues.models import Season, Table
from leagues.scoring.points import show
from leagues.sheets.choices import FIGURES
from leagues.sheets.sheet import When
from leagues.standings.services.figures import points_at
from leagues.standings.services.standings import books_of


class Line(NamedTuple):
    date: datetime.date | None = None
    night: str = ""
    game: int | None = None
    table: int | None = None
    player: str = ""
    place: int | None = None
    points: Decimal | None = None
    counts_as: str = ""
    reason: str = ""
    division: str = ""
    member_id: str = ""
    scoring: str = ""
    lives: int | None = None
    rounds: int | None = None
    thirty_ones: int | None = None
    typed: Decimal | None = None


HEADINGS = [FIGURES.get(name) or name.replace("_", " ").capitalize() for name in Line._fields]
WIDTHS = dict(zip("ABCDEFGHIJKL", (12, 14, 7, 7, 24, 7, 8, 12, 28, 14, 15, 40), strict=True))
WIDTHS |= dict.fromkeys("MNOP", 16)


def as_csv(season: Season) -> bytes:
    return csv_file(_rows(season))


def as_xlsx(season: Season) -> bytes:
    return xlsx_file("Results", _rows(season), WIDTHS)


def _rows(season: Season) -> list[Sequence[object]]:
    lines = list(_lines(season))
    first = [
        line._replace(scoring=as_cell(scoring_of(season)) + cup_part(season)) for line in lines[:1]
    ]
    rows: list[Sequence[object]] = [HEADINGS, *first, *lines[1:]]
    plain = len(HEADINGS) - len(FIGURES)
    if season.extras.asked or any(cell is not None for line in lines for cell in line[plain:]):
        return rows
    return [row[:plain] for row in rows]


def _lines(season: Season) -> Iterator[Line]:
    books = books_of(season)
    people = {
        member: Line(player=name, member_id=sheet_id(season.club, member))
        for member, name in books.names.items()
    }
    # First, and top division first: that is how an import learns their order.
    for division in books.divisions():
        for row in division.rows:
            if division.name or row.member in books.entered:
                yield people[row.member]._replace(counts_as="entry", division=division.name)
    nights = {night.pk: when for when, night in night_keys(season).items()}
    tables = tables_in(season).exclude(result=None)
    in_order = tables.order_by("night__starts_at", "night", "game_number", "number")
    for table in in_order.iterator(TABLES_AT_ONCE):
        when = nights[table.night_id]
        for line in _seats(season, table, when, people):
            yield line._replace(
                date=when.day, night=when.name, game=table.game_number, table=table.number
            )
    for one in season.adjustments.all():
        yield people[one.member_id]._replace(
            counts_as="adjustment", points=one.points, reason=one.why
        )


def _seats(season: Season, table: Table, when: When, people: dict[int, Line]) -> Iterator[Line]:
    assert table.result is not None
    if table.result.void:
        counts_as = "void final" if when.final else "void"
        for line in [people[member] for member in scores_at(table)] or [Line()]:
            yield line._replace(counts_as=counts_as, reason=table.result.why)
        return
    placings = table.result.placings.all()
    worth = iter(points_at([one for one in placings if one.place], season))
    for one in placings:
        line = people[one.member_id]._replace(
            place=one.place,
            reason=table.result.why,
            lives=one.lives,
            rounds=one.rounds,
            thirty_ones=one.thirty_ones,
            typed=_trimmed(one.typed),
        )
        if one.points is not None:
            yield line._replace(counts_as="points", points=_trimmed(one.points))
        elif when.final:
            yield line._replace(counts_as="final")
        else:
            yield line._replace(counts_as="game", points=Decimal(show(next(worth))))


def _trimmed(points: Decimal | None) -> Decimal | None:
    return None if points is None else Decimal(f"{points.normalize():f}")
