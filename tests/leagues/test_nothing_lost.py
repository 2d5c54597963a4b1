"""Two organisers on two phones, double taps, and what is typed being what is kept."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from core.models import SentForm
from games.models import Game
from leagues.clubs.services import merging
from leagues.models import Club, Member, Season
from leagues.seasons.services import seasons
from leagues.standings.services.standings import books_of
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played
from tests.leagues.person import Person


def fresh(thing):
    return type(thing)._base_manager.get(pk=thing.pk)


def test_two_changes_to_one_member_are_both_kept(owner, deputy, players):
    ann = players[0]
    older = deputy.open("club_member", ann)
    owner.open("club_member", ann).press("Save", email="ann@example.org")

    assert older.press("Save", name="Annie").said == "Details saved."
    assert (fresh(ann).name, fresh(ann).email) == ("Annie", "ann@example.org")


def test_two_changes_to_one_field_are_shown_side_by_side_and_saving_again_works(
    owner, deputy, players
):
    ann = players[0]
    older = deputy.open("club_member", ann)
    owner.open("club_member", ann).press("Save", name="Anna")

    both = older.press("Save", name="Annie", email="ann@example.org")
    assert "changed to “Anna”" in both.html
    assert 'value="Annie"' in both.html
    assert fresh(ann).name == "Anna"

    both.press("Save")
    assert (fresh(ann).name, fresh(ann).email) == ("Annie", "ann@example.org")


def test_changing_it_back_on_the_page_that_back_shows_is_not_ignored(owner, players):
    page = owner.open("club_member", players[0])
    page.press("Save", name="Anna")

    page.press("Save", name="Ann").press("Save")
    assert fresh(players[0]).name == "Ann"


@pytest.mark.parametrize(
    ("route", "theirs", "mine"),
    [
        ("club_settings", {"about": "Two\r\nlines"}, {"name": "Friday Club"}),
        ("season_settings", {"minimum_games": 3}, {"name": "Summer"}),
        ("night_edit", {"place": "The Crown"}, {"games": 2}),
        ("club_own_details", {"email": "olive@example.org"}, {"name": "Liv"}),
    ],
)
def test_every_form_that_edits_keeps_both_changes(spring, owner, route, theirs, mine):
    night = NightFactory(season=spring)
    thing = {"season_settings": spring, "night_edit": night}.get(route, spring.club)
    older = owner.open(route, thing)
    owner.open(route, thing).press("Save", **theirs)

    assert "saved" in older.press("Save", **mine).said
    assert "saved" in older.press("Save", **mine).said
    stored = fresh(owner.member if route == "club_own_details" else thing)
    assert {name: getattr(stored, name) for name in theirs | mine} == theirs | mine


def test_an_accounts_settings_and_preferences_keep_another_devices_changes(owner):
    settings, preferences = (
        owner.go(reverse(name)) for name in ("account_settings", "preferences")
    )
    owner.go(reverse("account_settings")).press("Save", private="on")
    owner.client.post(reverse("preferences"), {"four_colours": "on", "only": "four_colours"})

    settings.press("Save", display_name="Liv")
    preferences.press("Save", shortcuts=None)

    user = fresh(owner.member.user)
    kept = (
        user.display_name,
        user.profile.private,
        user.profile.four_colours,
        user.profile.shortcuts,
    )
    assert kept == ("Liv", True, True, False)


def test_divisions_from_an_import_survive_an_older_page(spring, owner, players):
    Season.objects.update(divisions=["A", "B"])
    ann, bert = players[:2]
    older = owner.open("season_divisions", spring)
    spring.entries.create(member=ann, division="A")
    spring.entries.create(member=(late := MemberFactory(club=spring.club)), division="B")

    older.press("Save", **{f"member-{bert.pk}": "B"})

    placed = dict(spring.entries.values_list("member", "division"))
    assert placed == {ann.pk: "A", bert.pk: "B", late.pk: "B"}
    assert "Bert was placed in B." in owner.open("season_history", spring).html


def test_two_picks_of_finalists_are_shown_side_by_side(spring, owner, deputy, players):
    played(NightFactory(season=spring), *players)
    ann, bert, cleo, _ = (each.pk for each in players)
    older = deputy.open("season_final", spring)
    owner.open("season_final", spring).press("Pick", member=[ann, bert])

    both = older.press("Pick", member=[ann, cleo])
    assert "changed to “Ann, Bert”" in both.html

    both.press("Pick")
    assert set(spring.finalists.values_list("pk", flat=True)) == {ann, cleo}


def test_two_roles_for_one_member_are_shown_side_by_side(spring, owner, deputy):
    older = owner.open("club_member", deputy.member)
    owner.open("club_member", deputy.member).press("Set the role", role="member")

    assert "changed to “Member”" in older.press("Set the role", role="owner").html
    assert fresh(deputy.member).role == "member"


@pytest.mark.parametrize("shown", ["", "[]", "{", '{"name": 3}', "[" * 100_000])
def test_a_mangled_page_saves_nothing(owner, players, shown):
    owner.open("club_member", players[0]).press("Save", name="Anna", shown=shown)
    assert fresh(players[0]).name == "Ann"


def test_a_double_tap_creates_one_of_anything(spring, owner):
    club = spring.club
    for page, label, typed, model in [
        (owner.open("club_members", club), "Add", {"name": "Ivy"}, Member),
        (owner.go(reverse("club_new")), "Start", {"name": "Another"}, Club),
        (owner.open("season_new", club), "Start", {"name": "Summer"}, Season),
        (owner.open("season_next", spring), "Start", {"name": "Autumn"}, Season),
        (owner.go(reverse("new_table")), "Open", {}, Game),
        (owner.go(reverse("home")), "Play", {}, Game),
    ]:
        before = model.objects.count()
        first, second = page.press(label, **typed), page.press(label, **typed)
        assert model.objects.count() == before + 1, page.address
        assert second.address == first.address


def test_a_second_person_of_one_name_can_still_be_added(spring, owner):
    page = owner.open("club_members", spring.club)
    page.press("Add", name="Ivy")
    page.press("Add", name="Ugo")
    owner.open("club_members", spring.club).press("Add", name="Ivy")
    SentForm.objects.update(at=timezone.now() - timedelta(minutes=2))
    page.press("Add", name="Ugo")

    assert spring.club.members.filter(name__in=["Ivy", "Ugo"]).count() == 4


@pytest.mark.parametrize("keep_account", [True, False])
def test_a_merge_keeps_the_only_address(spring, keep_account):
    listed = MemberFactory(club=spring.club, email="ann@example.org")
    joined = MemberFactory(club=spring.club, user=UserFactory())
    kept, spare = (joined, listed) if keep_account else (listed, joined)

    merging.merge(kept, spare)
    assert (fresh(kept).email, fresh(kept).user) == ("ann@example.org", joined.user)


def test_a_merge_says_which_of_two_addresses_goes(spring, owner):
    one, other = (MemberFactory(club=spring.club, email=f"{n}@example.org") for n in "ab")
    page = owner.open("member_merge", one, f"?with={other.pk}")
    assert "a@example.org is kept, and b@example.org is dropped" in page.html


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("5 3 1 -1", "5 3 1 -1"),
        ("5, 3, 1, −1", "5 3 1 -1"),
        ("5,3,1,-1.5", "5 3 1 -1.5"),
        ("-1 -2", "-1 -2"),
        ("5-3-1", "5 3 1"),
        ("5 – 3 – 1", "5 3 1"),
        ("7,5 3 1", None),
        ("7,5;3", None),
        ("5-3-1--1", None),
        ("5-3 -1", None),
        ("5 3 1-", None),
    ],
)
def test_a_ladder_is_kept_or_refused(spring, owner, typed, kept):
    owner.open("season_settings", spring).press("Save", ladder=typed)
    assert [" ".join(rungs) for rungs in fresh(spring).ladder.values()] == ([kept] if kept else [])


def test_negative_points_count(spring, owner, players):
    owner.open("season_settings", spring).press("Save", ladder="5 3 1 -1")
    for _ in range(2):
        played(NightFactory(season=spring), *players)

    assert [row.points for row in books_of(fresh(spring)).divisions()[0].rows] == [10, 6, 2, -2]
    assert "<strong>-2" in owner.open("standings", spring).html


def test_an_unusual_length_of_night_survives_an_edit(spring, owner):
    night = NightFactory(season=spring)
    spring.nights.update(closes_at=night.starts_at + timedelta(hours=7))
    owner.open("night_edit", night).press("Save", place="The Crown")
    assert fresh(night).closes_at - night.starts_at == timedelta(hours=7)


@pytest.mark.parametrize(("answer", "hour"), [("clock", 12), ("moment", 7)])
def test_a_new_time_zone_asks_about_the_nights(spring, owner, answer, hour):
    night = NightFactory(season=spring, starts_at=datetime(2040, 1, 10, 12, tzinfo=UTC))
    asked = owner.open("club_settings", spring.club).press("Save", time_zone="America/New_York")
    assert "12:00 becomes 07:00" in asked.html
    assert fresh(spring.club).time_zone == "Europe/London"

    saved = asked.press("Save", nights=answer)
    assert fresh(night).starts_at.astimezone(ZoneInfo("America/New_York")).hour == hour

    saved.press("Undo")
    assert (fresh(spring.club).time_zone, fresh(night).starts_at) == (
        "Europe/London",
        night.starts_at,
    )


def test_a_tie_at_the_cut_is_for_the_organiser_to_decide(spring, owner, players):
    Season.objects.update(divisions=["A", "B"], promoted=1)
    ann, bert, cleo, dan = players
    for member in (ann, bert):
        spring.entries.create(member=member, division="A")
    night = NightFactory(season=spring)
    played(night, ann, bert, places=[1, 1])
    played(night, cleo, dan)
    seasons.close_season(spring.pk)

    page = owner.open("season_next", spring)
    assert "Level after the tie-breaks: Ann, Bert. Choose 1 of them to go down to B." in page.html
    assert "This follows the standings" not in page.html
    assert "Points: 6" in page.html
    assert "Choose a division for each" in page.press("Start", name="Summer").html

    page.press("Start", name="Summer", **{f"member-{ann.pk}": "B", f"member-{bert.pk}": "A"})
    summer = spring.sequels.get()
    assert set(summer.entries.filter(division="A").values_list("member", flat=True)) == {
        bert.pk,
        cleo.pk,
    }
    assert "Ann moved from A to B." in owner.open("season_history", summer).html
    assert "Start the next season" not in owner.open("season", spring).html


def test_namesakes_differ_in_the_history_and_the_adjustment_list(spring, owner):
    one, other = MemberFactory.create_batch(2, club=spring.club, name="Ann")
    played(NightFactory(season=spring), one, other)

    for route in ("season_history", "season_adjust"):
        html = owner.open(route, spring).html
        assert f"Ann (no. {one.pk})" in html
        assert f"Ann (no. {other.pk})" in html


def test_a_member_is_offered_the_download(spring):
    assert "Export for Excel" in Person(spring.club, "member").open("standings", spring).html
