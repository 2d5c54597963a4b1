"""A row for each player at each table."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from leagues.limits import MAX_NAME, MAX_REASON
from leagues.scoring.extras import UNRECORDED
from leagues.sheets.choices import FIGURES
from leagues.sheets.dates import Calendar, exported_week
from leagues.sheets.figures import figures_in
from leagues.sheets.headings import DATING, Header
from leagues.sheets.people import NAMESAKES, People
from leagues.sheets.sheet import Adjusted, Line, Played, Sheet, When
from leagues.sheets.tables import (
    NUMBERED,
    at_two_tables,
    calendar_of,
    check_places,
    is_dated,
    is_remark,
    label,
)
from leagues.sheets.totals import CARRIED_FORWARD
from leagues.sheets.values import is_absent, number_in, place_in, points_in

COUNTS_AS = ("game", "final", "void", "void final", "points", "adjustment", "entry")
Spot = tuple[When, str, str]  # the night, the game and the table


def read_results(header: Header, body: list[Line], day_first: bool) -> Sheet:
    if not header.columns.keys() & DATING:
        raise header.line.wrong("results need a column for the date or the week.")
    if not header.columns.keys() & {"place", "points"}:
        raise header.line.wrong("results need a column for the place or the points.")
    calendar, people = calendar_of(header, body, day_first), People(header, body)
    sheet = Sheet("results", people.found, unclear_date=calendar.unclear)
    tables: dict[Spot, list[Line]] = defaultdict(list)
    if "counts" in header.columns:
        sheet.scoring = next(filter(None, (header.read(line, "scoring") for line in body)), "")
        spots = _exported(header, body, calendar, people, sheet)
    else:
        spots = _filled_down(header, body, calendar, sheet)
    for spot, line in spots:
        tables[spot].append(line)
    games = _numbered([(when, game) for when, game, _ in tables])
    numbers = _numbered([((when, game), table) for when, game, table in tables])
    for (when, game, table), lines in tables.items():
        played = Played(when, games[when, game], numbers[(when, game), table])
        _seat(played, _present(lines, header, sheet), header, people, sheet)
        if played.scores or played.void:
            sheet.tables.append(played)
    sheet.warnings += at_two_tables(sheet)
    return sheet


def _filled_down(
    header: Header, body: list[Line], calendar: Calendar, sheet: Sheet
) -> Iterator[tuple[Spot, Line]]:
    """A date, game or table may be written only on its first row."""
    dated = is_dated(header, body)
    tabled = any(header.read(line, "table") for line in body)
    when, game, table = None, "", ""
    for line in body:
        written = header.read(line, "date" if dated else "night")
        playing = bool(header.name(line) or _result(header, line))
        if is_remark(line, written, sheet, dated=dated, playing=playing):
            continue
        if written and (night := calendar.when(line, written)) != when:
            when, game, table = night, "", ""
        game = label(header.read(line, "game")) or game
        table = label(header.read(line, "table")) or table
        if not playing:
            continue
        if when is None:
            raise line.wrong("the date or week is missing.")
        if not table and tabled and not is_absent(_result(header, line)):
            raise line.wrong("the table is missing.")
        yield (when, game or "1", table or "1"), line


def _result(header: Header, line: Line) -> str:
    return header.read(line, "place" if "place" in header.columns else "points")


def _present(lines: list[Line], header: Header, sheet: Sheet) -> list[Line]:
    """Many sheets list everyone every night, and leave the result blank for those who were away."""
    away = [line for line in lines if is_absent(_result(header, line)) and header.name(line)]
    if "counts" in header.columns or ("place" in header.columns and len(lines) - len(away) == 1):
        return lines
    sheet.warnings += [
        f"Row {line.number}: {header.name(line)[:MAX_NAME]} has no result, and was taken as absent."
        for line in away
    ]
    rows = {line.number for line in away}
    return [line for line in lines if line.number not in rows]


def _exported(
    header: Header, body: list[Line], calendar: Calendar, people: People, sheet: Sheet
) -> Iterator[tuple[Spot, Line]]:
    """Every row of an export stands alone, and not all are about a table."""
    for line in body:
        counts = header.read(line, "counts").lower() or "game"
        if counts not in COUNTS_AS:
            raise line.wrong(f"“Counts as” must be one of: {', '.join(COUNTS_AS)}.")
        if counts == "entry":
            people.found[people.key(line)].division = header.read(line, "division")[:MAX_NAME]
        elif counts == "adjustment":
            reason = header.read(line, "reason")[:MAX_REASON]
            points = round(_points(header, line), 2)
            carried = reason == CARRIED_FORWARD
            sheet.adjustments.append(Adjusted(people.key(line), points, reason, carried))
        else:
            written, name = header.read(line, "date"), header.read(line, "night")[:MAX_NAME]
            day = calendar.when(line, written).day if written else None
            table = label(header.read(line, "table"))
            if not table or not (day if written else name):
                raise line.wrong("the date or the table is missing or cannot be read.")
            game = label(header.read(line, "game")) or "1"
            week = None if day else exported_week(name)
            yield (When(day, name, "final" in counts, week), game, table), line


def _points(header: Header, line: Line) -> Decimal:
    points = points_in(line, header.read(line, "points"))
    if points is None:
        raise line.wrong("the points are missing.")
    return points


def _numbered(labels: list[tuple[object, str]]) -> dict[tuple[object, str], int]:
    """Within each group numbers are kept, and names such as A and B are counted off."""
    groups: dict[object, dict[str, None]] = defaultdict(dict)
    for group, name in labels:
        groups[group][name] = None
    numbers = {}
    for group, names in groups.items():
        kept = all(map(NUMBERED.fullmatch, names))
        for count, name in enumerate(names, 1):
            numbers[group, name] = int(name) if kept else count
    return numbers


def _seat(table: Played, lines: list[Line], header: Header, people: People, sheet: Sheet) -> None:
    if not lines:
        return
    kinds = {header.read(line, "counts").lower() or "game" for line in lines}
    if len(kinds) > 1:
        raise lines[0].wrong(f"the rows of {table} differ in “Counts as”.")
    table.void, table.points = bool(kinds & {"void", "void final"}), "points" in kinds
    table.points |= not table.void and "place" not in header.columns
    table.reason = header.read(lines[0], "reason")[:MAX_REASON]
    figured = not header.columns.keys().isdisjoint(FIGURES)
    for line in lines:
        if table.void and not header.name(line):
            continue
        key, name = people.key(line), header.name(line)
        if key in table.scores:
            raise line.wrong(
                f"{name} is twice at {table}. For two games, add a Game column. {NAMESAKES}"
            )
        if table.void or table.points:
            table.scores[key] = None if table.void else _points(header, line)
            continue
        table.scores[key] = place_in(line, header.read(line, "place"), name)
        if (stated := number_in(header.read(line, "points"))) is not None:
            table.stated[key] = stated
        if figured and (figures := figures_in(header, line, sheet.warnings)) != UNRECORDED:
            table.figures[key] = figures
    if not table.void and not table.points:
        written = next(filter(None, (header.read(line, "table") for line in lines)), "")
        check_places(
            table, lines[0], written or (str(table.number) if "table" in header.columns else "")
        )
