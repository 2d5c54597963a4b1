"""A cup, out to a spreadsheet and back."""

import pytest

from leagues.formats.services.bracket import cup_of
from leagues.imports.services import exporting
from tests.leagues.factories import MemberFactory, SeasonFactory
from tests.leagues.formats.playing import Contest
from tests.leagues.imports.test_again import assert_nothing_new, bring, plan


@pytest.fixture
def cup(db):
    contest = Contest(8)
    MemberFactory(club=contest.club, role="owner", name="Secretary")
    contest.play()
    return contest


def test_an_export_gives_the_same_winner_in_a_new_cup_and_a_warning_in_a_league(cup):
    cup.draw()
    cup.finish(cup.open_tables()[0], {4: 1, 1: 2, 2: 3, 3: 4})
    sheet = exporting.as_csv(cup.season)
    copy = SeasonFactory(club=cup.club, format="cup", through=2, final_size=0)

    assert bring(copy, sheet).warnings == []
    assert cup.numbers(cup_of(copy).winners) == [4]
    [warning] = bring(SeasonFactory(club=cup.club), sheet).warnings
    assert "knock-out cup with tables of 4, and 2 through" in warning


def test_a_sheet_cannot_add_a_table_to_a_cup_that_has_begun(cup):
    assert_nothing_new(cup.season, exporting.as_csv(cup.season))
    sheet = "Date,Table,Player,Place\n2025-01-13,1,Player 7,1\n2025-01-13,1,Player 8,2\n"
    [obstacle] = plan(cup.season, sheet).obstacles
    assert "This cup has begun" in obstacle
