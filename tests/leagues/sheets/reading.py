"""Reading a sheet in a line, for the tests of layouts."""

import io
from pathlib import Path

import openpyxl
from django.core.management import call_command

from leagues.scoring.points import show
from leagues.sheets.choices import Choices
from leagues.sheets.files import open_book
from leagues.sheets.reader import understand
from leagues.sheets.scores import standings_of

SAMPLES = Path(__file__).parents[2] / "samples" / "layouts"


def read(sheet, **choices):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return understand(open_book(data), Choices(**choices))


def table(reading):
    """Such as "Ann 12/1/1": points, games played and wins."""
    assert reading.sheet, reading.problem
    rows = standings_of(reading.sheet)
    return ", ".join(f"{row.name} {show(row.points)}/{row.played}/{row.wins}" for row in rows)


def doubts(reading):
    return [doubt.code for doubt in reading.doubts]


def workbook(*merged, **pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in pages.items():
        page = book.create_sheet(title)
        for row in text.splitlines():
            page.append([cell or None for cell in row.split(",")])
        for cells in merged:
            page.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def command(file, *flags):
    out, err = io.StringIO(), io.StringIO()
    call_command("standings", str(file), *flags, stdout=out, stderr=err)
    return " ".join(out.getvalue().splitlines()[1:]), err.getvalue()
