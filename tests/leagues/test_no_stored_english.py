"""Words that the site supplies are shown, and only their codes are stored."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from leagues.imports.services import exporting, importing, retired
from leagues.imports.services.plan import plan_import
from leagues.models import Adjustment, Night, Result
from leagues.nights.services.closing_time import close_night
from leagues.sheets.sheet import When
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, seated

migration = import_module("leagues.migrations.0008_no_stored_english")
NOT_STARTED = "The game had not started by closing time."
EXPORT = """Date,Night,Game,Table,Player,Place,Points,Counts as,Reason
,Week 3,1,1,Ann,,4,points,
,Wk 4,1,1,Ann,,2,points,
2026-03-17,Final,1,1,Ann,1,,final,
2026-03-17,Final,1,1,Bob,2,,final,
,,,,Bob,,1,adjustment,Imported
"""


@pytest.fixture
def owner(client, user):
    client.force_login(user)
    return MemberFactory(user=user, role="owner")


@pytest.fixture
def season(owner):
    return SeasonFactory(club=owner.club)


def bring(owner, season, data):
    upload = retired.keep(owner, season, data)
    plan = plan_import(season.club, season, retired.sheet_in(upload), {})
    return importing.import_upload(upload, plan.fingerprint)


def stored():
    return (
        list(Night.objects.order_by("pk").values_list("name", "week")),
        list(Adjustment.objects.values_list("reason", flat=True)),
        list(Result.objects.filter(void=True).values_list("reason", flat=True)),
    )


def test_an_export_keeps_its_words_and_the_database_does_not(owner, season):
    bring(owner, season, EXPORT.encode())
    assert stored() == ([("", 3), ("Wk 4", None), ("", None)], [""], [])
    assert [str(night) for night in season.nights.all()] == ["Week 3", "Wk 4", "Final"]
    again = exporting.as_csv(season)
    assert all(words in again for words in (b",Week 3,", b",Final,", b",Imported,"))
    assert not bring(owner, season, again).adds
    assert not bring(owner, season, EXPORT.encode()).adds


def test_a_night_of_a_sheet_is_still_made_from_a_day_and_a_name():
    assert str(When(None, "Week 3", False)) == "Week 3"


def test_an_online_table_that_never_began_says_why_it_is_void(client, owner, season):
    table = seated(NightFactory(season=season), owner, MemberFactory(club=owner.club), online=True)
    close_night(table.night)
    assert Result.objects.get().reason == ""
    history = reverse("season_history", args=[owner.club.slug, season.pk])
    assert NOT_STARTED in client.get(table.get_absolute_url()).text
    assert NOT_STARTED in client.get(history).text


@pytest.mark.parametrize(
    ("night", "typed", "kept"),
    [
        ({"week": 3, "dated": False}, "Week 3", ("", 3)),
        ({"week": 3, "dated": False}, "Quiz night", ("Quiz night", None)),
        ({"week": 3, "dated": False}, "", ("", None)),
        ({"final": True}, "Final", ("", None)),
        ({"final": True}, "The Cup", ("The Cup", None)),
        ({}, "Final", ("Final", None)),
    ],
)
def test_editing_a_night_stores_only_a_name_of_the_organisers_own(
    client, season, night, typed, kept
):
    url = reverse("night_edit", args=[season.club.slug, NightFactory(season=season, **night).pk])
    assert client.post(url, client.get(url).context["form"].initial | {"name": typed}).url
    assert stored()[0] == [kept]


def test_the_migration_drops_only_the_sites_own_words_and_can_be_undone(owner, season):
    NightFactory(season=season, name="Week 3", dated=False)
    NightFactory(season=season, name="Week 4")
    NightFactory(season=season, name="Week 05", dated=False)
    NightFactory(season=season, name="Final")
    table = seated(NightFactory(season=season, name="Final", final=True))
    for source, reason in (("time", NOT_STARTED), ("corrected", "Misdeal")):
        table.results.create(source=source, void=True, reason=reason)
    for reason in ("Imported", "Late"):
        season.adjustments.create(member=owner, points=1, reason=reason)
    before = stored()

    migration.drop_words(apps, None)
    nights = [("", 3), ("Week 4", None), ("Week 05", None), ("Final", None), ("", None)]
    assert stored() == (nights, ["", "Late"], ["", "Misdeal"])
    assert [str(night) for night in season.nights.all()] == [name for name, _ in before[0]]

    migration.restore_words(apps, None)
    Night.objects.update(week=None)
    assert stored() == before


def test_a_total_carried_forward_is_a_flag_here_and_in_the_season_it_is_exported_to(owner, season):
    bring(owner, season, b"Player,Total\nAnn,12\n")
    export = exporting.as_csv(season)
    assert not bring(owner, season, export).adds
    bring(owner, SeasonFactory(club=owner.club), export)
    rows = [(one.reason, one.carried, one.why) for one in Adjustment.objects.all()]
    assert rows == [("", True, "Carried forward")] * 2


def test_a_total_once_stored_in_words_is_still_carried_forward(owner, season):
    carrying = import_module("leagues.migrations.0013_carried_forward")
    ann = MemberFactory(club=owner.club, name="Ann")
    for points, reason in ((12, "Carried forward"), (-1, "Late")):
        season.adjustments.create(member=ann, points=points, reason=reason)

    carrying.drop_words(apps, None)
    assert stored()[1] == ["", "Late"]
    plan = bring(owner, season, b"Player,Total\nAnn,15\n")
    assert "Ann already has 12 carried forward" in plan.warnings[-1]

    carrying.restore_words(apps, None)
    assert stored()[1] == ["Carried forward", "Late"]
