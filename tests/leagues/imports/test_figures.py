"""Lives left, rounds survived, 31s and typed points, out to a sheet and back."""

from decimal import Decimal

import pytest

from leagues.history.services.undo import undo
from leagues.imports.services import exporting
from leagues.imports.services.effect import effect_of
from leagues.models import Placing, Season, Step
from leagues.scoring.extras import UNRECORDED, Figures
from tests.leagues.factories import MemberFactory, SeasonFactory
from tests.leagues.imports.test_again import (
    RESULTS,
    assert_nothing_new,
    bring,
    member,
    plan,
    standings,
)

OWN = {"turning_up": "1", "lives": "0.5", "rounds": "0.25", "thirty_ones": "2", "typed": True}
SHEET = """Date,Game,Table,Player,Place,Lives left,Rounds survived,31s,Typed points
2026-01-13,1,1,Ann,1,2,8,1,10.5
2026-01-13,1,1,Bob,2,0,7,0,-3
2026-01-13,2,1,Bob,1,1,,,
2026-01-13,2,1,Ann,2,,,,
"""
FIGURES = [Figures(2, 8, 1, Decimal("10.5")), Figures(0, 7, 0, -3), Figures(1), UNRECORDED]


@pytest.fixture
def season(db):
    season = SeasonFactory(scoring=OWN)
    MemberFactory(club=season.club, role="owner", name="Secretary")
    return season


def figures(season):
    placings = Placing.objects.filter(result__table__night__season=season).order_by("pk")
    return [each.figures for each in placings]


@pytest.mark.parametrize("write", [exporting.as_csv, exporting.as_xlsx])
def test_an_export_brings_its_figures_and_their_scoring(season, write):
    assert bring(season, SHEET).warnings == []
    assert standings(season) == [(1, "Ann", 16.5, 2), (2, "Bob", 12.25, 2)]
    copy = SeasonFactory(club=season.club)
    effect = effect_of(plan(copy, write(season)), copy)
    (said,) = bring(copy, write(season)).warnings
    assert "0.5 for each life left" in said
    assert (copy.scoring, figures(copy), standings(copy)) == (OWN, FIGURES, standings(season))
    assert [now.points for _, now in effect.totals] == [16.5, 12.25]
    assert assert_nothing_new(copy, write(season)).warnings == []


def test_an_import_that_is_undone_and_put_back_has_its_figures(season):
    bring(season, SHEET)
    undo(Step.objects.last(), member(season, "Secretary"))
    assert figures(season) == []
    undo(Step.objects.last(), member(season, "Secretary"))
    assert figures(season) == FIGURES


def test_the_preview_counts_turning_up_once_on_a_night_that_gains_a_game(season):
    bring(season, "\n".join(SHEET.splitlines()[:3]))
    assert [now.points for _, now in effect_of(plan(season, SHEET), season).totals] == [16.5, 12.25]


def test_a_plain_season_exports_no_columns_for_figures(season):
    Season.objects.update(scoring={})
    bring(season, RESULTS)
    assert exporting.as_csv(season).splitlines()[0].endswith(b"Member id,Scoring")


@pytest.mark.parametrize("wrong", ["out", "-1", "1.5", "99"])
def test_a_figure_that_cannot_be_read_is_left_out_and_the_place_is_kept(season, wrong):
    (said,) = bring(season, SHEET.replace("Ann,1,2,", f"Ann,1,{wrong},")).warnings
    assert said.startswith(f"Row 2: “{wrong}” (Lives left) is not a whole number")
    assert figures(season)[0] == FIGURES[0]._replace(lives=None)


def test_other_figures_for_a_table_that_is_here_are_pointed_out(season):
    bring(season, SHEET)
    (said,) = assert_nothing_new(season, SHEET.replace("10.5", "11")).warnings
    assert "other figures beside them, and left as they stand: 13 Jan 2026, table 1." in said


def test_a_typed_season_says_how_to_keep_a_sheets_points(season):
    (said,) = plan(season, SHEET.replace("Typed points", "Points")).warnings
    assert "read as “Typed points”" in said
