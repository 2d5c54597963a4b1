"""What has to be settled before a sheet can be read, by a person or by looking at it."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from games.engine.rules import MAX_SEATS
from leagues.scoring.extras import COUNTED, LABELS
from leagues.sheets.sheet import MAX_ROWS, Line, Sheet

MAX_COLUMNS = 2100  # that can be given a meaning: one for each member of a full club, and more
NO_HEADER_ROW = 0
IGNORE = "ignore"
LAYOUTS = {
    "results": "A row for each player in each game",
    "games": "A row for each game, with the names in finishing order",
    "grid": "A row for each player, a column for each night",
    "turned": "A row for each night, a column for each player",
    "totals": "Final totals only, carried forward",
    "roster": "Names only",
}
VALUES = {"places": "Places", "points": "Points"}
FINISHERS = {f"place{place}": place for place in range(1, MAX_SEATS + 1)}

_LEFT_OUT = {IGNORE: "Left out"}
_WHO = {
    "player": "Player",
    "first": "First name",
    "last": "Last name",
    "id": "Member id",
    "division": "Division",
}
_WHEN = {"date": "Date", "night": "Week or night", "game": "Game", "table": "Table"}
_SCORED = {"place": "Place", "points": "Points", "counts": "Counts as", "reason": "Reason"}
FIGURES = {name: LABELS[name] for name in COUNTED} | {"typed": "Typed points"}
_SUMMED = {"total": "Total", "adjustment": "Adjustment"}
_MEANINGS = {
    "results": _WHO | _WHEN | _SCORED | {"scoring": "Scoring"} | FIGURES,
    "games": _WHEN | {code: f"Name in place {place}" for code, place in FINISHERS.items()},
    "grid": _WHO | {"score": "A night"} | _SUMMED,
    "turned": _WHEN | {"score": "A player"},
    "totals": _WHO | {"total": "Total"},
    "roster": _WHO | {"email": "E-mail"},
}
_ANY_MEANING = {IGNORE, *(code for meanings in _MEANINGS.values() for code in meanings)}
REPEATABLE = {IGNORE, "score", *FINISHERS}  # any other meaning belongs to one column


def meanings_for(layout: str | None) -> dict[str, str]:
    return _LEFT_OUT | _MEANINGS.get(layout or "", {})


@dataclass(frozen=True)
class Choices:
    """What is None, and a column that is not listed, is found unaided."""

    worksheet: str | None = None
    header_row: int | None = None  # as the spreadsheet numbers it, or NO_HEADER_ROW
    layout: str | None = None
    columns: Mapping[int, str] = field(default_factory=dict)  # the first is 0
    values: str | None = None
    day_first: bool | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"columns": {str(at): code for at, code in self.columns.items()}}

    @classmethod
    def from_json(cls, stored: Any) -> "Choices":
        """Anything unknown or out of range is left unset."""
        given = stored if isinstance(stored, dict) else {}
        worksheet, row, columns, day_first = map(
            given.get, ("worksheet", "header_row", "columns", "day_first")
        )
        return cls(
            worksheet if isinstance(worksheet, str) else None,
            row if type(row) is int and 0 <= row <= MAX_ROWS else None,
            _one_of(given.get("layout"), LAYOUTS),
            {
                int(at): code
                for at, code in (columns.items() if isinstance(columns, dict) else ())
                if _is_column(str(at)) and _one_of(code, _ANY_MEANING)
            },
            _one_of(given.get("values"), VALUES),
            day_first if isinstance(day_first, bool) else None,
        )


def _one_of(code: object, known: Collection[str]) -> str | None:
    return code if isinstance(code, str) and code in known else None


def _is_column(text: str) -> bool:
    return text.isdecimal() and len(text) < 6 and int(text) < MAX_COLUMNS


class Doubt(NamedTuple):
    code: str  # the field of Choices that settles it
    sentence: str


@dataclass
class Reading:
    choices: Choices  # as understood
    lines: list[Line] = field(default_factory=list)  # of the chosen worksheet
    headings: list[str] = field(default_factory=list)  # one for each column
    sheet: Sheet | None = None
    problem: str = ""  # why there is no sheet
    doubts: list[Doubt] = field(default_factory=list)
