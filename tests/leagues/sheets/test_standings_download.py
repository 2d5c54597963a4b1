"""The site's own standings, brought back as a sheet."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from leagues.models import Adjustment, Entry
from leagues.scoring.points import show
from leagues.sheets.scores import standings_of
from leagues.standings.services.by_night import ByNight
from leagues.standings.services.standings import books_of
from leagues.standings.views.downloads import download
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.sheets.reading import read


@pytest.mark.django_db
@pytest.mark.parametrize("divisions", [[], ["Top", "2"]])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_it_gives_the_same_points_and_divisions(kind, divisions):
    season = SeasonFactory(divisions=divisions)
    members = [MemberFactory(club=season.club, name=name) for name in ("Ann", "=Bob", "Cy", "Di")]
    for member, division in zip(members, divisions * 2, strict=False):
        Entry.objects.create(season=season, member=member, division=division)
    for day, name in [(3, ""), (3, ""), (10, "Pancake night"), (17, "Total")]:
        night = NightFactory(season=season, name=name, starts_at=datetime(2026, 3, day, tzinfo=UTC))
        played(night, *members[day % 2 :])
    Adjustment.objects.create(season=season, member=members[2], points=Decimal("-1.5"))
    books = books_of(season)

    reading = read(download(ByNight(season), kind).content)

    assert reading.doubts == []
    assert not any("total for" in warning for warning in reading.sheet.warnings)
    entered = {one.name: one.division or "" for one in reading.sheet.people.values()}
    assert {
        (entered[row.name], row.name, show(row.points), row.played)
        for row in standings_of(reading.sheet)
    } == {
        (division.name, row.name, show(row.points), row.played)
        for division in books.divisions()
        for row in division.rows
    }


@pytest.mark.django_db
def test_dropped_games_are_not_taken_for_wrong_totals():
    season = SeasonFactory(best=1)
    ann, bob, cy = MemberFactory.create_batch(3, club=season.club)
    for day, order in [(3, (ann, bob, cy)), (10, (bob, ann, cy))]:
        played(NightFactory(season=season, starts_at=datetime(2026, 3, day, tzinfo=UTC)), *order)
    warnings = " ".join(read(download(ByNight(season), "csv").content).sheet.warnings)
    assert "best 1 of 2 nights" in warnings
    assert "total for" not in warnings
