"""Players one way and nights the other, with points or places where they cross."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

from leagues.scoring.points import show
from leagues.sheets.dates import Calendar
from leagues.sheets.headings import HEADING_JOIN, Header, night_in
from leagues.sheets.people import Names, People
from leagues.sheets.sheet import Line, Played, Sheet, When, quoted
from leagues.sheets.tables import Numbering, calendar_of, check_places, rows_by_night
from leagues.sheets.totals import carry_forward, names_alone
from leagues.sheets.values import is_absent, number_in, place_in, points_in

ROUNDING = Decimal("0.011")
HALF_A_CENT = Decimal("0.005")  # by which each night may have been rounded


def read_grid(header: Header, body: list[Line], day_first: bool, places: bool = False) -> Sheet:
    """A row for each player."""
    people = People(header, body)
    sheet = Sheet("grid", people.found)
    nights = _nights(header, day_first, places, sheet)
    for key, line in people.one_to_a_row(body):
        scores = _scores(header, line, places)
        for at, score in scores.items():
            nights[at].scores[key] = score
        adjustment = header.read(line, "adjustment")
        carry_forward(sheet, key, line, adjustment)
        if not places:
            total = Decimal(sum(scores.values())) + (number_in(adjustment) or 0)
            sheet.warnings += _wrong_total(header, line, total, len(scores))
    sheet.warnings += names_alone(header, body)
    sheet.tables = [night for night in nights.values() if night.scores]
    for table in sheet.tables if places else ():
        check_places(table, header.line)
    return sheet


def read_turned(header: Header, body: list[Line], day_first: bool, places: bool) -> Sheet:
    """A row for each night, or for each game of one."""
    calendar, names, numbering = calendar_of(header, body, day_first), Names(), Numbering(header)
    sheet = Sheet("grid", names.found, unclear_date=calendar.unclear)
    top = header.line
    keys = {at: names.key_of(top, top.cell(at).split(HEADING_JOIN)[0]) for at in header.nights}
    for key, count in Counter(keys.values()).items():
        if count > 1:
            raise top.wrong(f"{count} columns are headed {sheet.people[key].name}.")
    for when, line in rows_by_night(header, body, calendar, sheet):
        if scores := {keys[at]: score for at, score in _scores(header, line, places).items()}:
            table = numbering.table(when, line, scores)
            table.scores.update(scores)
            table.points = not places
            if places:
                check_places(table, line, header.read(line, "table"))
            sheet.tables.append(table)
    return sheet


def _nights(header: Header, day_first: bool, places: bool, sheet: Sheet) -> dict[int, Played]:
    top = header.line
    labels = {
        at: night_in(top.cell(at)) or top.cell(at).split(HEADING_JOIN)[0] for at in header.nights
    }
    calendar = Calendar(labels.values(), day_first)
    sheet.unclear_date = calendar.unclear
    games: Counter[When] = Counter()
    nights = {}
    for week, (at, label) in enumerate(labels.items(), 1):
        when = calendar.when(top, label) if label else When.of_week(week)
        games[when] += 1
        nights[at] = Played(when, games[when], points=not places)
        if games[when] == 2 and HEADING_JOIN not in top.cell(at):
            sheet.warnings.append(f"More than one column is headed {when}. Each counts as a game.")
    return nights


def _scores(header: Header, line: Line, places: bool) -> dict[int, int | Decimal]:
    """By column, for those who played."""
    width = len(header.line.cells)
    if width and any(map(str.isdigit, line.cells[max(width, header.nights[-1] + 1) :])):
        raise line.wrong("it has more cells than the header. Is a decimal comma splitting one?")
    scores: dict[int, int | Decimal] = {}
    cells, end = line.cells, len(line.cells)
    for at in header.nights:
        if at >= end:
            break
        if not (text := cells[at]):
            continue
        if not places:
            if (points := points_in(line, text)) is not None:
                scores[at] = points
        elif not is_absent(text) and (place := place_in(line, text, "")):
            scores[at] = place
    return scores


def _wrong_total(header: Header, line: Line, total: Decimal, nights: int) -> list[str]:
    written = header.read(line, "total") or header.read(line, "points")
    stated = number_in(written)
    if not written or (
        stated is not None and abs(stated - total) < max(ROUNDING, HALF_A_CENT * (nights + 1))
    ):
        return []
    return [
        f"Row {line.number}: the total for {header.name(line)} is {quoted(written)}, "
        f"but the nights add up to {show(Fraction(total))}, which stands."
    ]
