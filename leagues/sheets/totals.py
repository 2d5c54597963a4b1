"""A final table: each player's total, carried forward with no games behind it."""

from decimal import Decimal

from leagues.sheets.headings import Header
from leagues.sheets.people import People
from leagues.sheets.sheet import Adjusted, Line, Sheet, quoted
from leagues.sheets.values import points_in

CARRIED_FORWARD = "Carried forward"  # the reason, as an export writes it


def read_totals(header: Header, body: list[Line]) -> Sheet:
    people = People(header, body)
    sheet = Sheet("totals", people.found)
    for key, line in people.one_to_a_row(body):
        person = sheet.people[key]
        person.division = person.division or ""  # so that someone on nothing is in the season too
        carry_forward(sheet, key, line, header.read(line, "total"))
    sheet.warnings += names_alone(header, body)
    return sheet


def names_alone(header: Header, body: list[Line]) -> list[str]:
    """A warning for each. It may be someone who never came, or else a subheading or a footnote."""
    return [
        f"Row {line.number}: {quoted(header.name(line))} has no results, and was read as a player."
        for line in body
        if sum(map(bool, line.cells)) == 1
    ]


def carry_forward(sheet: Sheet, key: str, line: Line, written: str) -> None:
    if points := round(points_in(line, written) or Decimal(), 2):
        sheet.adjustments.append(Adjusted(key, points, CARRIED_FORWARD, carried=True))
