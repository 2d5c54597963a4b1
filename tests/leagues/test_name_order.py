"""Every list of names has the same order, whatever the database would say."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from core.alphabet import alphabetical
from leagues.models import Season
from leagues.nights.services import check_in
from leagues.seasons.services import finals
from tests.leagues.factories import ClubFactory, MemberFactory, NightFactory, played, seated

NAMES = ["ábel", "Adam", "bea", "Émile", "Eve", "Łucja", "Øyvind", "Zoe", "zoë"]


def order_on(page):
    return list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(NAMES)})\b", page.text)))


@pytest.mark.parametrize(
    "names",
    [
        NAMES,
        ["Adam", "Æsa", "Agnes"],
        ["Ann Young", "Anna", "anne"],
        ["O’Brien", "O'Neil", "Oakes"],
        ["Strauß", "Strauster"],
        ["Zoe", "анна", "Борис"],
    ],
)
def test_the_order_is_a_dictionarys(names):
    backwards = names[::-1]
    assert sorted(backwards, key=alphabetical) == names


@pytest.fixture
def night(client, user):
    night = NightFactory(season__divisions=["First", "Second"])
    MemberFactory(club=night.season.club, user=user, role="owner")
    client.force_login(user)
    return night


@pytest.fixture
def members(night):
    return [MemberFactory(club=night.season.club, name=name) for name in reversed(NAMES)]


@pytest.mark.parametrize(
    "route",
    [
        "club_members",
        "club_member",
        "season_divisions",
        "season_adjust",
        "night",
        "night_seating",
        "table_correct",
    ],
)
def test_lists_of_members(client, night, members, route):
    club = night.season.club
    pair = MemberFactory.create_batch(2, club=club)
    table = played(night, *pair)
    seated(night, *pair, game_number=2)
    about = {"season": night.season, "night": night, "table": table, "club": pair[0]}
    ids = [] if route == "club_members" else [about[route.partition("_")[0]].pk]
    assert order_on(client.get(reverse(route, args=[club.slug, *ids]))) == NAMES


@pytest.mark.parametrize("route", ["night_print", "night_summary", "standings"])
def test_players_who_are_level(client, night, members, route):
    Season.objects.update(divisions=[])
    played(night, *members[-6:], places=[1] * 6)  # as many as a summary names
    about = night.season if route == "standings" else night
    page = client.get(reverse(route, args=[night.season.club.slug, about.pk]))
    assert order_on(page) == NAMES[:6]


def test_those_present_and_the_finalists(night, members):
    for member in members:
        check_in.check_in(night, member, "room")
    night.season.finalists.set(members)
    assert [row.member.name for row in check_in.present(night)] == NAMES
    assert [member.name for member in finals.finalists(night.season)] == NAMES


@pytest.mark.parametrize("route", ["club", "season", "standings"])
def test_joint_champions(client, night, members, route):
    season = night.season
    season.champions.set(members)
    Season.objects.update(closed_at=timezone.now())
    ids = [] if route == "club" else [season.pk]
    assert order_on(client.get(reverse(route, args=[season.club.slug, *ids]))) == NAMES


@pytest.mark.parametrize("mine", [True, False])
def test_clubs(client, user, mine):
    for name in reversed(NAMES):
        MemberFactory(club=ClubFactory(name=name, public=True), user=user if mine else None)
    client.force_login(user)
    assert order_on(client.get(reverse("clubs"))) == NAMES
