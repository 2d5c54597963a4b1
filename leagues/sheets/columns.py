"""A column as it looks: its heading, read over two rows if need be, and what is below it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from leagues.sheets.choices import MAX_COLUMNS
from leagues.sheets.dates import SERIAL, names_a_night
from leagues.sheets.headings import (
    HEADING_JOIN,
    NAMING,
    WHEN,
    finisher_of,
    is_extra,
    is_summary,
    meaning_of,
    night_in,
)
from leagues.sheets.roster import EMAIL, LONGEST_EMAIL
from leagues.sheets.sheet import Line, column_letters, quoted
from leagues.sheets.values import is_absent, is_figure

SAMPLE = 20  # rows that show what a column holds


@dataclass
class Column:
    at: int
    heading: str
    below: list[Line]

    def __str__(self) -> str:
        letters = f"column {column_letters(self.at)}"
        return f"{letters} ({quoted(self.heading)})" if self.heading else letters

    @cached_property
    def cells(self) -> list[str]:
        return [line.cell(self.at) for line in self.below]

    @cached_property
    def holds(self) -> str:
        """Mostly "nights", "numbers", "emails" or "words"; "" if it is empty."""
        kinds = Counter(_kind(cell[:LONGEST_EMAIL]) for cell in self.cells)
        del kinds[""]
        return max(kinds, key=kinds.__getitem__, default="")

    @cached_property
    def night(self) -> bool:
        return bool(night_in(self.heading))

    @cached_property
    def meaning(self) -> str | None:
        """The meaning of the heading: of its lower row, if it has two."""
        return next(filter(None, map(meaning_of, reversed(self.heading.split(HEADING_JOIN)))), None)

    @cached_property
    def unknown(self) -> bool:
        top = self.heading.split(HEADING_JOIN)[0]
        return not (self.night or meaning_of(top) or is_extra(top) or is_summary(top))


@lru_cache(maxsize=4096)  # each cell is below every row that is tried as the header
def _kind(cell: str) -> str:
    if is_absent(cell):
        return ""
    if is_figure(cell) and not SERIAL.fullmatch(cell):
        return "numbers"
    if names_a_night(cell):
        return "nights"
    if "@" in cell and EMAIL.fullmatch(cell):
        return "emails"
    return "words" if cell.strip("0123456789 +-.,:()%£$€") else "numbers"


def columns_of(headings: list[str], body: list[Line]) -> list[Column]:
    width = min(max([len(headings), *(len(line.cells) for line in body)]), MAX_COLUMNS)
    top, below = Line(0, headings), body[:SAMPLE]
    return [Column(at, top.cell(at), below) for at in range(width)]


def header_at(lines: list[Line], index: int) -> tuple[list[str], range]:
    """The headings, and which lines they fill. Either row of a two-row header gives both."""
    for start in (index, index - 1):
        if 0 <= start < len(lines) - 1 and (headings := _joined(*lines[start : start + 2])):
            return headings, range(start, start + 2)
    return lines[index].cells[:MAX_COLUMNS], range(index, index + 1)


def _joined(upper: Line, lower: Line) -> list[str] | None:
    width = min(max(len(upper.cells), len(lower.cells)), MAX_COLUMNS)
    pairs: list[tuple[str, str]] = []
    heads_names = any(meaning_of(cell) in NAMING for cell in lower.cells[:width])
    for at in range(width):
        top, under = upper.cell(at), lower.cell(at)
        if under and under != top and not (_could_head(under) or (heads_names and not top)):
            return None
        # Saved as text, a heading merged over several columns is only in the first.
        spans = under and not top and pairs and pairs[-1][1] not in ("", pairs[-1][0])
        if spans and meaning_of(under) != "total":
            top = pairs[-1][0]
        pairs.append((top, "" if under == top else under))
    if not _belong_together([pair for pair in pairs if any(pair)]):
        return None
    return [_one_heading(*pair) for pair in pairs]


def _could_head(cell: str) -> bool:
    return bool(meaning_of(cell) or names_a_night(cell) or finisher_of(cell) or is_extra(cell))


def _belong_together(pairs: list[tuple[str, str]]) -> bool:
    """Not if the upper row is a title, or the lower is data or a whole header by itself."""
    unders = [under for _, under in pairs if under]
    tops = Counter(top for top, _ in pairs if top)
    if len(unders) < 2 or not tops or (len(tops) == 1 and pairs[0][0]):
        return False
    over_names = [top for top, under in pairs if meaning_of(under) in NAMING]
    corner = pairs[0][1]
    starts_data = meaning_of(corner) in (None, "total") and not is_extra(corner)
    if corner and starts_data and not over_names:
        return False
    for top, under in pairs:
        if under and tops[top] == 1 and meaning_of(top) in WHEN and not meaning_of(under):
            return False
    if over_names and not any(meaning_of(top) in NAMING for top in over_names):
        return not any(map(names_a_night, over_names)) and _needs_the_row_above(pairs)
    return (
        not corner
        or len(set(unders)) < len(unders)
        or meaning_of(pairs[0][0]) in NAMING
        or any(
            _numbers_a_night(top, under) or (meaning_of(top) and not under) for top, under in pairs
        )
    )


def _needs_the_row_above(pairs: list[tuple[str, str]]) -> bool:
    """Of a row that has the heading of the names, and so is usually all of the header."""
    under_nights = [under for top, under in pairs if under and names_a_night(top)]
    return len(set(under_nights)) < len(under_nights) or any(
        _numbers_a_night(*pair) for pair in pairs
    )


def _numbers_a_night(top: str, under: str) -> bool:
    """As “Week” or “March” does, over “3”."""
    return under.isdecimal() and not names_a_night(top) and names_a_night(f"{top} {under}")


def _one_heading(top: str, under: str) -> str:
    if top and under:
        return f"{top} {under}" if _numbers_a_night(top, under) else f"{top}{HEADING_JOIN}{under}"
    return top or under


def without_merged_copies(columns: list[Column]) -> list[Column]:
    """Cells merged side by side fill two columns alike, and are one column to the eye."""
    return columns[:1] + [
        column
        for left, column in pairwise(columns)
        if column.heading != left.heading or column.cells != left.cells
    ]
