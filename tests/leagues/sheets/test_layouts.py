import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.sheets.book import Book
from leagues.sheets.choices import LAYOUTS, VALUES, Choices, meanings_for
from leagues.sheets.reader import understand
from leagues.sheets.scores import standings_of
from leagues.sheets.sheet import Line
from tests.leagues.sheets.reading import doubts, read, table, workbook

# Ann, Bob and Cy finish in that order; then Bob beats Ann.
PLACES = "Bob 18/2/1, Ann 12/2/1, Cy 0/1/0"
POINTS = "Bob 18/2/0, Ann 12/2/0, Cy 0/1/0"
GRID = "Ann,12,0\nBob,6,12\nCy,0,"
BOTH = "Ann,1,12,2,0\nBob,2,6,1,12\nCy,3,0,,"
GAMES = "3 Mar,Ann,Bob,Cy\n10 Mar,Bob,Ann,"
IN_PLACES = {
    "weeks": "Week,Name,Finish\n1,Ann,1\n1,Bob,2\n1,Cy,3\n2,Bob,1\n2,Ann,2",
    "games as nights": "Game,Name,Place\n1,Ann,1\n,Bob,2\n,Cy,3\n2,Bob,1\n,Ann,2\n,Cy,DNP",
    "rank beside place": "Week,Rank,Name,Place\n1,2,Ann,1\n,1,Bob,2\n,3,Cy,3\n2,1,Bob,1\n,2,Ann,2",
    "odd headings": "Held,Knocker,Place\n3 Mar,Ann,1\n3 Mar,Bob,2\n3 Mar,Cy,3\n"
    "4 Mar,Bob,1\n4 Mar,Ann,2",
    "scientific": "Week,Name,Place\n1,Ann,1E+00\n,Bob,2E+00\n,Cy,3\n2,Bob,1\n,Ann,2",
    "ordinals": f"Date,1st,2nd,3rd\n{GAMES}",
    "words": f"Date,First,Second,Third\n{GAMES}",
    "winner": f"Date,Winner,Runner-up,3rd place\n{GAMES}",
    "bare places": f"Date,1,2,3\n{GAMES}",
    "places under a heading": f"Date,Place,,\n,1st,2nd,3rd\n{GAMES}",
    "backwards": "3rd,2nd,1st,Date\nCy,Bob,Ann,3 Mar\n-,Ann,Bob,10 Mar",
    "no dates": "1st,2nd,3rd\nAnn,Bob,Cy\nBob,Ann,",
    "two games a night": "Date,1st,2nd,3rd\n3 Mar,Ann,Bob,Cy\n,Bob,Ann,",
    "a grid of ordinals": "Player,Week 1,Week 2\nAnn,1st,2nd\nBob,2nd,1st\nCy,3rd,-",
    "turned ordinals": "Date,Ann,Bob,Cy\n3 Mar,1st,2nd,3rd\n10 Mar,2nd,1st,",
    "place and points": f"Player,Week 1,,Week 2,\n,Place,Points,Place,Points\n{BOTH}",
    "player in the lower row": f",3 Mar,,10 Mar,\nPlayer,Pos,Pts,Pos,Pts\n{BOTH}",
    "a town first": ",,3 Mar,,10 Mar,\nTown,Player,Pos,Pts,Pos,Pts\n"
    "Ash,Ann,1,12,2,0\nElm,Bob,2,6,1,12\nOak,Cy,3,0,,",
    "a form's answers": "Timestamp,Name,Place\n2026-03-03 21:04,Ann,1\n2026-03-03 21:05,Bob,2\n"
    "2026-03-03 21:09,Cy,3\n2026-03-10 21:00,Bob,1\n2026-03-10 21:01,Ann,2",
    "turned, two games last": "Date,Ann,Bob,Cy\n2 Mar,,,\n3 Mar,1st,2nd,3rd\n,2nd,1st,",
    "turned, two rows": "Date,Ann,,Bob,,Cy,\n,Place,Pts,Place,Pts,Place,Pts\n"
    "3 Mar,1,12,2,6,3,0\n10 Mar,2,0,1,12,,",
}
IN_POINTS = {
    "a row each": "Date,Player,Score\n3 Mar,Ann,12\n,Bob,6\n,Cy,0\n10 Mar,Ann,0\n,Bob,12\n,Cy,",
    "with tables": "Week,Table,Name,Pts\n1,1,Ann,12\n1,1,Bob,6\n1,2,Cy,0\n2,1,Ann,0\n2,1,Bob,12",
    "a blank corner": f",Week 1,Week 2\n{GRID}",
    "an odd corner": f"Spring league,3 Mar,10 Mar\n{GRID}",
    "a corner for the dates": f"Date,3 Mar,10 Mar\n{GRID}",
    "weekdays": f"Player,Monday 1,Friday 1\n{GRID}",
    "remarks": f"Player,Week 1 (early),Week 1 (late)\n{GRID}",
    "week over numbers": f",Week,\nPlayer,1,2\n{GRID}",
    "dates under weeks": f"Player,Week 1,Week 2\n,3 Mar,10 Mar\n{GRID}",
    "games under a date": f"Player,3 Mar,\n,Game 1,Game 2\n{GRID}",
    "a note above": f"Updated:,2026-03-11\nPlayer,Week 1,Week 2\n{GRID}",
    "a note above an indent": "Updated,2026-03-11\n,Player,W1,W2\n,Ann,12,0\n,Bob,6,12\n,Cy,0,",
    "sums": f"Player,Week 1,Week 2\n{GRID}\nAverage,6,6\nPlayers,3,2\n,18,12",
    "a nickname too": "#,Name,Nickname,W1,W2,Avg\n1,Ann,Ace,12,0,6\n2,Bob,Bo,6,12,9\n3,Cy,C,0,,0",
    "a number as player": "Player,Name,W1,W2\n7,Ann,12,0\n8,Bob,6,12\n9,Cy,0,",
    "turned": "Week,Venue,Ann,Bob,Cy,Total\n1,Hall,12,6,0,18\n2,Cafe,0,12,,12\nTotal,,12,18,0,30",
    "turned, bare sums": "Date,Ann,Bob,Cy\n3 Mar,12,6,0\n10 Mar,0,12,\n,12,18,0",
    "turned, running total": "Date,Ann,Bob,Cy,Running total\n3 Mar,12,6,0,18\n10 Mar,0,12,,30",
    "a row each, bare sum": "Week,Name,Pts\n1,Ann,12\n,Bob,6\n,Cy,0\n2,Ann,0\n,Bob,12\n,,30",
    "highest": f"Player,Week 1,Week 2\n{GRID}\nHighest,12,12\nEntries,3,2",
    "running totals": "Player,W1,Running total,W2\nAnn,12,12,0\nBob,6,6,12\nCy,0,0,",
    "turned, blank corner": ",Ann,Bob,Cy\n2026-03-03,12,6,0\n2026-03-10,0,12,\nRank,2,1,3",
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["", "Spring league\n\n"])
@pytest.mark.parametrize("way", IN_PLACES | IN_POINTS)
def test_plain_headings_are_read_unaided_and_without_doubt(way, title, separator):
    reading = read(title + (IN_PLACES | IN_POINTS)[way].replace(",", separator))
    assert (table(reading), reading.doubts) == (PLACES if way in IN_PLACES else POINTS, [])


