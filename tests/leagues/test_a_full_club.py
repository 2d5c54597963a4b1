"""Every page and action with as many seated as a club may have, and no query for each of them."""

import re
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from leagues.limits import MAX_MEMBERS
from leagues.models import Attendance, Chair, Member, Placing, Result, Table
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory

MOST_QUERIES = 130  # batches of rows count, so it allows for those; one for each table is 500


class Organiser:
    def __init__(self, client, club):
        self.client, self.club = client, club

    def ask(self, path, data=None):
        with CaptureQueriesContext(connection) as queries:
            page = self.client.get(path) if data is None else self.client.post(path, data)
        assert page.status_code < 400, path
        assert len(queries) <= MOST_QUERIES, path
        return page

    def __call__(self, route, *things, query="", **data):
        path = reverse(route, args=[self.club.slug, *(thing.pk for thing in things)])
        return self.ask(path + query, data or None)

    def imports(self, season, sheet):
        preview = self("import_sheet", season, text=sheet).url
        fingerprint = re.search(r'name="fingerprint" value="(\w+)"', self.ask(preview).text)
        if fingerprint:
            self.ask(preview, {"fingerprint": fingerprint[1]})
        return bool(fingerprint)


@pytest.fixture(params=[12, pytest.param(MAX_MEMBERS, marks=pytest.mark.slow)])
def size(request):
    return request.param


@pytest.fixture
def season(user, size):
    season = SeasonFactory()
    MemberFactory(club=season.club, user=user, role="owner", name="Player 0")
    Member.objects.bulk_create(Member(club=season.club, name=f"Player {n}") for n in range(1, size))
    return season


@pytest.fixture
def do(client, user, season):
    client.force_login(user)
    return Organiser(client, season.club)


def test_a_night_from_check_in_to_closing(do, season, size):
    night = NightFactory(season=season, starts_at=timezone.now() + timedelta(hours=1))
    members, version = list(season.club.members.all()), count()
    Attendance.objects.bulk_create(
        Attendance(night=night, member=member, coming="room") for member in members
    )
    do("night_check_in_expected", night, go="")
    do("night_check_in", night, members[1], way="room")
    for _ in range(2):
        do("night_draw", night, version=next(version), games=2)
    assert do("night_seating", night).text.count('name="chairs"') == 2 * size
    do("night_publish", night, version=next(version))
    assert Chair.objects.filter(table__published=True).count() == 2 * size

    first, last = night.tables.filter(game_number=1)[:2]
    pair = [first.chairs.first().pk, last.chairs.first().pk]
    changes = [{"do": "swap", "chairs": pair}, {"unseat": members[1].pk}, {"seat": members[1].pk}]
    for change in changes:
        do("night_change", night, version=next(version), **change)
    for chair in list(first.chairs.all())[2:]:
        do("night_change", night, version=next(version), unseat=chair.member_id)
    assert "has only two players" in do("night", night).text
    do("night_change", night, version=next(version), mend=first.pk)
    night.refresh_from_db()
    assert night.version == next(version)

    tables = list(night.tables.all())
    Result.objects.bulk_create(Result(table=table, source="entered") for table in tables)
    Placing.objects.bulk_create(
        Placing(result_id=result, member_id=member, place=1)
        for result, member in Chair.objects.values_list("table__results", "member")
    )
    assert do("night", night).text.count("To confirm") == len(tables)
    assert do("night_print", night).text.count('class="slip"') == len(tables)
    do("night_screen", night)
    do("league_table", tables[0])
    do("night_close", night, go="")
    assert season.nights.get().closed


def test_results_from_import_to_export(do, season, size):
    rows = [f"2026-01-13,{n // 4 + 1},Player {n},{n % 4 + 1}" for n in range(size)]
    sheet = "\n".join(["date,table,player,place", *rows])
    assert do.imports(season, sheet)
    assert not do.imports(season, sheet)
    night = season.nights.get()
    for route in ("night", "night_summary", "night_screen", "night_print"):
        assert f"Player {size - 1}<" in do(route, night).text
    for route in ("season", "season_history", "season_final", "season_close", "season_next"):
        do(route, season)
    for route in ("club", "club_members", "club_manage"):
        do(route)
    assert f"Player {size - 1}<" in do("standings", season).text
    for route in ("standings", "export_results"):
        do(route, season, query="?format=xlsx")
    copy = SeasonFactory(club=season.club, name="Copy")
    assert do.imports(copy, do("export_results", season).text)
    assert Placing.objects.filter(result__table__night__season=copy).count() == size
    do("season_close", season, go="")
    assert season.champions.count() == size // 4


def test_a_grid_and_its_correction(do, season, size):
    assert do.imports(
        season, "\n".join(["Player,Week 1", *(f"Player {n},12" for n in range(size))])
    )
    table = Table.objects.get()
    fields = do("table_correct", table).context["form"].initial | {"reason": "Doubled"}
    fields |= {name: 2 for name in fields if name.startswith("value_")}
    do("table_correct", table, **fields)
    do("table_correct", table, **fields, save="")
    assert Placing.objects.filter(result__stands_at=table, points=2).count() == size
    do("season_history", season)
    do("league_table", table)
    do("night_summary", table.night)


def test_everyone_is_placed_in_a_division(do, season, size):
    season.divisions = ["Top", "Rest"]
    season.save()
    fields = {f"member-{member.pk}": "Top" for member in season.club.members.all()}
    do("season_divisions", season)
    do("season_divisions", season, version=0, **fields)
    do("season_next", season, name="Summer", **fields)
    assert [each.entries.count() for each in season.club.seasons.all()] == [size, size]
