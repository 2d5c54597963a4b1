import sys
from contextlib import nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from core.spreadsheets import csv_line
from leagues.scoring.points import show
from leagues.sheets.reader import read_sheet
from leagues.sheets.scores import points_that_differ, standings_of
from leagues.sheets.sheet import MAX_BYTES, Sheet, Unreadable, quoted


class Command(OfflineCommand):
    help = "Print the standings of a sheet of results or points, of up to 5 MB, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a .csv, .tsv or .xlsx file; - for standard input")
        parser.add_argument(
            "--best", type=int, metavar="N", help="count each player’s N best games"
        )

    def handle(self, *args: Any, file: str, best: int | None, **options: Any) -> None:
        if best is not None and best < 1:
            raise CommandError("--best must be 1 or more.")
        sheet = _read(file)
        if sheet.kind == "roster":
            raise CommandError(
                "That holds only names. Standings need the columns Date, Table, Player and Place, "
                "or Player, Week 1, Week 2 and so on."
            )
        warnings = sheet.warnings + points_that_differ(sheet, {})
        if sheet.unclear_date:
            warnings.append(
                f"Dates such as {quoted(sheet.unclear_date)} could be day-first or month-first. "
                "They were read day-first; the standings are the same either way."
            )
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, names come out whole
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}")
        rows = (
            f"{row.rank},{csv_line([row.name]).rstrip()},{show(row.points)},{row.played},{row.wins}"
            for row in standings_of(sheet, best)
        )
        self.print_all(iter(["rank,player,points,played,wins", *rows]))


def _read(file: str) -> Sheet:
    if file == "-" and sys.stdin is None:
        raise CommandError("Standard input is closed.")
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            return read_sheet(source.read(MAX_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {file[:200]!r}: {error.strerror}.") from None
    except Unreadable as refusal:
        raise CommandError(str(refusal)) from None
