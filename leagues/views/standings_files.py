"""The standings as a spreadsheet, with a column of points for each night."""

import io
import re
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from openpyxl import Workbook

from games.spreadsheets import BYTE_ORDER_MARK, csv_line
from leagues.scoring.points import show
from leagues.scoring.standings import Row
from leagues.services.race import Race

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Cells = list[str | int | Decimal | None]


def download(race: Race, kind: str) -> HttpResponse:
    lines = _lines(race)
    body = _workbook(lines) if kind == "xlsx" else BYTE_ORDER_MARK + "".join(map(csv_line, lines))
    name = f"{slugify(f'{race.season.club} {race.season} standings')}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type=FORMATS[kind], headers=headers)


def _lines(race: Race) -> list[Cells]:
    head: Cells = ["division", "rank", "player", "points", "played", "wins", "adjustment"]
    lines: list[Cells] = [[*head, *map(str, race.nights)]]
    for name, rows in race.books.divisions():
        lines += [[name, *_cells(race, row)] for row in rows]
    return lines if race.season.divisions else [line[1:] for line in lines]


def _cells(race: Race, row: Row) -> Cells:
    by_night: dict[int, Fraction] = defaultdict(Fraction)
    for score in row.scores:
        by_night[score.night] += score.points
    nights = [_number(by_night[n.pk]) if n.pk in by_night else None for n in race.nights]
    points, adjustment = _number(row.points), _number(row.adjustment)
    return [row.rank, row.name, points, row.played, row.wins, adjustment, *nights]


def _number(points: Fraction) -> Decimal:
    return Decimal(show(points))


def _workbook(lines: list[Cells]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Standings", "A2"
    for down, line in enumerate(lines, 1):
        for across, value in enumerate(line, 1):
            if isinstance(value, str):
                # Left to itself, openpyxl stores text that starts with = as a formula.
                cell = sheet.cell(down, across, NOT_XML.sub("", value))
                cell.data_type = "s"
                column = sheet.column_dimensions[cell.column_letter]
                column.width = max(column.width, len(value) + 2)
            else:
                sheet.cell(down, across, value)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
