"""CSV that spreadsheets open correctly, and in which text stays text."""

import csv
import io
from collections.abc import Iterable

# Without it Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_line(cells: Iterable[object]) -> str:
    """Pass numbers as numbers: only text is guarded against being run as a formula."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_guarded, cells))
    return line.getvalue()


def _guarded(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip(" '").startswith(FORMULA_STARTS)
    return f"'{cell}" if risky else cell


def unguarded(cell: str) -> str:
    """The text as it was before `csv_line` guarded it."""
    return cell[1:] if cell.startswith("'") and _guarded(cell[1:]) == cell else cell
