"""What the layouts share: a row's night, game and table, and whether places add up."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from games.engine.rules import MAX_SEATS
from leagues.scoring.points import competition_ranks
from leagues.sheets.dates import Calendar, names_a_night
from leagues.sheets.headings import Header
from leagues.sheets.sheet import Line, Played, Sheet, When, quoted
from leagues.sheets.values import plain


def label(text: str) -> str:
    number = re.fullmatch(
        r"(?:table|game|round|tbl|[tg]|)[ .#]*0*(\d+)(?:[.,]0+)?", plain(text[:80])
    )
    return number[1] if number else plain(text)


def calendar_of(header: Header, body: list[Line], day_first: bool) -> Calendar:
    meaning = "date" if is_dated(header, body) or "counts" in header.columns else "night"
    return Calendar((header.read(line, meaning) for line in body), day_first)


def is_dated(header: Header, body: list[Line]) -> bool:
    return any(header.read(line, "date") for line in body)


def rows_by_night(
    header: Header, body: list[Line], calendar: Calendar, sheet: Sheet
) -> Iterator[tuple[When, Line]]:
    """The rows with anything in the columns of results. A date may be only on its first row."""
    dated, when = is_dated(header, body), None
    for count, line in enumerate(body, 1):
        written = header.read(line, "date" if dated else "night")
        playing = any(map(line.cell, header.nights))
        if not header.columns.keys() & {"date", "night"}:
            written = f"Game {count}"
        elif written and not names_a_night(written) and (dated or not playing):
            if playing:
                raise line.wrong(f"{quoted(written)} is not a date. Write it like 2026-01-13.")
            sheet.warnings.append(f"Row {line.number} names no player and was left out.")
            continue
        when = calendar.when(line, written) if written else when
        if playing:
            if when is None:
                raise line.wrong("the date or week is missing.")
            yield when, line


class Numbering:
    """For a table on each row. A new game starts when a player or a table comes up again."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.games: dict[When, int] = {}
        self.seated: dict[tuple[When, int], set[str]] = {}
        self.tables: dict[tuple[When, int], set[int]] = {}

    def table(self, when: When, line: Line, players: Collection[str]) -> Played:
        game = self._written(line, "game") or self.games.get(when, 1)
        number = self._written(line, "table")
        while number in self.tables.get((when, game), ()) or any(
            key in self.seated.get((when, game), ()) for key in players
        ):
            if self._written(line, "game") and number:
                raise line.wrong(f"game {game} on {when} already has this table or these players.")
            game = max(game, self.games[when]) + 1
        self.games[when] = max(game, self.games.get(when, 1))
        self.seated.setdefault((when, game), set()).update(players)
        taken = self.tables.setdefault((when, game), set())
        number = number or len(taken) + 1
        while number in taken:
            number += 1
        taken.add(number)
        return Played(when, game, number)

    def _written(self, line: Line, meaning: str) -> int | None:
        text = label(self.header.read(line, meaning))
        return int(text) if re.fullmatch("[1-9][0-9]{0,3}", text) else None


def rank(table: Played, line: Line, written: str = "") -> None:
    """Checks the places, and writes ties one way. `written` is the sheet's name for the table."""
    places = [int(place or 0) for place in table.scores.values()]
    listed = ", ".join(map(str, sorted(places)[: 2 * MAX_SEATS]))
    if len(places) == 1:
        raise line.wrong(
            f"table {quoted(written or str(table.number))} on {table.when} has only one player."
        )
    if not written and min(places.count(1), places.count(2)) > 1:
        raise line.wrong(
            f"the places on {table.when} are {listed}, which looks like more than one table. "
            "A Table column is needed to say who played whom."
        )
    if len(places) > MAX_SEATS:
        raise line.wrong(f"{table} has {len(places)} players, and a table seats {MAX_SEATS}.")
    ranks, distinct = competition_ranks(places), sorted(set(places))
    if places not in (ranks, [distinct.index(place) + 1 for place in places]):
        raise line.wrong(f"the places at {table} are {listed}. Is a player missing?")
    table.scores = dict(zip(table.scores, ranks, strict=True))


def at_two_tables(sheet: Sheet) -> list[str]:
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
