import contextlib
import io
import re
import unicodedata
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.sheets.reader import read_sheet
from leagues.sheets.scores import standings_of
from leagues.sheets.sheet import MAX_BYTES, MAX_ROWS, MAX_UNZIPPED, Unreadable

SAMPLES = Path(__file__).parents[2] / "samples" / "leagues"
CLEAN = (SAMPLES / "results.csv").read_text(encoding="utf-8")
HEAD = "date,table,player,place\n"


def read(sheet, **options):
    return read_sheet(sheet.encode() if isinstance(sheet, str) else sheet, **options)


def command(file, *arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command("standings", str(file), *arguments, stdout=out, stderr=err)
    return out.getvalue().splitlines(), err.getvalue()


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return data.getvalue()


@pytest.mark.parametrize("sample", ["results.csv", "results-windows.csv", "results.xlsx"])
def test_the_command_prints_standings_with_no_database(sample):
    expected = (SAMPLES / "standings-best-4.csv").read_text(encoding="utf-8").splitlines()
    assert command(SAMPLES / sample, "--best", "4")[0] == expected


def test_a_wrong_total_is_a_warning_and_the_sum_stands():
    lines, warnings = command(SAMPLES / "points-grid.csv")
    assert "8,Kit Lowe,28.4,5,0" in lines
    assert warnings.count("Warning") == 1
    assert "Kit Lowe" in warnings


def test_the_command_refuses_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        command(tmp_path / "missing.csv")


def test_the_command_prints_names_whole_in_an_ascii_locale():
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "ascii")) as out:
        call_command("standings", str(SAMPLES / "results.csv"))
    assert "Zoë".encode() in out.buffer.getvalue()


def dated(form):
    return re.sub(r"2026-\d\d-\d\d", lambda day: f"{date.fromisoformat(day[0]):{form}}", CLEAN)


WAYS = {
    **{code: CLEAN.encode(code) for code in ("utf-16", "utf-16-be", "cp1252")},
    "tabs and old line ends": CLEAN.replace(",", "\t").replace("\n", "\r"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title and a total": f"Spring, 2026\n\n{CLEAN}Total,,,180\n",
    "synonyms": CLEAN.replace(HEAD, "Played on,Table No.,Full Name,POSITION\n"),
    "ordinals": CLEAN.replace(",1\n", ",1st\n").replace(",3\n", ",=3\n"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "one odd spelling": CLEAN.replace("O'Dell", " o’dell", 1),
    "colour codes": CLEAN.replace("Dave K", "\x1b[32mDave K\x1b[0m", 1),
    "dates and tables written once": re.sub(r"(?m)^[^,]+,\d(?=,.*,[2-6]$)", ",", CLEAN),
    "a repeated header": CLEAN.replace("2026-01-20", HEAD + "2026-01-20", 1),
    **{form: dated(form) for form in ("%d/%m/%y", "%m/%d/%Y", "%a %d %b %Y", "%Y-%m-%d 19:30")},
}


@pytest.mark.parametrize("way", WAYS)
def test_an_ordinary_file_reads_like_a_clean_one(way):
    sheet, clean = read(WAYS[way]), read(CLEAN)
    assert (sheet.people, sheet.tables) == (clean.people, clean.tables)


@pytest.mark.parametrize("written", ["4,8", "4.8E+00", "4.8 pts", "+4.80"])
def test_points_may_be_written_in_many_ways(written):
    (night,) = read(f"Player;Week 1\nAnn;{written}").tables
    assert list(night.scores.values()) == [Decimal("4.8")]


def test_both_ways_of_writing_ties_agree():
    rows = HEAD + "2026-01-13,1,A,1\n,,B,2\n,,C,2\n,,D,{}"
    assert read(rows.format(3)).tables == read(rows.format(4)).tables


@pytest.mark.parametrize(
    "roster",
    [
        "Ann Lee\nBob Roy",
        "Surname,First name\nLee,Ann\nRoy,Bob",
        "1. Ann Lee <a@b.org>\n2. Bob Roy",
    ],
)
def test_a_roster_needs_only_names(roster):
    assert [person.name for person in read(roster).people.values()] == ["Ann Lee", "Bob Roy"]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (HEAD + "2026-01-13,1,Ann,1\n,,ANN,2", "Row 3: ANN is twice"),
        (HEAD + "2026-01-13,#REF!,Ann,1", "Row 2: table “#REF!” .* only one player"),
        (HEAD + "2026-01-13,1,Ann,1\n,,Bob,", "Row 3: Bob has no place"),
        (HEAD + "2026-01-13,1,Ann,1\n,,Bob,3", "Is a player missing"),
        (HEAD + "2026-02-30,1,Ann,1", "Row 2: .* is not a date"),
        ("date,player,place\n2026-01-13,Ann,1", "Row 2: .* only one player"),
        ("2026-01-13,1,Ann,1", "No header row"),
        (",Week 1,Week 2\n6,6,4", "Add a column of names"),
        ("Player;Week 1\nAnn;1,234", "thousands or decimals"),
        ("Player,Week 1\nAnn,4,8", "decimal comma"),
        ("", "nothing"),
    ],
)
def test_a_refusal_names_the_cause(sheet, cause):
    with pytest.raises(Unreadable, match=cause):
        read(sheet)


def test_what_is_too_big_is_refused_before_it_is_parsed():
    for data, limit in [
        (b"a" * (MAX_BYTES + 1), "5 MB"),
        (b"a\n" * (MAX_ROWS + 1), "50,000 rows"),
        (zipped(b" " * (MAX_UNZIPPED + 1)), "50 MB"),
    ]:
        with pytest.raises(Unreadable, match=limit):
            read(data)


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(sorted(SAMPLES.iterdir()))).read_bytes()
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=6)) + data[at + draw(st.integers(0, 6)) :]


CELLS = st.sampled_from(["", "1", "2", "Ann", "void", "points", "13/1/26", "1e99"]) | st.text(
    max_size=4
)
TYPED = st.builds(
    lambda head, rows: "\n".join([head, *map(",".join, rows)]).encode(),
    st.sampled_from([HEAD, ",Week 1,1/2/26,Total", "night,table,name,place,points,counts as"]),
    st.lists(st.lists(CELLS, max_size=6), max_size=4),
)


@settings(max_examples=300, deadline=None)
@given(st.binary() | damaged() | TYPED)
def test_any_bytes_are_read_or_refused_and_never_crash(data):
    with contextlib.suppress(Unreadable):
        assert standings_of(read(data))
