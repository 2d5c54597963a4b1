"""A row for each player, and a column of points for each night."""

from decimal import Decimal
from fractions import Fraction

from leagues.scoring.points import show
from leagues.sheets.dates import Calendar
from leagues.sheets.headings import Header
from leagues.sheets.people import People
from leagues.sheets.sheet import Line, Played, Sheet, quoted
from leagues.sheets.values import number_in, points_in

ROUNDING = Decimal("0.011")


def read_grid(header: Header, body: list[Line], day_first: bool) -> Sheet:
    top = header.line
    calendar = Calendar(map(top.cell, header.nights), day_first)
    nights = {at: Played(calendar.when(top, top.cell(at)), points=True) for at in header.nights}
    if len({night.when for night in nights.values()}) < len(nights):
        raise top.wrong("two columns are headed with the same night. Rename one.")
    people = People(header, body)
    sheet = Sheet("grid", people.found, unclear_date=calendar.unclear)
    rows: dict[str, int] = {}
    for line in body:
        if number_in(header.name(line)) is not None and not top.cells[0]:
            raise line.wrong("it starts with a number. Add a column of names, headed “Player”.")
        key = people.key(line)
        if rows.setdefault(key, line.number) != line.number:
            raise line.wrong(f"{header.name(line)} is also in row {rows[key]}.")
        if any(map(str.isdigit, line.cells[len(top.cells) :])):
            raise line.wrong("it has more cells than the header. Is a decimal comma splitting one?")
        total = Decimal()
        for column, night in nights.items():
            if (points := points_in(line, line.cell(column))) is not None:
                night.scores[key] = points
                total += points
        sheet.warnings += _wrong_total(header, line, total)
    sheet.tables = [night for night in nights.values() if night.scores]
    return sheet


def _wrong_total(header: Header, line: Line, total: Decimal) -> list[str]:
    written = header.read(line, "total") or header.read(line, "points")
    stated = number_in(written)
    if not written or (stated is not None and abs(stated - total) < ROUNDING):
        return []
    return [
        f"Row {line.number}: the total for {header.name(line)} is {quoted(written)}, "
        f"but the nights add up to {show(Fraction(total))}, which stands."
    ]