def test_merged_cells_are_read_as_they_look():
    rows = f"Players\nPlayer,Week 1,,Week 2,\n,Place,Points,Place,Points\n{BOTH}\n# closed"
    data = workbook("A1:E1", "A2:A3", "B2:C2", "D2:E2", "A7:E7", Season=rows)
    assert table(read(data)) == PLACES
    assert table(read(data, values="points")) == POINTS
    assert read(data).headings[:2] == ["Player", "Week 1 · Place"]
    wide = workbook("B1:C1", "B2:C2", Season="Player,Week 1,,Week 2\nAnn,6,,4")
    assert table(read(wide)) == "Ann 10/2/0"


@pytest.mark.parametrize(
    ("sheet", "choices", "right"),
    [
        ("3 Mar,Ann,1\n,Bob,2\n,Cy,3\n4 Mar,Bob,1\n,Ann,2", {"columns": {2: "place"}}, PLACES),
        (GAMES, {"layout": "games"}, PLACES),
        (GRID, {"layout": "grid"}, POINTS),
        (GRID, {"columns": {1: "score", 2: "score"}}, POINTS),
        (
            "1,Ann,48\n2,Bob,0",
            {"layout": "totals", "columns": {2: "total"}},
            "Ann 48/0/0, Bob 0/0/0",
        ),
        ("Ashby,Ann\nElm,Bob", {"columns": {1: "player"}}, "Ann 0/0/0, Bob 0/0/0"),
    ],
)
def test_a_sheet_with_no_header_is_read_by_pointing(sheet, choices, right):
    assert read(sheet).sheet is None
    assert table(read(sheet, header_row=0, **choices)) == right


