"""From any file's cells to tidy lines, within the limits."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from leagues.sheets.sheet import MAX_CELLS, MAX_ROWS, Line, Unreadable

MAX_WIDTH = 16_384  # columns, as in Excel
MAX_CELL = 32_767  # likewise
MAX_BOOK_ROWS = 2 * MAX_ROWS
MAX_TEXT = 10_000_000
NOT_A_SHEET = "That is not a spreadsheet that can be read. Save it as .xlsx or .csv."
TOO_LONG = f"That has over {MAX_ROWS:,} rows. Bring one season at a time."
LONG_CELL = f"a cell is far too long: the limit is {MAX_CELL:,} characters."
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)
# Putting thousands of accents on one letter in order takes seconds, so the first hundred are kept.
MARK = r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f])"
PILE = re.compile(f"({MARK}{{100}}){MARK}+")
RULE = re.compile(r"[-=_:+*`\s]*")


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isalnum():
        return cell
    cell = " ".join(INVISIBLE.sub("", cell).split())
    return unicodedata.normalize("NFC", PILE.sub(r"\1", cell) if len(cell) > 100 else cell)


class Tidier:
    """One for each file, since its worksheets share the limits. Empty rows cost nothing."""

    def __init__(self) -> None:
        self.rows = self.cells = self.text = 0
        self.tidy = lru_cache(10_000)(tidy)

    def lines(self, rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
        lines: list[Line] = []
        for number, row in rows:
            if not any(row):
                continue
            self._count(number, row)
            cells = list(map(self.tidy, row))
            if not RULE.fullmatch("".join(cells)):
                lines.append(Line(number, cells))
                self.rows += 1
            if len(lines) > MAX_ROWS:
                raise Unreadable(TOO_LONG)
        return lines

    def _count(self, number: int, row: Sequence[str]) -> None:
        if len(row) > MAX_WIDTH:
            raise Line(number, []).wrong(f"it has over {MAX_WIDTH:,} columns.")
        text = sum(map(len, row))
        if text > MAX_CELL and max(map(len, row)) > MAX_CELL:
            raise Line(number, []).wrong(LONG_CELL)
        self.cells += len(row)
        self.text += text
        if self.cells > MAX_CELLS:
            raise Unreadable(f"That has too many cells: the limit is {MAX_CELLS:,} in a file.")
        if self.rows >= MAX_BOOK_ROWS:
            raise Unreadable(f"That has too many rows: the limit is {MAX_BOOK_ROWS:,} in a file.")
        if self.text > MAX_TEXT:
            raise Unreadable(f"That has too much text: the limit is {MAX_TEXT:,} characters.")
