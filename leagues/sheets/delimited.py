"""Reading CSV and its kin, and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import charset_normalizer

from core.spreadsheets import unguarded
from leagues.sheets.book import Book
from leagues.sheets.headings import HEADER_WITHIN, recognised
from leagues.sheets.sheet import Line, Unreadable
from leagues.sheets.tidying import LONG_CELL, NOT_A_SHEET, Tidier, tidy

ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "utf_16_le": "Unicode (UTF-16 LE)",
    "utf_16_be": "Unicode (UTF-16 BE)",
    "utf_32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "iso8859_2": "Central European (ISO)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp874": "Thai (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows)",
}
GUESSED = "The file is not UTF-8, so it was read as {}. Check accented names."
MISFIT = "Some letters are not {} and were read as “\ufffd”. Was the file saved another way?"
SEPARATORS = "\t;,|"
SEP_LINE = re.compile(r'"?sep=([^"\n])"?(?=[\t;,|]*\n)')
SURNAME_FIRST = re.compile(r"[^\d,]+, [^\d,]+")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
RESAVE = "Open it in a spreadsheet program and save it as .xlsx or .csv, or paste the cells."
OTHER_FORMATS = {
    r"\{\\rtf": "That is an RTF document, not a spreadsheet. Copy its table and paste the cells.",
    r"mime-version:|(?!.*<workbook)(?=<).*<(!doctype html|html|table[ >])": (
        f"That is a web page (HTML), whatever its name ends in. {RESAVE}"
    ),
    r"<[?!]|<[a-z][\w:.-]*[\s/>].*(</|/>)": f"That is XML, whatever its name ends in. {RESAVE}",
    r'(\[\s*)?\{\s*"': "That is JSON, not a spreadsheet. Bring an .xlsx or .csv file.",
}


def read_text(data: bytes, encoding: str) -> Book:
    chosen = encoding in ENCODINGS
    encoding = encoding if chosen else _encoding_of(data)
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    _check_format(text[:4000].lstrip())
    book = Book({"": Tidier().lines(_rows(text))}, encoding=encoding)
    book.guessed = not chosen and encoding not in ("utf_8", "utf_16", "utf_32")
    if book.guessed:
        book.notes.append(GUESSED.format(ENCODINGS[encoding]))
    elif chosen and "\ufffd" in text:
        book.notes.append(MISFIT.format(ENCODINGS[encoding]))
    return book


def _encoding_of(data: bytes) -> str:
    """A few names are too little for statistics, so only what can be told apart is offered."""
    wide = data.count(0) > len(data) / 4
    unmarked = ["utf_16_le", "utf_16_be"] if wide else ["utf_8", "cp1252"]
    fits = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=99, preemptive_behaviour=False
    )
    names = [name for fit in fits for name in fit.could_be_from_charset]
    return min(names, key=lambda name: name == "cp1252", default="cp1252")


def _check_format(start: str) -> None:
    if len(CONTROL.findall(start)) > 2 + len(start) / 20:
        raise Unreadable(NOT_A_SHEET)
    for opening, refusal in OTHER_FORMATS.items():
        if re.match(opening, start, re.I | re.S):
            raise Unreadable(refusal)


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if stated := SEP_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(text[:50_000], separator))
    number = 0
    try:
        for number, row in enumerate(_split(text, separator), 1):
            if row:
                yield number, list(map(unguarded, row)) if "'" in "".join(row) else row
    except csv.Error:
        raise Line(number + 1, []).wrong(
            f"{LONG_CELL} Look for a quotation mark left open."
        ) from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How well it finds headings, and then how many rows it splits, if that is half or more."""
    rows = list(islice(filter(None, _split(text, separator)), HEADER_WITHIN))
    headings = max((recognised([tidy(cell) for cell in row]) for row in rows), default=0)
    split = sum(len(row) > 1 for row in rows)
    if separator == ",":
        lines = islice(filter(None, text.split("\n")), HEADER_WITHIN)
        split -= sum(bool(SURNAME_FIRST.fullmatch(line[:400])) for line in lines)
    return headings, split if split >= len(rows) / 2 else 0
