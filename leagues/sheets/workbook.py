"""Reading .xlsx, .xls and .ods. A small file can ask for gigabytes: call it through `isolation`."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from python_calamine import (
    CalamineError,
    CalamineSheet,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from leagues.sheets.book import Book
from leagues.sheets.sheet import MAX_UNZIPPED, Unreadable, quoted
from leagues.sheets.tidying import NOT_A_SHEET, Tidier
from leagues.sheets.workbook_xml import Area, Extras, extras_in

MAX_WORKSHEETS = 500
MOST_NAMED = 5
LOCKED = "That workbook has a password. Save a copy without one, and bring that."
FAR_CELL = "Worksheet {} is too big. Look for a value far from the rest: Ctrl+End goes to it."
DAMAGED = "Worksheet {} is damaged, and cannot be read."
UNSAVED = (
    "Formulas with no saved value were read as blank, starting with {}. "
    "Open the file in a spreadsheet program, save it, and bring it again."
)
XLS_ERRORS = (
    "Cells that show an error, such as #REF!, were read as blank. "
    "Save the file as .xlsx to be told which they are."
)
# An .xls file's record of a formula that failed, or of an error typed in.
XLS_ERROR = re.compile(rb"\x06\0.{8}\x02\0.\0\0\0\xff\xff|\x05\x02\x08\0.{7}\x01", re.S)
XLS_PASSWORD = re.compile(rb"\x09\x08\x10\0.{16}(\x86\0\0\0)?\x2f\0", re.S)  # its first records


def read_workbook(data: bytes) -> Book:
    zipped = data.startswith(b"PK")
    extras = _unzipped_extras(data) if zipped else {}
    book, tidier, unsaved = Book({}), Tidier(), []
    for page in _visible(data):
        extra = extras.get(page.name, Extras())
        try:
            book.pages[page.name] = tidier.lines(_rows(page, extra))
        except Unreadable as refusal:
            raise Unreadable(f"Worksheet {quoted(page.name)}. {refusal}") from None
        unsaved += [f"{page.name}!{cell}" for cell in extra.unsaved[:MOST_NAMED]]
    if unsaved:
        book.notes.append(UNSAVED.format(", ".join(unsaved[:MOST_NAMED])))
    if not zipped and XLS_ERROR.search(data):
        book.notes.append(XLS_ERRORS)
    return book


def _unzipped_extras(data: bytes) -> dict[str, Extras]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
            raise Unreadable("That is over 50 MB once unzipped. Bring one season at a time.")
        return extras_in(archive)


def _visible(data: bytes) -> Iterator[CalamineSheet]:
    try:
        book = load_workbook(io.BytesIO(data))
    except CalamineError:  # given bytes, it tries every format and keeps no cause
        raise Unreadable(LOCKED if _has_password(data) else NOT_A_SHEET) from None
    titles = [
        page.name
        for page in book.sheets_metadata
        if page.visible == SheetVisibleEnum.Visible and page.typ == SheetTypeEnum.WorkSheet
    ]
    if len(titles) > MAX_WORKSHEETS:
        raise Unreadable(f"That has over {MAX_WORKSHEETS} worksheets. Bring one season at a time.")
    if any(len(title) > 255 for title in titles):
        raise Unreadable("A worksheet’s name is far too long. Rename it.")
    for title in titles:
        try:
            yield book.get_sheet_by_name(title)
        except CalamineError as error:
            sentence = FAR_CELL if "Cell limit" in str(error) else DAMAGED  # it gives no code
            raise Unreadable(sentence.format(quoted(title))) from None


def _has_password(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return "EncryptedPackage".encode("utf-16-le") in data or bool(XLS_PASSWORD.search(data))
    manifest = zipfile.Path(io.BytesIO(data), "META-INF/manifest.xml")
    return manifest.exists() and b"encryption-data" in manifest.read_bytes()


def _rows(page: CalamineSheet, extras: Extras) -> Iterator[tuple[int, list[str]]]:
    """From column A to each row's last value, as the cells look."""
    if page.start is None:
        return
    starting = defaultdict(list)
    for area in page.merged_cell_ranges or extras.merged:
        starting[area[0][0]].append(area)
    merged: list[tuple[Area, str]] = []
    margin = [""] * page.start[1]
    for at, values in enumerate(page.iter_rows()):
        if not merged and at not in extras.errors and values.count("") == len(values):
            continue
        cells = margin + [value if isinstance(value, str) else _text(value) for value in values]
        for column, error in extras.errors.get(at, {}).items():
            cells[column : column + 1] = [error]
        merged += [(area, "".join(cells[area[0][1] : area[0][1] + 1])) for area in starting[at]]
        for ((_, left), (_, right)), text in merged:
            cells[left : right + 1] = [text] * len(cells[left : right + 1])
        merged = [(area, text) for area, text in merged if area[1][0] > at]
        while cells and not cells[-1]:
            cells.pop()
        yield at + 1, cells


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet shows: 12, not 12.0
    return str(value).upper() if isinstance(value, bool) else str(value)
