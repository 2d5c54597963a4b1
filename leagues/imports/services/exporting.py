"""A season's results as one sheet, which imports again to the same standings."""

import datetime
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.spreadsheets import csv_file, xlsx_file
from leagues.imports.services.register import sheet_id
from leagues.imports.services.scoring import as_cell, scoring_of
from leagues.imports.services.stored import TABLES_AT_ONCE, night_keys, scores_at, tables_in
from leagues.models import Season, Table
from leagues.scoring.points import points_for, show
from leagues.sheets.sheet import When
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


HEADINGS = [name.replace("_", " ").capitalize() for name in Line._fields]
WIDTHS = dict(zip("ABCDEFGHIJKL", (12, 14, 7, 7, 24, 7, 8, 12, 28, 14, 15, 40), strict=True))


def as_csv(season: Season) -> bytes:
    return csv_file(_rows(season))


def as_xlsx(season: Season) -> bytes:
    return xlsx_file("Results", _rows(season), WIDTHS)


def _rows(season: Season) -> list[Sequence[object]]:
    lines = list(_lines(season))
    first = [line._replace(scoring=as_cell(scoring_of(season))) for line in lines[:1]]
    return [HEADINGS, *first, *lines[1:]]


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
    worth = iter(points_for([one.place for one in placings if one.place], season.ladders))
    for one in placings:
        line = people[one.member_id]._replace(place=one.place, reason=table.result.why)
        if one.points is not None:
            yield line._replace(counts_as="points", points=Decimal(f"{one.points.normalize():f}"))
        elif when.final:
            yield line._replace(counts_as="final")
        else:
            yield line._replace(counts_as="game", points=Decimal(show(next(worth))))
