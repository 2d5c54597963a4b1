"""What a spreadsheet says, once it is understood."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from leagues.scoring.extras import Figures

MAX_BYTES = 5 * 1024 * 1024
MAX_UNZIPPED = 50 * 1024 * 1024
MAX_ROWS = 50_000
MAX_CELLS = 2_000_000
# Where a row holds many results. These take about as long to understand as MAX_ROWS of one each.
MAX_RESULTS = 100_000
MAX_GAME_ROWS = 12_500


class Unreadable(Exception):
    """A sentence that says why, and where if it can."""


def week_name(week: int) -> str:
    return f"Week {week}"


class Line(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def wrong(self, cause: str) -> Unreadable:
        if not self.number:  # the header of a sheet that has none
            return Unreadable(cause[0].upper() + cause[1:])
        return Unreadable(f"Row {self.number}: {cause}")


@dataclass
class Person:
    name: str
    member_id: str = ""
    email: str = ""
    division: str | None = None  # None if the sheet does not enter them in the season


class When(NamedTuple):
    """A night: by its date, its name, or both."""

    day: date | None
    name: str = ""
    final: bool = False
    week: int | None = None  # of a night with no date, whose name says only this
    month_day: tuple[int, int] | None = None  # of a date with no year: “3 Nov” is (11, 3)

    @classmethod
    def of_week(cls, week: int) -> "When":
        return cls(None, week_name(week), week=week)

    def __str__(self) -> str:
        return self.name or (f"{self.day.day} {self.day:%b %Y}" if self.day else "")


@dataclass
class Played:
    """One table's places, or one night's column of points. People are given by their keys."""

    when: When
    game: int = 1
    number: int = 1
    scores: dict[str, int | Decimal | None] = field(default_factory=dict)  # None if void
    points: bool = False
    void: bool = False
    reason: str = ""
    stated: dict[str, Decimal] = field(default_factory=dict)  # points written beside places
    figures: dict[str, Figures] = field(default_factory=dict)  # of those who have any

    def __str__(self) -> str:
        game = f", game {self.game}" if self.game > 1 else ""
        return str(self.when) if self.points else f"{self.when}{game}, table {self.number}"


class Adjusted(NamedTuple):
    person: str
    points: Decimal
    reason: str
    carried: bool = False  # a total carried forward


@dataclass
class Sheet:
    kind: str  # "roster", "results", "grid" or "totals"
    people: dict[str, Person] = field(default_factory=dict)
    tables: list[Played] = field(default_factory=list)
    adjustments: list[Adjusted] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unclear_date: str = ""  # an example, if every date could be day-first or month-first
    scoring: str = ""  # the season's, as an export writes it


def column_letters(at: int) -> str:
    """As a spreadsheet heads the column: 0 is A, and 26 is AA."""
    before, last = divmod(at, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
