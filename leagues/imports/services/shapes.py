"""Remembering what was pointed out about a sheet, and knowing the club's next one by its shape.

Two sheets have one shape if they look like the same layout unaided, and the later has all the
earlier one's headings, in order, on a worksheet of the same name.
It may have more rows and more columns. Only the top of a sheet is compared, so that trying every
shape costs little however large the file is.
"""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.clubs.services.clubs import changing_club
from leagues.models import Club, SheetShape
from leagues.sheets.block import block_of, headings_of
from leagues.sheets.book import Book
from leagues.sheets.choices import Choices
from leagues.sheets.files import SHORT_TEXT, open_book
from leagues.sheets.header_row import glance
from leagues.sheets.people import folded
from leagues.sheets.reader import understand
from leagues.sheets.sheet import Line, Unreadable

MAX_SHAPES = 10  # for a club: the oldest makes way
ROWS_COMPARED = 60


class Recalled(NamedTuple):
    shape: SheetShape
    choices: Choices
    encoding: str


def remember(club: Club, book: Book, choices: Choices, encoding: str) -> None:
    """In place of whatever fitted this sheet before. Nothing is kept if nothing was chosen."""
    top = _top_of(book)
    outdated = [shape.pk for shape in _shapes_of(club) if _fitted(shape, top) is not None]
    read = understand(top, choices)
    title = read.choices.worksheet or ""
    shape = SheetShape(
        club=club,
        worksheet=_mark(club.pk, title),
        headings=[_mark(club.pk, heading) for heading in read.headings],
        looks_like=_looks_like(top.pages[title]),
        choices=replace(choices, worksheet=None).to_json(),
        encoding=encoding,
    )
    with changing_club(club.pk):
        _shapes_of(club).filter(pk__in=outdated).delete()
        if choices != Choices() or encoding:
            shape.save()
        for oldest in _shapes_of(club)[MAX_SHAPES:]:
            oldest.delete()


def recall(club: Club, data: bytes, book: Book, *, names_only: bool) -> Recalled | None:
    tops = dict.fromkeys(("", book.encoding), _top_of(book))
    # Unicode and workbooks say for themselves how they were saved. Plain letters fit any way.
    open_to_choice = book.guessed or (book.encoding == "utf_8" and data.isascii())
    for shape in _shapes_of(club):
        if names_only and shape.choices["layout"] not in (None, "roster"):
            continue
        encoding = shape.encoding if open_to_choice else ""
        try:
            tops[encoding] = tops.get(encoding) or _top_of(open_book(data[:SHORT_TEXT], encoding))
        except Unreadable:
            continue
        if (choices := _fitted(shape, tops[encoding])) is not None:
            return Recalled(shape, choices, encoding)
    return None


def holds_results(book: Book) -> bool:
    return understand(_top_of(book), Choices()).choices.layout not in (None, "roster", "totals")


def _shapes_of(club: Club) -> QuerySet[SheetShape]:
    return SheetShape.objects.filter(club=club).order_by("-saved_at", "-pk")


def _top_of(book: Book) -> Book:
    return replace(book, pages={title: rows[:ROWS_COMPARED] for title, rows in book.pages.items()})


def _mark(club_id: int, text: str) -> str:
    return sha256(f"{club_id} {folded(text)}".encode()).hexdigest()[:4] if text else ""


def _looks_like(lines: list[Line]) -> str:
    return block_of(glance(lines), Choices()).choices.layout or ""


def _fitted(shape: SheetShape, book: Book) -> Choices | None:
    """The shape's choices, moved to where this book has its columns, if it has that shape."""
    title = next((one for one in book.pages if _mark(shape.club_id, one) == shape.worksheet), None)
    if title is None or not (lines := book.pages[title]):
        return None
    choices = replace(Choices.from_json(shape.choices), worksheet=title)
    marks = [_mark(shape.club_id, heading) for heading in headings_of(lines, choices.header_row)]
    places = _places(shape.headings, marks)
    if places is None or _looks_like(lines) != shape.looks_like:
        return None
    columns = {places[at]: code for at, code in choices.columns.items() if at < len(places)}
    for at in range(1, len(marks)):
        if at not in places and columns.get(at - 1) == "score":  # next week's column
            columns[at] = "score"
    return replace(choices, columns=columns)


def _places(old: list[str], new: list[str]) -> list[int] | None:
    """Where each old heading is among the new. With no headings, only the width can agree."""
    if not any(old):
        return list(range(len(old))) if old == new else None
    rest = iter(enumerate(new))
    places = [next((at for at, mark in rest if mark == wanted), -1) for wanted in old]
    return None if -1 in places else places
