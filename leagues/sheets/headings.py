"""Finding the header row, and what each column holds."""

import re
from typing import NamedTuple

from leagues.sheets.dates import names_a_night
from leagues.sheets.sheet import Line, quoted
from leagues.sheets.values import plain

HEADER_WITHIN = 40  # rows from the top
SYNONYMS = {
    "player": "player players name names member members playername fullname membername who "
    "person participant competitor spieler joueur nom nombre jugador naam speler",
    "first": "firstname first forename givenname vorname prenom",
    "last": "lastname last surname familyname nachname",
    "id": "memberid playerid",
    "email": "email emailaddress mail",
    "division": "division div tier",
    "date": "date day played playedon dateplayed gamedate matchdate when datum fecha",
    "night": "week wk night evening session matchday woche semaine",
    "round": "round rd runde",
    "game": "game match spiel",
    "table": "table tbl tab tisch mesa tafel",
    "place": "place position pos rank finish finished placing placement result ranking "
    "finishingposition finishingplace finishposition finalposition platz",
    "points": "points pts",
    "total": "total totals sum totalpoints totalpts pointstotal seasontotal tot gesamt",
    "counts": "countsas",
    "reason": "reason",
    "scoring": "scoring",
}
MEANINGS = {word: meaning for meaning, words in SYNONYMS.items() for word in words.split()}


class Header(NamedTuple):
    line: Line
    columns: dict[str, int]  # by meaning
    nights: list[int]  # the columns of a grid

    def read(self, line: Line, meaning: str) -> str:
        return line.cell(self.columns.get(meaning))

    def name(self, line: Line) -> str:
        if "player" in self.columns and "last" not in self.columns:
            return self.read(line, "player")
        first = self.read(line, "first" if "first" in self.columns else "player")
        return f"{first} {self.read(line, 'last')}".strip() or self.read(line, "player")

    def body(self, lines: list[Line]) -> list[Line]:
        """The rows below, but for the header repeated, comments and sums."""
        return [
            line
            for line in lines
            if line.number > self.line.number
            and line.cells != self.line.cells
            and not _aside(line, self.name(line))
        ]


def _aside(line: Line, name: str) -> bool:
    first, *others = filter(None, line.cells)
    sums = r"(grand |sub)?totals?:?|sum|average|mean"
    return bool(re.fullmatch(sums, name or first, re.I)) or (first[0] == "#" and not others)


def meaning_of(heading: str) -> str | None:
    word = re.sub(r"\W|_", "", re.sub(r"[(\[].*", "", plain(heading[:80])))
    return MEANINGS.get(word) or MEANINGS.get(re.sub(r"(number|num|no|nr)$", "", word))


def recognised(cells: list[str]) -> int:
    """How much this row looks like a header: 0 if it has no column of names."""
    meanings = [meaning_of(cell) for cell in cells[:1000]]
    nights = sum(map(names_a_night, cells[:1000]))
    blank_corner = nights > 1 and not cells[0] and not all(map(str.isdigit, filter(None, cells)))
    if not blank_corner and not {"player", "first", "last"} & set(meanings):
        return 0
    return len(set(meanings) - {None}) + nights


def header_of(lines: list[Line]) -> Header | None:
    line = max(lines[:HEADER_WITHIN], key=lambda line: recognised(line.cells), default=None)
    if line is None or not recognised(line.cells):
        return None
    columns: dict[str, int] = {}
    for column, heading in enumerate(line.cells[:1000]):
        meaning = meaning_of(heading)
        if meaning in columns and meaning in ("player", "place", "table"):
            both = f"{quoted(line.cells[columns[meaning]])} and {quoted(heading)}"
            raise line.wrong(f"{both} could each be the {meaning}. Rename or remove one.")
        if meaning:
            columns.setdefault(meaning, column)
    if "round" in columns:
        meant = "game" if columns.keys() & {"date", "night"} else "night"
        columns.setdefault(meant, columns.pop("round"))
    if not columns.keys() & {"player", "first", "last"}:
        columns["player"] = 0
    return Header(line, columns, [at for at, cell in enumerate(line.cells) if names_a_night(cell)])
