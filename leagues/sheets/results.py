"""A row for each player at each table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from games.engine.rules import MAX_SEATS
from leagues.limits import MAX_NAME, MAX_REASON
from leagues.scoring.points import competition_ranks
from leagues.sheets.dates import Calendar, exported_week, names_a_night
from leagues.sheets.headings import Header
from leagues.sheets.people import People
from leagues.sheets.sheet import Adjusted, Line, Played, Sheet, When, quoted
from leagues.sheets.values import number_in, place_in, plain, points_in

COUNTS_AS = ("game", "final", "void", "void final", "points", "adjustment", "entry")
Spot = tuple[When, str, str]  # the night, the game and the table


def read_results(header: Header, body: list[Line], day_first: bool) -> Sheet:
    for needed in (("date", "night"), ("table",), ("place",)):
        if not header.columns.keys() & set(needed):
            raise header.line.wrong(f"results need a column headed “{needed[0].title()}”.")
    dates = (header.read(line, meaning) for line in body for meaning in ("date", "night"))
    calendar, people = Calendar(dates, day_first), People(header, body)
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
        _seat(played, lines, header, people)
        sheet.tables.append(played)
    sheet.warnings += _at_two_tables(sheet)
    return sheet


def _filled_down(
    header: Header, body: list[Line], calendar: Calendar, sheet: Sheet
) -> Iterator[tuple[Spot, Line]]:
    """A date, game or table may be written only on its first row."""
    dated = any(header.read(line, "date") for line in body)
    when, game, table = None, "", ""
    for line in body:
        written = header.read(line, "date" if dated else "night")
        playing = header.name(line) or header.read(line, "place")
        if written and not names_a_night(written) and (dated or not playing):
            if playing:
                raise line.wrong(f"{quoted(written)} is not a date. Write it like 2026-01-13.")
            sheet.warnings.append(f"Row {line.number} names no player and was left out.")
            continue
        if written and (night := calendar.when(line, written)) != when:
            when, game, table = night, "", ""
        game = _label(header.read(line, "game")) or game
        table = _label(header.read(line, "table")) or table
        if not playing:
            continue
        if when is None or not table:
            raise line.wrong("the table is missing." if when else "the date or week is missing.")
        yield (when, game or "1", table), line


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
            sheet.adjustments.append(Adjusted(people.key(line), points, reason))
        else:
            written, name = header.read(line, "date"), header.read(line, "night")[:MAX_NAME]
            day = calendar.when(line, written).day if written else None
            table = _label(header.read(line, "table"))
            if not table or not (day if written else name):
                raise line.wrong("the date or the table is missing or cannot be read.")
            game = _label(header.read(line, "game")) or "1"
            week = None if day else exported_week(name)
            yield (When(day, name, "final" in counts, week), game, table), line


def _points(header: Header, line: Line) -> Decimal:
    points = points_in(line, header.read(line, "points"))
    if points is None:
        raise line.wrong("the points are missing.")
    return points


def _label(text: str) -> str:
    number = re.fullmatch(
        r"(?:table|game|round|tbl|[tg]|)[ .#]*0*(\d+)(?:[.,]0+)?", plain(text[:80])
    )
    return number[1] if number else plain(text)


def _numbered(labels: list[tuple[object, str]]) -> dict[tuple[object, str], int]:
    """Within each group numbers are kept, and names such as A and B are counted off."""
    groups: dict[object, dict[str, None]] = defaultdict(dict)
    for group, label in labels:
        groups[group][label] = None
    numbers = {}
    for group, names in groups.items():
        kept = all(re.fullmatch("[1-9][0-9]{0,3}", name) for name in names)
        for count, name in enumerate(names, 1):
            numbers[group, name] = int(name) if kept else count
    return numbers


def _seat(table: Played, lines: list[Line], header: Header, people: People) -> None:
    kinds = {header.read(line, "counts").lower() or "game" for line in lines}
    if len(kinds) > 1:
        raise lines[0].wrong(f"the rows of {table} differ in “Counts as”.")
    table.void, table.points = bool(kinds & {"void", "void final"}), "points" in kinds
    table.reason = header.read(lines[0], "reason")[:MAX_REASON]
    for line in lines:
        if table.void and not header.name(line):
            continue
        key, name = people.key(line), header.name(line)
        if key in table.scores:
            raise line.wrong(f"{name} is twice at {table}. For two games, add a Game column.")
        if table.void or table.points:
            table.scores[key] = None if table.void else _points(header, line)
            continue
        table.scores[key] = place_in(line, header.read(line, "place"), name)
        if (stated := number_in(header.read(line, "points"))) is not None:
            table.stated[key] = stated
    if not table.void and not table.points:
        _rank(table, lines[0], header)


def _rank(table: Played, line: Line, header: Header) -> None:
    places = [int(place or 0) for place in table.scores.values()]
    if len(places) == 1:
        written = quoted(header.read(line, "table") or str(table.number))
        raise line.wrong(f"table {written} on {table.when} has only one player.")
    if len(places) > MAX_SEATS:
        raise line.wrong(f"{table} has {len(places)} players, and a table seats {MAX_SEATS}.")
    ranks, distinct = competition_ranks(places), sorted(set(places))
    if places not in (ranks, [distinct.index(place) + 1 for place in places]):
        written = ", ".join(map(str, sorted(places)))
        raise line.wrong(f"the places at {table} are {written}. Is a player missing?")
    table.scores = dict(zip(table.scores, ranks, strict=True))


def _at_two_tables(sheet: Sheet) -> list[str]:
    seats = Counter(
        (table.when, table.game, key)
        for table in sheet.tables
        if not table.void
        for key in table.scores
    )
    return [
        f"{sheet.people[key].name} is at {count} tables in one game on {when}. Each counts."
        for (when, _, key), count in seats.items()
        if count > 1
    ]
