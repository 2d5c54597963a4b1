"""From a file's bytes to its rows."""

import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.sheets import isolation
from leagues.sheets.book import Book
from leagues.sheets.files import ENCODINGS, SHORT_TEXT, open_book
from leagues.sheets.sheet import MAX_ROWS, Unreadable
from tests.guards.mutations import examples
from tests.leagues.sheets.workbooks import STRICT, ods, row, xlsx, zipped

SAVED = Path(__file__).parents[2] / "samples" / "saved"  # by LibreOffice, but for locked.xlsx
SMALL = xlsx(row("Player", "Week 1") + row("Ann", 12))


def cells(data, encoding=""):
    book = open_book(data.encode() if isinstance(data, str) else data, encoding)
    return [line.cells for line in next(iter(book.pages.values()))]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_as_it_looks(kind):
    book = open_book((SAVED / f"club.{kind}").read_bytes())
    assert list(book.pages) == ["Points", "Empty", "Notes"]  # and not the hidden one
    assert book.pages["Points"][:3] == [
        (2, ["", "Player", "January", "January", "Total"]),
        (3, ["", "Player", "2026-01-13", "2026-01-20"]),
        (4, ["", "Zoë Müller", "12", "4.8", "16.8"]),
    ]
    assert (book.encoding, book.guessed) == ("", False)


@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv"])
def test_an_error_is_not_a_blank_but_a_formula_that_gives_nothing_is(kind):
    book = open_book((SAVED / f"club.{kind}").read_bytes())
    assert next(iter(book.pages.values()))[3] == (5, ["", "René", "", "8", "#DIV/0!"])
    assert len(book.notes) == book.guessed


def test_errors_in_an_xls_file_are_warned_of():
    (note,) = open_book((SAVED / "club.xls").read_bytes()).notes
    assert "an error, such as #REF!" in note
    assert open_book((SAVED / "results.xls").read_bytes()).notes == []


@pytest.mark.parametrize("formula", ["<f>6+6</f>", "<f>6+6</f><v/>", '<f t="shared" si="0"/>'])
def test_a_formula_with_no_saved_value_is_named(formula):
    book = open_book(xlsx(row("Ann"), row("Name") + row("Ann", 1, f"<c>{formula}</c>")))
    assert "starting with S2!C2. " in book.notes[0]


def test_so_is_one_in_an_ods_file():
    empty = '<table:table-cell table:number-columns-repeated="27"/>'
    formula = '<table:table-cell table:formula="of:=6+6"/>'
    book = open_book(ods(f"<table:table-row>{empty}{formula}</table:table-row>"))
    assert "starting with S1!AB1. " in book.notes[0]


def test_strict_open_xml_and_escaped_line_ends():
    shared, day = '<c t="s"><v>0</v></c>', '<c t="d"><v>2026-01-13</v></c>'
    rows = row(shared, "Bob_x000D_\nRoy", day, 0.1 + 0.2) + row('<c t="e"><v>#N/A</v></c>')
    data = xlsx(rows, strings="<si><t>Ann_x000D_\nLee</t></si>", spaces=STRICT)
    assert cells(data) == [["Ann Lee", "Bob Roy", "2026-01-13", "0.3"], ["#N/A"]]


def test_empty_rows_count_towards_no_limit():
    assert len(cells((SAVED / "empty-last-row.xlsx").read_bytes())) == 10
    last = '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    assert cells(xlsx(row("Ann") + last, row("Notes"))) == [["Ann"]]
    assert cells("Ann,1\n" + ",\n" * (MAX_ROWS + 1)) == [["Ann", "1"]]


def test_a_merge_stops_where_the_values_do():
    assert cells(xlsx(row("a") + row("", "b"), merged=["A1:XFD1"])) == [["a", "a"], ["", "b"]]


NAMES = "Zoë|René|Søren|Åsa|O’Dell|Íñigo|Þór|Šárka|Weiß|João|“Bud”|£5|Ó Sé|Ann|Bob Roy"


