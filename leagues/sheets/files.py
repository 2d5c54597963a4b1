"""From bytes to rows of text, within the limits."""

from leagues.sheets.book import Book
from leagues.sheets.delimited import ENCODINGS, read_text
from leagues.sheets.isolation import WORKBOOKS, read_isolated
from leagues.sheets.sheet import MAX_BYTES, Unreadable
from leagues.sheets.tidying import NOT_A_SHEET

__all__ = ["ENCODINGS", "open_book"]

TOO_BIG = "That is over 5 MB. Bring one season at a time."
SHORT_TEXT = 32 * 1024  # quicker to read than a process is to start


def open_book(data: bytes, encoding: str = "", since: float | None = None) -> Book:
    """Raises Unreadable. `encoding` is for text, and is found unless it is a key of ENCODINGS.

    To open a file again in the time allowed for once, give the `monotonic()` of the first start.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_BIG)
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise Unreadable(NOT_A_SHEET)
    if len(data) <= SHORT_TEXT and not data.startswith(WORKBOOKS):
        return read_text(data, encoding)
    return read_isolated(data, encoding if encoding in ENCODINGS else "", since)
