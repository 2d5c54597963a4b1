"""What headings mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from leagues.sheets.dates import COUNTED, names_a_night
from leagues.sheets.sheet import Line
from leagues.sheets.values import as_place, is_figure, plain

HEADER_WITHIN = 40  # rows from the top
LONGEST_HEADING = 80  # characters that are looked at
SYNONYMS = {
    "player": "player players name names member members playername fullname membername who "
    "person participant competitor spieler joueur nom nombre jugador naam speler",
    "first": "firstname first forename givenname vorname prenom",
    "last": "lastname last surname familyname nachname",
    "id": "memberid playerid",
    "email": "email emailaddress mail",
    "division": "division div tier",
    "date": "date day played playedon dateplayed gamedate matchdate when datum fecha timestamp",
    "night": "week wk night evening session matchday woche semaine",
    "round": "round rd runde",
    "game": "game match heat spiel",
    "table": "table tbl tab tisch mesa tafel",
    "place": "place position pos rank finish finished placing placement result ranking "
    "finishingposition finishingplace finishposition finalposition platz",
    "points": "points pts score punkte puntos punten",
    "total": "total totals sum totalpoints totalpts pointstotal seasontotal tot gesamt",
    "adjustment": "adjustment adjustments adj",
    "counts": "countsas",
    "reason": "reason",
    "scoring": "scoring",
    "lives": "livesleft livesremaining",
    "rounds": "roundssurvived",
    "thirty_ones": "31s thirtyones",
    "typed": "typedpoints",
}
MEANINGS = {word: meaning for meaning, words in SYNONYMS.items() for word in words.split()}
NAMING = {"player", "first", "last"}
DATING = {"date", "night"}
WHEN = {*DATING, "round", "game", "table"}
HEADING_JOIN = " · "  # between the two rows of a heading
EXTRA = re.compile(
    r"|no|nr|num|number|id|(player|member)(no|nr|num|number)|p|gp|w|l|(games|nights)(played)?"
    r"|wins|won|lost|losses|avg|average|mean|ppg|best|lives|knocks|players|attendance|age|year"
    r"|venue|location|where|host|dealer|time|notes?|comments?|remarks?|phone|mobile|paid|fee|pot"
)
SUMMARY = re.compile(
    r"((grand|sub|weekly|nightly|week|night|season|overall|running|column) ?)?"
    r"(totals?|sum|average|avg|mean)( (points|pts|score|players|(per|for) .*))?:?"
    r"|summe|gesamt|((no\.?|number) of )?players|attendance|(games |nights )?played|wins|rank"
    r"|(highest|lowest)( score)?|entries|entrants",
    re.IGNORECASE,
)


class Header(NamedTuple):
    line: Line
    columns: dict[str, int]  # by meaning
    nights: list[int]  # the columns of results, in a layout that has many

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
    first, *others = [cell for cell in line.cells if cell] or ["#"]
    return is_summary(name or first) or (first[0] == "#" and not others)


def is_summary(label: str) -> bool:
    return bool(SUMMARY.fullmatch(label))


def word_of(heading: str) -> str:
    return _word(heading[:LONGEST_HEADING])


@lru_cache(maxsize=4096)
def _word(heading: str) -> str:
    return re.sub(r"\W|_", "", re.sub(r"[(\[].*", "", plain(heading)))


def meaning_of(heading: str) -> str | None:
    word = word_of(heading)
    numbered = MEANINGS.get(re.sub(r"(number|num|no|nr)$", "", word))
    return MEANINGS.get(word) or (None if numbered in NAMING else numbered)


def is_extra(heading: str) -> bool:
    """For a heading that is neither a player nor a night, such as “Wins”, “Venue” or “#”."""
    return bool(heading and EXTRA.fullmatch(word_of(heading)))


def finisher_of(heading: str) -> int | None:
    """The place that a column of names is for: “2nd”, “Place 2” or “Runner-up”."""
    lowest = plain(heading.rpartition(HEADING_JOIN)[2][:LONGEST_HEADING])
    text = re.sub(r"^(place|position|pos)\W*| place$", "", lowest)
    return {"winner": 1, "runnerup": 2}.get(word_of(text)) or as_place(text)


def night_in(heading: str) -> str:
    """The part that names a night, if any. Below a night, “Game 2” is only one of its games."""
    top, _, under = heading.partition(HEADING_JOIN)
    if not names_a_night(top):
        return under if under and names_a_night(under) else ""
    counted = is_figure(under) or COUNTED.fullmatch(plain(under))
    return under if under and not counted and names_a_night(under) else top


def recognised(cells: list[str]) -> int:
    """How much this row looks like a header: 0 if it has no column of names or of dates."""
    meanings = {meaning_of(cell) for cell in cells[:1000]} - {None}
    nights = sum(map(names_a_night, cells[:1000]))
    blank_corner = nights > 1 and not cells[0] and not all(map(str.isdigit, filter(None, cells)))
    dated = len(cells) > 2 and meanings & DATING
    return len(meanings) + nights if blank_corner or dated or meanings & NAMING else 0
