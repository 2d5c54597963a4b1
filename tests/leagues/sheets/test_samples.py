"""Sheets in the shapes that real leagues keep, through the `standings` command."""

import pytest
from django.core.management import CommandError

from leagues.sheets.choices import Choices
from leagues.sheets.files import open_book
from leagues.sheets.reader import understand
from tests.leagues.sheets.reading import SAMPLES, command, read

TWO_NIGHTS = "1,Odile,20,2,1 2,Tamsin,12,2,1 3,Fenwick,6,2,0 4,Bram,4,1,0"
ONE_TABLE = "1,Odile,12,1,1 2,Fenwick,6,1,0 3,Tamsin,0,1,0"
RIGHT = {  # the standings, and a part of each warning
    "one-table-no-column.csv": (TWO_NIGHTS, []),
    "row-per-game.csv": (TWO_NIGHTS, ["left out: “Venue”"]),
    "dates-down-players-across.csv": (TWO_NIGHTS, ["--values"]),
    "absentees-listed.csv": (
        "1,Fenwick,12,1,1 2,Odile,6,1,0 3,Tamsin,0,1,0",
        ["Bram has no result, and was taken as absent"],
    ),
    "two-nights-a-week.csv": ("1,Odile,12,1,1 1,Tamsin,12,1,1 3,Bram,0,1,0 3,Fenwick,0,1,0", []),
    "number-taken-as-name.csv": ("1,Odile,18,2,0 2,Fenwick,12,2,0", ["“Player No”"]),
    "points-per-row.csv": ("1,Odile,12,2,0 2,Bram,11,2,0", []),
    "final-table-only.csv": ("1,Odile,48,0,0 2,Tamsin,32,0,0 3,Bram,24,0,0", ["carried forward"]),
    "grid-with-rank.csv": ("1,Odile,18,2,0 2,Fenwick,12,2,0 3,Bram,6,1,0", ["“Pos”, “Played”"]),
    "merged-points.xlsx": ("1,Odile,17,2,0 2,Fenwick,11,2,0 3,Bram,0,2,0", []),
    "side-sheet-blocks.xlsx": (ONE_TABLE, ["only “Results” was read"]),
    "summary-sheet-chosen.xlsx": ("1,Odile,12,2,0 2,Bram,10,2,0", ["only “Log” was read"]),
    "data-row-as-header.xlsx": (
        "1,Odile,18,2,1 2,Bram,12,2,1 3,Tamsin,6,2,0",
        ["left out", "--header-row"],
    ),
}


def sample(name, **choices):
    return read((SAMPLES / name).read_bytes(), **choices)


@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_gives_its_standings_and_says_what_it_should(name):
    (standings, warnings), (right, parts) = command(SAMPLES / name), RIGHT[name]
    assert standings == right
    for warning, part in zip(warnings.splitlines(), parts, strict=True):
        assert part in warning


@pytest.mark.parametrize(
    ("name", "people", "left_out"),
    [
        ("roster-numbered.csv", ["Odile Varga", "Fenwick Oduya", "Tamsin Rook"], "“Player No”"),
        ("roster-display-name.csv", ["Odile Varga", "Fenwick Oduya"], "“Town”, “Grade”"),
    ],
)
def test_a_sample_roster_gives_its_members(name, people, left_out):
    reading = sample(name)
    assert [person.name for person in reading.sheet.people.values()] == people
    assert (reading.sheet.warnings, reading.doubts) == ([f"Columns left out: {left_out}."], [])


def test_bare_numbers_are_not_taken_for_nights_in_silence():
    file = SAMPLES / "place-counts.csv"
    assert "headings 1 to 4 were read as nights" in command(file)[1]
    assert command(file, "--layout", "grid", "--values", "points")[1] == ""
    assert sample(file.name, layout="roster").sheet.tables == []


def test_monday_and_friday_are_two_nights():
    tables = sample("two-nights-a-week.csv").sheet.tables
    assert [str(table.when) for table in tables] == ["Monday 1", "Friday 1"]


@pytest.mark.parametrize("row", ["6", "7"])
def test_either_row_of_a_header_may_be_pointed_out(row):
    standings, warnings = command(SAMPLES / "data-row-as-header.xlsx", "--header-row", row)
    assert standings == RIGHT["data-row-as-header.xlsx"][0]
    assert "Settle" not in warnings


def test_the_other_table_and_the_other_worksheet_can_be_chosen():
    standings, _ = command(SAMPLES / "data-row-as-header.xlsx", "--header-row", "1")
    assert standings == "1,Odile,18,0,0 2,Bram,12,0,0 3,Tamsin,6,0,0"
    reading = sample("summary-sheet-chosen.xlsx", worksheet="Summary")
    assert reading.lines[0].cells[0] == "Form guide"
    assert reading.problem.startswith("Worksheet “Summary”. No header row was recognised.")


@pytest.mark.parametrize("file", sorted(SAMPLES.iterdir()), ids=lambda file: file.name)
def test_pointing_at_what_was_found_gives_the_same_and_leaves_no_doubt(file):
    book = open_book(file.read_bytes())
    found = understand(book)
    pointed = understand(book, Choices.from_json(found.choices.to_json()))
    assert (pointed.choices, pointed.sheet, pointed.doubts) == (found.choices, found.sheet, [])


def test_flags_describe_a_sheet_with_no_header(tmp_path):
    file = tmp_path / "bare.csv"
    file.write_text("Ann,x,2,1\nBob,y,1,2\nCy,z,3,\n")
    flags = "--header-row 0 --layout grid --values places --column a=player --column C:D=score"
    assert command(file, *flags.split()) == ("1,Ann,18,2,1 2,Bob,12,2,1 3,Cy,0,1,0", "")
    with pytest.raises(CommandError, match=r"(?s)No header row.*--header-row"):
        command(file)


def test_the_order_of_dates_is_a_doubt_until_a_flag_settles_it(tmp_path):
    file = tmp_path / "dates.csv"
    file.write_text("Player,1/2/26\nAnn,6")
    assert "--month-first" in command(file)[1]
    assert command(file, "--month-first")[1] == command(file, "--day-first")[1] == ""


def test_a_flag_says_what_a_file_was_saved_as(tmp_path):
    file = tmp_path / "mac.csv"
    file.write_bytes("Player,Week 1\nZoë,6".encode("mac_roman"))
    assert command(file, "--encoding", "mac_roman") == ("1,Zoë,6,1,0", "")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--worksheet=Nope", "“Results”, “Contacts”"),
        ("--header-row=99", "nothing in row 99"),
        ("--header-row=-1", "nothing in row -1"),
        ("--column=Z=player", "no column Z"),
        ("--column=A=wibble", "one of ignore, player"),
        ("--column=player", "written like B=player"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_refused(flag, cause):
    with pytest.raises(CommandError, match=cause):
        command(SAMPLES / "side-sheet-blocks.xlsx", flag)
