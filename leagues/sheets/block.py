"""The table to read in a worksheet: its header and rows, with every choice settled."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from leagues.sheets.choices import FINISHERS, IGNORE, NO_HEADER_ROW, Choices, Doubt
from leagues.sheets.columns import columns_of, header_at
from leagues.sheets.grid import ROUNDING
from leagues.sheets.header_row import end_of_block, header_rows, unmerged
from leagues.sheets.headings import Header, is_summary
from leagues.sheets.layout import LayoutFinder
from leagues.sheets.sheet import Line
from leagues.sheets.values import number_in


class Block(NamedTuple):
    """One table of a worksheet."""

    choices: Choices
    headings: list[str]
    header: Header
    rows: list[Line]
    doubts: list[Doubt]


class _Parts(NamedTuple):
    header_row: int
    header: Line  # numbered as its last row is
    rows: list[Line]
    sample: list[Line]
    doubts: list[Doubt]


def block_of(lines: list[Line], given: Choices) -> Block:
    number, top, rows, sample, doubts = _parts_of(lines, given.header_row)
    columns = columns_of(top.cells, sample)
    finder = LayoutFinder(columns, sample, given)
    choices = replace(finder.choices(), header_row=number)
    header = _header(top, choices)
    doubts += [] if is_plain_list(choices, given) else finder.doubts
    shown = [column.heading for column in columns]
    return Block(choices, shown, header, _without_sums(header, header.body(rows)), doubts)


def headings_of(lines: list[Line], header_row: int | None) -> list[str]:
    """Those of the block, without the work of finding what they mean."""
    parts = _parts_of(lines, header_row)
    return [column.heading for column in columns_of(parts.header.cells, parts.sample)]


def _parts_of(lines: list[Line], header_row: int | None) -> _Parts:
    lines = unmerged(lines)
    index, doubts = _header_index(lines, header_row)
    headings, filled = ([], range(0)) if index is None else header_at(lines, index)
    top, rows = lines[filled.start : filled.stop], lines[filled.stop :]
    if top and (end := end_of_block(top, rows)) < len(rows):
        sentence = f"Another table starts at row {rows[end].number}, and was left out."
        rows = rows[:end]
        doubts += [] if header_row else [Doubt("header_row", sentence)]
    repeats = [line.cells for line in top]
    rows = [line for line in rows if line.cells not in repeats]
    sample = [line for line in rows[:100] if not is_summary(next(filter(None, line.cells), ""))]
    number = NO_HEADER_ROW if index is None else lines[index].number
    header = Line(top[-1].number if top else NO_HEADER_ROW, headings)
    return _Parts(number, header, rows, sample, doubts)


def is_plain_list(found: Choices, given: Choices) -> bool:
    """With no header and nothing pointed out, only a list of names is safe to read."""
    return found.header_row == NO_HEADER_ROW and not given.columns and not given.layout


def _header_index(lines: list[Line], row: int | None) -> tuple[int | None, list[Doubt]]:
    if row == NO_HEADER_ROW:
        return None, []
    pointed = next((index for index, line in enumerate(lines) if line.number == row), None)
    if pointed is not None:
        return pointed, []
    best, *others = header_rows(lines) or [-1]
    if best < 0:
        return None, []
    above = [at for at in others if at < best - 2 and sum(map(bool, lines[at].cells)) > 1]
    sentence = "Row {} was taken as the header, so the table at row {} was left out."
    return best, [
        Doubt("header_row", sentence.format(lines[best].number, lines[at].number))
        for at in above[:1]
    ]


def _header(line: Line, choices: Choices) -> Header:
    meant = {at: code for at, code in choices.columns.items() if code != IGNORE}
    many = [at for at, code in meant.items() if code == "score" or code in FINISHERS]
    columns = {code: at for at, code in meant.items() if code != "score" and code not in FINISHERS}
    if choices.layout == "results" and choices.values == "points" and "counts" not in columns:
        columns.pop("place", None)
    return Header(line, columns, many)


def _without_sums(header: Header, rows: list[Line]) -> list[Line]:
    """A last row of sums often has no label: no player and no night."""
    if len(rows) < 3 or header.name(rows[-1]):
        return rows
    *others, last = rows
    if header.read(last, "date") or header.read(last, "night"):
        return rows
    scored = header.nights or [
        at for code, at in header.columns.items() if code in ("points", "total")
    ]
    sums = {at: number_in(last.cell(at)) or Decimal() for at in scored}
    adds_up = all(
        abs(sum(number_in(line.cell(at)) or Decimal() for line in others) - stated) < ROUNDING
        for at, stated in sums.items()
    )
    return others if adds_up and any(sums.values()) else rows
