"""What the layouts share: a row's night, game and table, and whether places add up."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from games.engine.rules import MAX_SEATS
from leagues.limits import MAX_NAME, MAX_NIGHTS
from leagues.scoring.points import competition_ranks
from leagues.sheets.dates import Calendar, names_a_night
from leagues.sheets.headings import DATING, Header
from leagues.sheets.people import NAMESAKES
from leagues.sheets.sheet import Line, Played, Sheet, When, quoted
from leagues.sheets.values import plain

LAST_GAME = 9999
NUMBERED = re.compile("[1-9][0-9]{0,3}")  # a game or a table whose own number can be kept
AT_A_TABLE = {
    "alone": "{when} has only one player.",
    "several": "the places on {when} are {places}, which looks like more than one table. "
    "A Table column is needed to say who played whom.",
    "crowded": "{table} has {count} players, and a table seats {seats}.",
    "gap": "the places at {table} are {places}. Is a player missing?",
}
AT_A_NAMED_TABLE = AT_A_TABLE | {"alone": "table {name} on {when} has only one player."}
IN_A_ROW = {
    "alone": "it was read as one game, but has only one player.",
    "several": "its places are {places}, which looks like more than one table. "
    "Give each table a row.",
    "crowded": "it was read as one game, but has {count} players, and a table seats {seats}.",
    "gap": "it was read as one game, but its places are {places}. Is a player missing?",
}


def label(text: str) -> str:
    return _label(text[:MAX_NAME])


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    number = re.fullmatch(r"(?:table|game|round|tbl|[tg]|)[ .#]*0*(\d+)(?:[.,]0+)?", plain(text))
    return number[1] if number else plain(text)


def calendar_of(header: Header, body: list[Line], day_first: bool) -> Calendar:
    meaning = "date" if is_dated(header, body) or "counts" in header.columns else "night"
    return Calendar((header.read(line, meaning) for line in body), day_first)


def is_dated(header: Header, body: list[Line]) -> bool:
    return any(header.read(line, "date") for line in body)


def is_remark(line: Line, written: str, sheet: Sheet, *, dated: bool, playing: bool) -> bool:
    """Words where the night should be, and no result. Such a row is left out, with a warning."""
    if not written or names_a_night(written) or (playing and not dated):
        return False
    if playing:
        raise line.wrong(f"{quoted(written)} is not a date. Write it like 2026-01-13.")
    sheet.warnings.append(f"Row {line.number} names no player and was left out.")
    return True


def rows_by_night(
    header: Header, body: list[Line], calendar: Calendar, sheet: Sheet
) -> Iterator[tuple[When, Line]]:
    """The rows with anything in the columns of results. A date may be only on its first row."""
    dated, when = is_dated(header, body), None
    undated = not header.columns.keys() & DATING
    for count, line in enumerate(body, 1):
        written = header.read(line, "date" if dated else "night")
        playing = any(map(line.cell, header.nights))
        if undated:
            if playing and count > MAX_NIGHTS:
                raise line.wrong(
                    f"with no dates each row is a night, and a season can have {MAX_NIGHTS}. "
                    "Add a column for the date or the week."
                )
            when = When(None, f"Game {count}")
        elif is_remark(line, written, sheet, dated=dated, playing=playing):
            continue
        elif written:
            when = calendar.when(line, written)
        if playing:
            if when is None:
                raise line.wrong("the date or week is missing.")
            yield when, line


@dataclass(slots=True)
class _Game:
    players: set[str] = field(default_factory=set)
    tables: set[int] = field(default_factory=set)


class Numbering:
    """For a table on each row. A new game starts when a player or a table comes up again."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.latest: dict[When, int] = {}
        self.games: dict[tuple[When, int], _Game] = defaultdict(_Game)

    def table(self, when: When, line: Line, players: Collection[str]) -> Played:
        latest, written = self.latest.get(when, 1), self._written(line, "game")
        count, number = written or latest, self._written(line, "table")
        game = self.games[when, count]
        if number in game.tables or not game.players.isdisjoint(players):
            if written and number:
                raise line.wrong(f"game {count} on {when} already has this table or these players.")
            if "game" not in self.header.columns:  # no later row can join it
                del self.games[when, count]
            count = latest + 1
            game = self.games[when, count]
        if count > LAST_GAME:
            raise line.wrong(f"{when} has over {LAST_GAME:,} games.")
        self.latest[when] = max(count, latest)
        number = number or max(game.tables, default=0) + 1
        game.players.update(players)
        game.tables.add(number)
        return Played(when, count, number)

    def _written(self, line: Line, meaning: str) -> int | None:
        text = label(self.header.read(line, meaning))
        return int(text) if NUMBERED.fullmatch(text) else None


def check_places(table: Played, line: Line, written: str = "") -> None:
    """Checks the places, and writes ties one way. `written` is the sheet's name for the table."""
    _check(table, line, AT_A_NAMED_TABLE if written else AT_A_TABLE, bool(written), written)


def check_row(table: Played, line: Line, *, one_table: bool) -> None:
    """Likewise where a row is a game, whose night and table the sheet may not name at all."""
    _check(table, line, IN_A_ROW, one_table)


def _check(
    table: Played, line: Line, sentences: dict[str, str], one_table: bool, name: str = ""
) -> None:
    places = [int(place or 0) for place in table.scores.values()]
    if 1 < len(places) <= MAX_SEATS and sorted(places) == list(range(1, len(places) + 1)):
        return
    if fault := _fault(places, one_table):
        raise line.wrong(
            sentences[fault].format(
                table=table,
                when=table.when,
                name=quoted(name),
                places=", ".join(map(str, sorted(places)[: 2 * MAX_SEATS])),
                count=len(places),
                seats=MAX_SEATS,
            )
        )
    table.scores = dict(zip(table.scores, competition_ranks(places), strict=True))


def _fault(places: list[int], one_table: bool) -> str | None:
    if len(places) == 1:
        return "alone"
    if not one_table and min(places.count(1), places.count(2)) > 1:
        return "several"
    if len(places) > MAX_SEATS:
        return "crowded"
    distinct = sorted(set(places))
    dense = [distinct.index(place) + 1 for place in places]
    return None if places in (competition_ranks(places), dense) else "gap"


def at_two_tables(sheet: Sheet) -> list[str]:
    seats = Counter(
        (table.when, table.game, key)
        for table in sheet.tables
        if not table.void
        for key in table.scores
    )
    return [
        f"{sheet.people[key].name} is at {count} tables in one game on {when}, "
        f"and was read as one person. {NAMESAKES}"
        for (when, _, key), count in seats.items()
        if count > 1
    ]
