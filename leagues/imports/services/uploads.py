"""Keeping an upload while its organiser says how to read it."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import jobs, limits
from core.refusal import Refusal
from leagues.imports.services import shapes
from leagues.models import Member, Season, SheetShape, Upload
from leagues.sheets.book import Book
from leagues.sheets.choices import Choices, Reading
from leagues.sheets.files import open_book
from leagues.sheets.reader import understand
from leagues.sheets.sheet import Unreadable

KEPT_FOR = timedelta(days=1)
NEEDS_A_SEASON = "That holds results. Open a season, and import it there."
JUST_THE_PEOPLE = "To take just the people from it, choose the layout “Names only”."
POINTED = ("book", "encoding", "choices", "day_first", "former")


def receive(member: Member, season: Season | None, data: bytes) -> Upload:
    """With what the club remembers for its shape. Raises Unreadable if it has no cells to show."""
    upload = Upload(member=member, season=season, data=data)
    start = monotonic()
    book = open_book(data)
    if not any(book.pages.values()):
        raise Unreadable("There is nothing in that sheet.")
    if found := shapes.recall(member.club, data, book, names_only=season is None):
        with suppress(Unreadable):  # out of time: it is shown as it was first opened
            if found.encoding:
                book = open_book(data, found.encoding, since=start)
            upload.recalled, upload.encoding = found.shape, found.encoding
            _set_choices(upload, found.choices)
    upload.book = book.dump()
    return store(upload)


@transaction.atomic
def store(upload: Upload) -> Upload:
    """It takes the place of the member's last upload."""
    Upload.objects.filter(member=upload.member).delete()
    upload.save()
    return upload


def uploads_of(member: Member) -> QuerySet[Upload]:
    fresh = Upload.objects.filter(member=member, created_at__gte=timezone.now() - KEPT_FOR)
    return fresh.filter(season__deleted_at=None)


@jobs.task()
def clear_old_uploads() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    for pk in list(old.values_list("pk", flat=True)):  # singly, since each may be megabytes
        Upload.objects.filter(pk=pk).delete()


def book_of(upload: Upload) -> Book:
    if not upload.book:  # an earlier release kept only the file
        _reopen(upload, "")
        Upload.objects.filter(pk=upload.pk).update(book=upload.book)
    return Book.load(bytes(upload.book))


def choices_of(upload: Upload) -> Choices:
    return replace(Choices.from_json(upload.choices), day_first=upload.day_first)


def reading_of(upload: Upload, book: Book | None = None) -> Reading:
    """Every choice that is still in doubt is among its `doubts`."""
    book, choices = book or book_of(upload), choices_of(upload)
    reading = understand(book, choices)
    if upload.season_id:
        return reading
    if reading.choices.layout == "totals" and choices.layout is None:
        return understand(book, replace(choices, layout="roster"))
    if reading.sheet and reading.sheet.kind != "roster":
        spread = reading.choices.layout in ("games", "turned")  # no one column has every name
        problem = NEEDS_A_SEASON if spread else f"{NEEDS_A_SEASON} {JUST_THE_PEOPLE}"
        return replace(reading, sheet=None, problem=problem, doubts=[])
    return reading


def is_remembered(upload: Upload, book: Book) -> bool:
    """Taking just the people from a sheet of results must not change how a season reads it."""
    return bool(upload.season_id) or not shapes.holds_results(book)


def point(upload: Upload, choices: Choices, encoding: str, former: bool) -> None:
    if encoding != upload.encoding:
        limits.SHEET_READS.count(upload.member.user_id)
        _reopen(upload, encoding)
    _set_choices(upload, choices)
    upload.former = former
    # Not save(), which would fail if another tab has just imported it.
    Upload.objects.filter(pk=upload.pk).update(**{name: getattr(upload, name) for name in POINTED})


def start_again(upload: Upload, *, forget: bool = False) -> None:
    point(upload, Choices(), "", upload.former)
    if forget and upload.recalled_id:
        SheetShape.objects.filter(pk=upload.recalled_id).delete()


def _set_choices(upload: Upload, choices: Choices) -> None:
    upload.choices, upload.day_first = replace(choices, day_first=None).to_json(), choices.day_first


def _reopen(upload: Upload, encoding: str) -> None:
    try:
        upload.book = open_book(bytes(upload.data), encoding).dump()
    except Unreadable as refusal:
        raise Refusal(str(refusal), "unreadable") from None
    upload.encoding = encoding
