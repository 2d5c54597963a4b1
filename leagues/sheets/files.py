"""From bytes to rows of text, within the limits."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Any

import charset_normalizer
import openpyxl

from core.spreadsheets import unguarded
from leagues.sheets.book import Book
from leagues.sheets.headings import HEADER_WITHIN, recognised
from leagues.sheets.sheet import MAX_BYTES, MAX_CELLS, MAX_ROWS, MAX_UNZIPPED, Line, Unreadable

TOO_BIG = "That is over 5 MB. Bring one season at a time."
TOO_LONG = f"That has over {MAX_ROWS:,} rows. Bring one season at a time."
NOT_A_SHEET = "That is not a spreadsheet that can be read. Save it as .xlsx or .csv."
UNSAVED = (
    "Formulas with no saved value were read as blank, starting with {}. "
    "Open the file in a spreadsheet program, save it, and bring it again."
)
MOST_NAMED = 5
SEPARATORS = "\t;,|"
WESTERN = ("cp1252", "mac_roman", "cp850")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)
WORD = re.compile(r"[^\x00-@\[-`{-\x7f’\u2018“”–—…€£°ºª\xa0]+")
RULE = re.compile(r"[-=_:+*`\s]*")
ENCODINGS = {"utf_8": "Unicode (UTF-8)", "cp1252": "Western European (Windows)"}
__all__ = ["ENCODINGS", "Book", "open_book", "pages_of"]


def open_book(data: bytes, encoding: str = "") -> Book:
    """Raises Unreadable. `encoding` is a key of ENCODINGS, for text."""
    notes: list[str] = []
    if data.startswith(b"PK\x03\x04"):
        return Book(pages_of(data, notes), notes)
    if encoding in ENCODINGS:
        data = data.decode(encoding, "replace").encode()
    return Book(pages_of(data, notes), notes, encoding or "utf_8", bool(notes))


def pages_of(data: bytes, notes: list[str]) -> dict[str, list[Line]]:
    """The rows that hold anything, by worksheet. Doubts are added to `notes`."""
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_BIG)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, notes)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise Unreadable(NOT_A_SHEET)
    return {"": _delimited(_decoded(data, notes))}


def _decoded(data: bytes, notes: list[str]) -> str:
    encoding = next((name for mark, name in MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data.count(0) > len(data) / 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        encoding = _legacy_encoding(data)
    notes.append(f"The file is not UTF-8, so it was read as {encoding}. Check accented names.")
    return data.decode(encoding, errors="replace")


def _legacy_encoding(data: bytes) -> str:
    # A few accented names are too little for statistics, so the likeliest get the first try.
    for encoding in WESTERN:
        words = WORD.findall(data.decode(encoding, "replace"))
        if all(word.isascii() or _spelt_sensibly(word) for word in set(words)):
            return encoding
    guess = charset_normalizer.from_bytes(data).best()
    if guess is None:
        raise Unreadable(NOT_A_SHEET)
    return guess.encoding


def _spelt_sensibly(word: str) -> bool:
    capital_inside = any(letter.isupper() and not letter.isascii() for letter in word[1:])
    latin = len(word) < 3 or any(letter.isascii() for letter in word)
    return word.isalpha() and latin and (word.isupper() or not capital_inside)


def _delimited(text: str) -> list[Line]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_ROWS:
        raise Unreadable(TOO_LONG)
    text = re.sub(r'\A"?sep=."?', "", text)
    separator = max(SEPARATORS, key=lambda separator: _headings_found(text, separator))
    try:
        return _lines(([unguarded(cell) for cell in row] for row in _split(text, separator)), 1)
    except csv.Error:
        raise Unreadable("A cell is far too long. Look for a quotation mark left open.") from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _headings_found(text: str, separator: str) -> int:
    rows = islice(_split(text[:50_000], separator), HEADER_WITHIN)
    return max((recognised([_tidy(cell) for cell in row]) for row in rows), default=0)


def _workbook(data: bytes, notes: list[str]) -> dict[str, list[Line]]:
    try:
        _check_unzipped(data)
        with warnings.catch_warnings(action="ignore"):
            # openpyxl parses through defusedxml, which refuses XML that expands itself.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                shown = [page for page in book.worksheets if page.sheet_state == "visible"]
                for page in shown:
                    page.reset_dimensions()
                pages = {page.title: _lines(page.values, len(shown)) for page in shown}
                if cells := list(islice(_unsaved_formulas(data, shown), MOST_NAMED)):
                    notes.append(UNSAVED.format(", ".join(cells)))
                return pages
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in the zip, the XML or anywhere after
        raise Unreadable(NOT_A_SHEET) from error


def _unsaved_formulas(data: bytes, pages: Sequence[Any]) -> Iterator[str]:
    """openpyxl gives a cell's formula or its value, never both, so this reads the book again."""
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True)) as book:
        for page in pages:
            formulas = book[page.title]
            formulas.reset_dimensions()
            for cell, saved in zip(
                chain.from_iterable(formulas.rows), chain.from_iterable(page.rows), strict=True
            ):
                # A formula that gives "" is saved too, as an empty "str".
                if cell.data_type == "f" and saved.value is None and saved.data_type != "str":
                    yield f"{page.title}!{cell.coordinate}"


def _check_unzipped(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNZIPPED:
            raise Unreadable("That is over 50 MB once unzipped. Bring one season at a time.")
        for part in parts:
            with archive.open(part) as xml:
                if xml.read(part.file_size).count(b"</row>") > MAX_ROWS:
                    raise Unreadable(TOO_LONG)


def _lines(rows: Iterable[Sequence[object]], pages: int) -> list[Line]:
    lines, room = [], MAX_CELLS // pages
    for number, row in enumerate(rows, 1):
        room -= len(row) or 1
        if room < 0:
            raise Unreadable(f"That has too many cells: the limit is {MAX_CELLS:,}.")
        cells = ["" if cell is None else _tidy(str(cell)) for cell in row]
        if not all(map(RULE.fullmatch, cells)):
            if number > MAX_ROWS:
                raise Unreadable(TOO_LONG)
            lines.append(Line(number, cells))
    return lines


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))
