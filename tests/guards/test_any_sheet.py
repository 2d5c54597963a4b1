"""Whatever the sheet reader is given, it reads it or refuses it with a sentence."""

import csv
import re
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
from hypothesis import event, given
from hypothesis import strategies as st

from leagues.sheets.reader import read_sheet
from leagues.sheets.scores import points_that_differ, standings_of
from leagues.sheets.sheet import Unreadable
from tests.guards.mutations import examples, spliced

SAMPLES = Path(__file__).parent.parent / "samples" / "leagues"
SHEETS = [
    "date,table,player,place\n2026-01-13,1,Ann,1\n2026-01-13,1,Ben,2\n2/2/26,1,Ann,2\n2/2/26,1,Ben,1",
    "night,game,table,name,place,points,counts as,member id,division,reason\n"
    "1,1,1,Ann,1,12,,4,A,\n1,1,1,Ben,2,0,,5,A,\n1,,,Ann,,-2,adjustment,4,A,Late",
    "Player,Week 1,13/1/26,Total\nAnn,6,4.8,10.8\nBen,,8,8",
    "Name,E-mail,Division\nAnn,ann@example.org,A\nBen,,B",
]
WORDS = """0 -1 2 1st =1 2.5 1,5 1e99 1e-999 nan inf ² ½ ٣ Ann ann void final adjustment points
    place date table 31/2/26 0000-01-01 9999-12-31 13/13/13 1/0 " | ; \0 \ufeff"""
TEXT = st.sampled_from(["", "9" * 5000, "Week " + "9" * 5000, *WORDS.split()]) | st.text(max_size=5)
TYPED = st.sampled_from([True, 1e308, -1, 0.1, date.max, time(1), timedelta(2), None])


@st.composite
def rows_with(draw, cells):
    rows = [line.split(",") for line in draw(st.sampled_from(SHEETS)).splitlines()]
    for _ in range(draw(st.integers(0, 3))):
        row = draw(st.sampled_from(rows))
        at = draw(st.integers(0, len(row) - 1))
        row[at : at + draw(st.sampled_from([1, 1, 0]))] = [draw(cells)]
    return rows


def workbook(rows):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append([each for each in row if str(each).isprintable()])
    book.save(file)
    return file.getvalue()


@st.composite
def damaged_inside(draw):
    """A sound zip file around unsound XML, which a changed byte in the file never gives."""
    with ZipFile(SAMPLES / "results.xlsx") as sound:
        parts = {name: sound.read(name) for name in sound.namelist()}
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name]))
    start, end = values[draw(st.integers(0, len(values) - 1))].span()
    new = draw(TEXT | st.sampled_from(["XFD1048576", "A0", "99999999999", "s", "e", "d", "hidden"]))
    parts[name] = parts[name][:start] + new.encode() + parts[name][end:]
    file = BytesIO()
    with ZipFile(file, "w") as unsound:
        for name, content in parts.items():
            unsound.writestr(name, content)
    return file.getvalue()


def read_or_refuse(data):
    try:
        sheet = read_sheet(data)
    except Unreadable as refusal:
        sentence = str(refusal)
        assert 10 < len(sentence) < 2000
        event("refused")
    else:
        assert sheet.people
        assert len(standings_of(sheet)) <= len(sheet.people)
        points_that_differ(sheet, {})
        event("read")


@examples(60)
@given(
    st.binary()
    | st.sampled_from(sorted(SAMPLES.iterdir())).flatmap(
        lambda sample: spliced(sample.read_bytes(), st.binary(max_size=6))
    )
)
def test_any_bytes(data):
    read_or_refuse(data)


@examples(200)
@given(rows_with(TEXT), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_text_that_is_nearly_right(rows, separator, encoding):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    read_or_refuse(text.getvalue().encode(encoding, "replace"))


@examples(30)
@given(rows_with(TEXT | TYPED).map(workbook) | damaged_inside())
def test_a_workbook_that_is_nearly_right(data):
    read_or_refuse(data)
