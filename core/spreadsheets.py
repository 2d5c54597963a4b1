"""CSV and xlsx that spreadsheets open correctly, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

# Without it Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def xlsx_file(
    title: str, rows: Sequence[Sequence[object]], widths: Mapping[str, int] | None = None
) -> bytes:
    """One worksheet, headed by the first row. Characters that XML cannot hold are left out."""
    # Not at the top: it takes a quarter of a second, and each big CSV is read by a new process.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    page = book.create_sheet(title)
    page.freeze_panes = "A2"
    for letter, width in (widths or _fitting_widths(rows)).items():
        page.column_dimensions[letter].width = width
    for row in rows:
        cells = list(row)
        for at, value in enumerate(row):
            if isinstance(value, str):
                cell = cells[at] = WriteOnlyCell(page, NOT_XML.sub("", value))
                cell.data_type = "s"  # or =1+1 would be a formula, and #N/A an error
        page.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fitting_widths(rows: Sequence[Sequence[object]]) -> dict[str, int]:
    from openpyxl.utils import get_column_letter

    return {
        get_column_letter(number): max(len(str(cell)) for cell in column) + 2
        for number, column in enumerate(zip(*rows, strict=True), 1)
    }


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    return (BYTE_ORDER_MARK + "".join(map(csv_line, rows))).encode()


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
