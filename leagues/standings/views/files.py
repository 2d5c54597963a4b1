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

from core.spreadsheets import BYTE_ORDER_MARK, csv_line
from leagues.scoring.points import show
from leagues.scoring.standings import Row
from leagues.standings.services.by_night import ByNight

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Cells = list[str | int | Decimal | None]


def download(by_night: ByNight, kind: str) -> HttpResponse:
    lines = _lines(by_night)
    body = _workbook(lines) if kind == "xlsx" else BYTE_ORDER_MARK + "".join(map(csv_line, lines))
    name = f"{slugify(f'{by_night.season.club} {by_night.season} standings')}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type=FORMATS[kind], headers=headers)


def _lines(by_night: ByNight) -> list[Cells]:
    head: Cells = ["division", "rank", "player", "points", "played", "wins", "adjustment"]
    lines: list[Cells] = [[*head, *map(str, by_night.nights)]]
    for name, rows in by_night.books.divisions():
        lines += [[name, *_cells(by_night, row)] for row in rows]
    return lines if by_night.season.divisions else [line[1:] for line in lines]


def _cells(by_night: ByNight, row: Row) -> Cells:
    taken: dict[int, Fraction] = defaultdict(Fraction)
    for score in row.scores:
        taken[score.night] += score.points
    nights = [_number(taken[n.pk]) if n.pk in taken else None for n in by_night.nights]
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