@pytest.mark.parametrize(
    ("sheet", "code", "answer", "right"),
    [
        ("Player,W1,W2\nAnn,1,2\nBob,2,1\nCy,3,", "values", "places", PLACES),
        (f"Date,Gold,Silver,Bronze\n{GAMES}", "layout", "games", PLACES),
        ("Player,Name,W1\nAce,Ann,6", "columns", {1: "player"}, "Ann 6/1/0"),
        ("Player,W1,Gala,W2\nAnn,6,5,4", "columns", {2: "score"}, "Ann 15/3/0"),
        ("Player,Gala,Cup\nAnn,6,5", "layout", "grid", "Ann 11/2/0"),
        ("Date,1st,2nd,Last\n3 Mar,Ann,Bob,Cy\n4 Mar,Cy,Bob,", "columns", {3: "place3"}, None),
        ("Player,W1\nAnn,6\n\nPlayer,W7\nAnn,4", "header_row", 4, "Ann 4/1/0"),
        (workbook(A="Player,W1\nAnn,6", B="Player,W1\nAnn,4"), "worksheet", "B", "Ann 4/1/0"),
        (
            "Date,1st,2nd,Last\n3 Mar,Ann,Bob,Cy",
            "columns",
            {3: "place3"},
            "Ann 12/1/1, Bob 6/1/0, Cy 0/1/0",
        ),
    ],
    ids=range(9),
)
def test_a_guess_is_a_doubt_until_it_is_answered(sheet, code, answer, right):
    assert doubts(read(sheet)) == [code]
    answered = read(sheet, **{code: answer})
    assert answered.doubts == []
    assert table(answered) == (right or "Ann 12/1/1, Cy 12/2/1, Bob 6/2/0")


def test_totals_may_end_in_a_bare_sum():
    assert table(read("Player,Points\nAnn,48\nBob,2\n,50")) == "Ann 48/0/0, Bob 2/0/0"


def test_names_under_a_corner_for_the_dates_come_before_other_words():
    assert table(read("Date,3 Mar,Form\nAnn,6,good\nBob,4,poor")) == "Ann 6/1/0, Bob 4/1/0"


@pytest.mark.parametrize("heading", ["Week 1", "Points"])
def test_words_alone_on_a_row_are_not_taken_for_a_player_in_silence(heading):
    warnings = read(f"Player,{heading}\nAnn,6\nDivision B\nBob,0").sheet.warnings
    assert warnings == ["Row 3: “Division B” has no results, and was read as a player."]


def test_one_column_of_results_is_places_or_points_as_chosen():
    sheet = "Week,Player,Result\n1,Ann,9\n1,Bob,4"
    assert table(read(sheet, values="points")) == "Ann 9/1/0, Bob 4/1/0"


def test_rows_of_one_night_are_tables_until_a_player_comes_up_again():
    sheet = read("Date,1st,2nd\n3 Mar,Ann,Bob\n,Cy,Di\n,Ann,Cy\n,Di,Bob").sheet
    assert [(one.game, one.number) for one in sheet.tables] == [(1, 1), (1, 2), (2, 1), (2, 2)]


def test_a_night_cannot_have_endless_games():
    assert "over 9,999 games" in read("Date,1st,2nd\n" + "3 Mar,Ann,Bob\n" * 10_000).problem


HUNDRED_NAMES = "".join(f",Ann {n}" for n in range(100))


@pytest.mark.parametrize(
    ("header", "row", "rows", "cause"),
    [
        ("Date,1st,2nd", "3 Mar,Ann,Bob", 12_501, "over 12,500 games"),
        ("Date" + HUNDRED_NAMES, "3 Mar" + ",6" * 100, 1001, "over 100,000 results"),
        ("1st,2nd", "Ann,Bob", 401, "Row 402: with no dates each row is a night"),
        ("Player" + ",W1" * 2100, "Ann" + ",6" * 2100, 1, "Row 2: it has over 2,100 columns"),
    ],
    ids=range(4),
)
def test_too_much_to_understand_is_refused(header, row, rows, cause):
    lines = [Line(at, text.split(",")) for at, text in enumerate([header, *[row] * rows], 1)]
    assert cause in understand(Book({"": lines})).problem


