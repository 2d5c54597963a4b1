"""What release 1.0.0 offered, and only other programs use. `core.moved` gives the old names."""

import codecs
import re

from leagues.sheets.block import block_of
from leagues.sheets.choices import NO_HEADER_ROW, Choices
from leagues.sheets.files import open_book
from leagues.sheets.headings import Header
from leagues.sheets.sheet import Line

WESTERN = ("cp1252", "mac_roman", "cp850")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WORD = re.compile(r"[^\x00-@\[-`{-\x7f’\u2018“”–—…€£°ºª\xa0]+")


def pages_of(data: bytes, notes: list[str]) -> dict[str, list[Line]]:
    """The rows that hold anything, by worksheet. Doubts are added to `notes`."""
    book = open_book(data)
    notes += book.notes
    return book.pages


def header_of(lines: list[Line]) -> Header | None:
    header = block_of(lines, Choices()).header
    return header if header.line.number != NO_HEADER_ROW else None