@examples(150)
@given(
    st.lists(st.sampled_from(NAMES.split("|")), min_size=2, max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
)
def test_unicode_and_windows_1252_need_no_choice(names, encoding):
    assert cells("\r\n".join(names).encode(encoding)) == [[name] for name in names]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_no_guess(encoding):
    book = open_book("Иван\n李明".encode(encoding))
    assert book == Book({"": [(1, ["Иван"]), (2, ["李明"])]}, [], encoding.replace("-", "_"), False)


def test_a_guess_is_said_and_can_be_put_right():
    data = "Łucja\nŤapka".encode("cp1250")
    guess, told = open_book(data), open_book(data, "cp1250")
    assert guess.guessed
    assert "read as Western European (Windows)" in guess.notes[0]
    assert told == Book({"": [(1, ["Łucja"]), (2, ["Ťapka"])]}, [], "cp1250", False)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_choice_works(encoding):
    assert cells("Ann,1".encode(encoding), encoding) == [["Ann", "1"]]


def test_a_choice_that_does_not_fit_is_said_and_an_unknown_one_ignored():
    assert "not Unicode (UTF-8)" in open_book("Zoë".encode("cp1252"), "utf_8").notes[0]
    assert cells("Zoë", "rot13") == [["Zoë"]]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Spring\nKto,Ile\nAnn,4", ["Ann", "4"]),
        ("Kto;Ile\nAnn;4,8\nBob;3,2", ["Bob", "3,2"]),
        ("Ann;4,8\nBob;3,2", ["Bob", "3,2"]),
        ("Lee, Ann\t4\nRoy, Bob\t3", ["Roy, Bob", "3"]),
        ("Ann|Bob\nCy|Di", ["Cy", "Di"]),
        ("Ann, Bob, Cy\nDi, Ed, Flo", ["Di", "Ed", "Flo"]),
        ("Lee, Ann\nRoy, Bob", ["Roy, Bob"]),
        ("Ann\nCy\nBob,Jr", ["Bob,Jr"]),
        ("sep=:\nAnn:4,8", ["Ann", "4,8"]),
        ("<ann@example.org> Ann", ["<ann@example.org> Ann"]),
    ],
)
def test_the_separator_is_found_with_no_known_heading(text, last):
    assert cells(text)[-1] == last


def test_a_pile_of_accents_is_cut_short():
    assert cells("x" + "\u0316" * 5000) == [["x" + "\u0316" * 100]]


REFUSED = {
    "HTML": "\ufeff\n<!DOCTYPE html>\n<p>Ann</p>",
    "web page": "<table border=1>\n<tr><td>Ann</td></tr></table>",
    "is XML": '<?xml version="1.0"?>\n<Workbook><Table>',
    "That is XML": "<players>\n<player>Ann</player>\n</players>",
    "RTF": "{\\rtf1\\ansi\nAnn\\par\n}",
    "JSON": '[\n{"name": "Ann"}]',
    "not a spreadsheet": bytes(range(256)),
    "not a spreadsheet that": zipped({"word/document.xml": "<document/>"}),
    "not a spreadsheet that can": SMALL[:-40],
    "Row 2: a cell .* quotation mark": 'Name\n"Ann\n' + "Bob Roy\n" * 20_000,
    "Worksheet “S2”. Row 2: a cell is far too long": xlsx("", row(1) + row("a" * 40_000)),
    "Worksheet “S1”. That has over 50,000 rows": xlsx(row(1) * (MAX_ROWS + 1)),
    "100,000 in a file": xlsx(*[row(1) * 34_000] * 3),
    "too much text": xlsx(row("a" * 30_000) * 340),
    "over 16,384 columns": "a," * 16_385,
    "500 worksheets": xlsx(*[""] * 501),
    "far from the rest": xlsx(row(1) + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        cells(REFUSED[cause])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_password_is_named_as_the_cause(kind):
    with pytest.raises(Unreadable, match="has a password"):
        open_book((SAVED / f"locked.{kind}").read_bytes())


def test_long_text_reads_like_short_text():
    text = 'Zoë;\'=1;"a\tb\nc";\n'.encode("mac_roman")
    assert cells(text * SHORT_TEXT, "mac_roman") == [["Zoë", "=1", "a b c", ""]] * SHORT_TEXT


@pytest.mark.parametrize("kind", ["xls", "csv"])
def test_a_book_is_the_same_once_stored(kind):
    book = open_book((SAVED / f"club.{kind}").read_bytes())
    assert Book.load(book.dump()) == book


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the limit is watched, not enforced")
def test_a_file_cannot_take_all_the_memory():
    far = '<row r="1048576"><c r="Z1048576"><v>1</v></c></row>'
    with pytest.raises(Unreadable, match="too much memory"):
        open_book(xlsx(row(1) + far))


def test_where_memory_is_only_watched_passing_the_limit_is_a_refusal(monkeypatch):
    code = "import leagues.sheets.child_process as p; p.MAX_MEMORY = 1; p.watch_memory()"
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", code])
    with pytest.raises(Unreadable, match="too much memory"):
        open_book(SMALL)


def test_a_reader_that_never_ends_is_stopped_and_the_next_file_is_read(monkeypatch):
    with monkeypatch.context() as stuck:
        stuck.setattr(isolation, "COMMAND", [sys.executable, "-c", "while True: pass"])
        stuck.setattr(isolation, "SECONDS", 0)
        with pytest.raises(Unreadable, match="too long"):
            open_book(SMALL)
    assert cells(SMALL)[1] == ["Ann", "12"]


def test_one_file_is_read_at_a_time(monkeypatch):
    monkeypatch.setattr(isolation, "LONGEST_WAIT", 0)
    with isolation._turn, pytest.raises(Unreadable, match="Another spreadsheet"):
        open_book(SMALL)