def test_two_players_in_a_cell_are_tied():
    sheet = f"Date,1st,2nd,3rd\n{GAMES}\n17 Mar,Cy,Ann / Bob,"
    assert table(read(sheet)) == "Bob 21/3/1, Ann 15/3/1, Cy 12/2/1"


@pytest.mark.parametrize("written", ["3 Nov", "Nov 3rd", "Tue 3 November", "3/11", "03.11."])
def test_a_date_with_no_year_keeps_its_month_and_day(written):
    (night,) = read(f"Player,{written}\nAnn,6").sheet.tables
    assert (night.when.day, night.when.month_day) == (None, (11, 3))


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Player,Week 1\n101,6\n102,4", "Row 1: “Player” holds numbers"),
        ("Week,Player,Place\n1,A,1\n1,B,2\n1,C,1\n1,D,2", "more than one table"),
        ("Date,Table,Player\n3 Mar,1,Ann", "Row 1: results need a column for the place"),
        ("Player,Place\nAnn,1\nBob,2", "Row 1: results need a column for the date"),
        ("Date,1st,2nd\n3 Mar,Ann,ann", "Row 2: ann is in this game twice"),
        ("Date,1st,2nd,3rd\n3 Mar,Ann,Bob,Cy\n4 Mar,Ann,,Cy", "its places are 1, 3"),
        ("Date,Player 1,Player 2,Winner\n3 Mar,Ann,Bob,Bob", "Row 1: only one place has"),
        ("Date,Player 1,Score 1,Player 2,Score 2\n3 Mar,Ann,12,Bob,0", "Row 1: no column was"),
        ("Date,Ann,Bob,ann\n3 Mar,6,4,2", "Row 1: 2 columns are headed Ann"),
        ("Date,Ann,Bob,Cy\n3 Mar,#DIV/0!,4,2\n4 Mar,6,4,2", "Row 2: “#DIV/0!” is not a number"),
        ("Player,Points\nAnn,48\nAnn,3", "Row 3: Ann is also in row 2"),
        ("Ann,12,3,Player\nBob,6,7,\nCy,1,2,", "No header row"),
        ("Ann,Member,4\nBob,Member,5\nCy,Member,6", "No header row"),
    ],
)
def test_a_refusal_gives_the_row_and_the_true_cause(sheet, cause):
    reading = read(sheet)
    assert reading.sheet is None
    assert cause in reading.problem


def test_one_meaning_cannot_be_given_to_two_columns():
    reading = read("A,B\nAnn,Bob", header_row=1, columns={0: "player", 1: "player"})
    assert reading.problem == "2 columns are chosen as “Player”. Only one can be."


@pytest.mark.parametrize(
    "stored",
    [
        None,
        [],
        {"layout": [], "header_row": True, "columns": {"-1": "player", "1": 2}, "values": 1},
    ],
)
def test_choices_that_mean_nothing_are_unset(stored):
    assert Choices.from_json(stored) == Choices()


WORDS = "Player Name Date Week Table Place Points Total 1st 2nd Last Ann Bob W1 1 2 0 3/4 - ² ①"
CELLS = st.sampled_from(["", "Counts as", "void", "3 Mar", "a · b", "9" * 5000, *WORDS.split()])
MEANINGS = sorted({code for layout in LAYOUTS for code in meanings_for(layout)})


@settings(max_examples=400, deadline=None)
@given(
    st.lists(st.lists(CELLS, max_size=5).filter(any), max_size=5),
    st.builds(
        Choices,
        header_row=st.none() | st.integers(0, 3),
        layout=st.none() | st.sampled_from(list(LAYOUTS)),
        columns=st.dictionaries(st.integers(0, 5), st.sampled_from(MEANINGS), max_size=3),
        values=st.none() | st.sampled_from(list(VALUES)),
    ),
)
def test_any_choices_give_a_sheet_or_a_problem(rows, choices):
    reading = understand(Book({"": [Line(*row) for row in enumerate(rows, 1)]}), choices)
    assert bool(reading.problem) != bool(reading.sheet and standings_of(reading.sheet))
    assert len(reading.headings) == len(reading.choices.columns)
    assert set(reading.choices.columns.values()) <= set(meanings_for(reading.choices.layout))
