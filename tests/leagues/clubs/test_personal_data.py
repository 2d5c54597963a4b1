import json
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from core.refusal import Refusal
from leagues.clubs.services import members, merging
from leagues.models import Season
from leagues.standings.services.standings import books_of
from tests.accounts.test_your_data import body_of, whole_database
from tests.factories import PASSWORD, UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.imports.test_importing import bring, export, standings, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(client, user):
    season = SeasonFactory(club__public=True)
    MemberFactory(club=season.club, user=user, role="owner", name="Olive")
    client.force_login(user)
    return season


@pytest.fixture
def leavers(season):
    names = ["Wilhelmina", "Xerxes"]
    leavers = [MemberFactory(club=season.club, user=UserFactory(), name=name) for name in names]
    played(NightFactory(season=season), *leavers, season.club.members.get(name="Olive"))
    return leavers


def labels(season):
    return [row.name for row in books_of(Season.objects.get(pk=season.pk)).divisions()[0].rows]


def test_no_page_and_no_row_keeps_the_name(client, season, leavers):
    delete_account(leavers[0].user)
    slug, night = season.club.slug, season.nights.get()
    pages = {
        "club_members": [slug],
        "club_member": [slug, leavers[0].pk],
        "season": [slug, season.pk],
        "standings": [slug, season.pk],
        "shared_standings": [season.share_code],
        "season_history": [slug, season.pk],
        "export_results": [slug, season.pk],
        "night": [slug, night.pk],
        "night_summary": [slug, night.pk],
        "table_correct": [slug, night.tables.get().pk],
    }
    for name, args in pages.items():
        page = client.get(reverse(name, args=args), {"format": "csv"})
        assert "Deleted player" in page.text, name
    assert [text for text in ("Wilhelmina", "Deleted player") if text in whole_database()] == []


def test_two_erased_names_are_told_apart(season, leavers):
    for member in leavers:
        delete_account(member.user)
    assert labels(season) == [*(f"Deleted player (no. {each.pk})" for each in leavers), "Olive"]


@pytest.mark.parametrize(
    ("choice", "name"), [({}, "Deleted player"), ({"keep_name": "on"}, "Wilhelmina")]
)
def test_the_name_stays_only_by_choice(client, season, leavers, choice, name):
    client.force_login(leavers[0].user)
    assert "Leave my name" in client.get("/accounts/delete/").text
    client.post("/accounts/delete/", {"password": PASSWORD, **choice})
    assert members.reread(leavers[0]).user is None
    assert labels(season)[0] == name


def test_someone_in_no_club_is_not_asked(client, user):
    client.force_login(user)
    assert "Leave my name" not in client.get("/accounts/delete/").text


def test_a_record_that_a_merge_left_in_a_closed_season_is_erased_too(season, leavers):
    twin, last = (MemberFactory(club=season.club, name=f"Wilhelmina {each}") for each in "AB")
    played(NightFactory(season=season), twin, leavers[1])
    Season.objects.update(closed_at=timezone.now())
    merging.merge(leavers[0], twin)
    merging.merge(last, leavers[0])
    delete_account(leavers[0].user)
    assert "Wilhelmina" not in whole_database()


def test_nobody_in_the_club_is_left_nameless(season, leavers):
    delete_account(leavers[0].user)
    erased = members.reread(leavers[0])
    with pytest.raises(Refusal, match="erased"):
        members.bring_back(erased)
    with pytest.raises(Refusal, match="erased"):
        merging.merge(erased, MemberFactory(club=season.club))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_exports_import_again_and_bring_no_name_back(client, user, season, leavers, ending):
    before = export(client, season, ending)
    for member in leavers:
        delete_account(member.user)
    after = export(client, season, ending)
    for sheet in before, after:
        assert "Nothing to add" in upload(client, season, sheet).text
    elsewhere = SeasonFactory()
    MemberFactory(club=elsewhere.club, user=user, role="owner", name="Olive")
    bring(client, elsewhere, after)
    assert standings(elsewhere) == standings(season)
    assert elsewhere.club.members.filter(name="", active=False).count() == 2


def test_an_import_asks_before_taking_one_erased_person_for_another(client, season, leavers):
    delete_account(leavers[0].user)
    sheet = "date,table,player,place\n2026-03-03,1,Deleted player,1\n2026-03-03,1,Olive,2\n"
    assert f"Deleted player (no. {leavers[0].pk})" in upload(client, season, sheet).text


def test_the_docs_list_every_part_of_the_download(client, season):
    docs = (Path(__file__).parents[3] / "docs" / "your-data.md").read_text(encoding="utf-8")
    parts = json.loads(body_of(client.post("/accounts/download/")))
    assert "clubs" in parts
    assert [part for part in parts if f"`{part}`" not in docs] == []
