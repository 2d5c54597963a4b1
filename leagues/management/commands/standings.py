import sys
from contextlib import nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from core.spreadsheets import csv_line
from leagues.scoring.points import show
from leagues.sheets.book import Book
from leagues.sheets.choices import LAYOUTS, MAX_COLUMNS, VALUES, Choices, Reading, meanings_for
from leagues.sheets.files import ENCODINGS, open_book
from leagues.sheets.reader import understand
from leagues.sheets.scores import points_that_differ, standings_of
from leagues.sheets.sheet import MAX_BYTES, Sheet, Unreadable, column_letters, quoted

FLAGS = {
    "worksheet": "--worksheet NAME",
    "header_row": "--header-row N",
    "layout": f"--layout {'|'.join(LAYOUTS)}",
    "columns": "--column LETTER=MEANING",
    "values": "--values places|points",
    "day_first": "--day-first or --month-first",
}
ONLY_NAMES = "That was read as only names. Standings need places or points."
POINTING = "If it was misunderstood, use --worksheet, --header-row, --layout, --column or --values."


class Command(OfflineCommand):
    help = "Print the standings of a sheet of results or points, of up to 5 MB, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="a .csv, .tsv, .xlsx, .xls or .ods file; - for standard input")
        add("--best", type=int, metavar="N", help="count each player’s N best games")
        add("--worksheet", metavar="NAME", help="which worksheet of a workbook to read")
        add("--header-row", type=int, metavar="N", help="the row of headings; 0 if there is none")
        add("--layout", choices=LAYOUTS, help="; ".join(f"{k}: {v}" for k, v in LAYOUTS.items()))
        add(
            "--column",
            action="append",
            metavar="LETTER=MEANING",
            help="what a column holds, such as B=player, C=ignore or D:K=score; may be repeated",
        )
        add("--values", choices=VALUES, help="whether the figures are places or points")
        add("--encoding", choices=ENCODINGS, help="what a text file was saved as")
        add("--day-first", action="store_true", default=None, help="01/02 is 1 February")
        add("--month-first", action="store_false", default=None, dest="day_first", help="2 January")

    def handle(self, *args: Any, file: str, best: int | None, **options: Any) -> None:
        if best is not None and best < 1:
            raise CommandError("--best must be 1 or more.")
        book = _open(file, options.get("encoding") or "")
        reading = _understood(book, options)
        doubts = [f"{one.sentence} Settle it with {FLAGS[one.code]}." for one in reading.doubts]
        if book.guessed:
            doubts.append("The encoding was guessed. Settle it with --encoding.")
        if reading.sheet is None or reading.sheet.kind == "roster":
            causes = [ONLY_NAMES, *reading.sheet.warnings[:3]] if reading.sheet else []
            raise CommandError("\n".join([*(causes or [reading.problem]), *doubts, POINTING]))
        for warning in reading.sheet.warnings + points_that_differ(reading.sheet, {}) + doubts:
            self.stderr.write(f"Warning: {warning}")
        self._print_standings(reading.sheet, best)

    def _print_standings(self, sheet: Sheet, best: int | None) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, names come out whole
        rows = (
            f"{row.rank},{csv_line([row.name]).rstrip()},{show(row.points)},{row.played},{row.wins}"
            for row in standings_of(sheet, best)
        )
        self.print_all(iter(["rank,player,points,played,wins", *rows]))


def _open(file: str, encoding: str) -> Book:
    if file == "-" and sys.stdin is None:
        raise CommandError("Standard input is closed.")
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            return open_book(source.read(MAX_BYTES + 1), encoding)
    except OSError as error:
        raise CommandError(f"Cannot read {file[:200]!r}: {error.strerror}.") from None
    except Unreadable as refusal:
        raise CommandError(str(refusal)) from None


def _understood(book: Book, options: dict[str, Any]) -> Reading:
    """The reader passes over a choice that does not fit. As a flag, that is an error."""
    flags = {name: options.get(name) for name in FLAGS if name != "columns"}
    asked = Choices(**flags, columns=_columns(options.get("column") or []))
    reading = understand(book, asked)
    got = reading.choices
    if asked.worksheet not in (None, got.worksheet):
        titles = ", ".join(quoted(title) for title, lines in book.pages.items() if title and lines)
        raise CommandError(f"--worksheet must be one with something in it: {titles or 'none is'}.")
    if asked.header_row not in (None, got.header_row):
        raise CommandError(f"--header-row: there is nothing in row {asked.header_row}.")
    for at, code in asked.columns.items():
        if at not in got.columns:
            raise CommandError(f"--column: the sheet has no column {column_letters(at)}.")
        if got.columns[at] != code:
            known = ", ".join(meanings_for(got.layout))
            raise CommandError(
                f"--column: with --layout {got.layout}, a meaning is one of {known}."
            )
    return reading


def _columns(flags: list[str]) -> dict[int, str]:
    numbers = {column_letters(at): at for at in range(MAX_COLUMNS)}
    columns: dict[int, str] = {}
    for flag in flags:
        letters, _, code = flag.partition("=")
        ends = [numbers.get(end, -1) for end in letters.upper().split(":")]
        if not code or min(ends) < 0:
            raise CommandError(f"--column is written like B=player, not {quoted(flag)}.")
        columns |= dict.fromkeys(range(min(ends), max(ends) + 1), code.lower())
    return columns
