"""The page that a club opens on, its tabs, and the organisers' next step."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from leagues.seasons.services import finals, seasons
from tests.factories import UserFactory
from tests.leagues.factories import (
    ClubFactory,
    MemberFactory,
    NightFactory,
    SeasonFactory,
    played,
    seated,
)
from tests.leagues.person import Person, address


def rows(html):
    """The standings' rows as they read, without the arrows."""
    body = re.search(r"<tbody>(.*?)</tbody>", html, re.DOTALL)[1]
    found = re.findall(r"<tr.*?</tr>", re.sub(r'<span class="move.*?</a>', "", body), re.DOTALL)
    return [" ".join(re.sub(r"<.*?>", " ", row).split()) for row in found]


def tabs(html):
    nav = re.search(r'<nav class="tabs".*?</nav>', html, re.DOTALL)[0]
    return {name: href for href, name in re.findall(r'href="(.*?)".*?>(\w+)</a>', nav)}


def above_the_line(person):
    lines = rows(person.open("club", person.member.club).html)
    cut = next((at for at, line in enumerate(lines) if "final" in line), 0)
    return [re.search("[A-Z][a-z]+", line)[0] for line in lines[:cut]]


@pytest.fixture
def table(spring, players):
    spring.final_size = 2
    spring.save()
    return played(NightFactory(season=spring), *players)


def test_a_club_opens_on_its_standings(owner, spring, players, table):
    ann, bert, cleo, _ = players
    played(NightFactory(season=spring), bert, ann, cleo)
    assert rows(owner.open("club", spring.club).html) == [
        "1 Bert 2 1 2 1 20",
        "2 Ann 1 2 2 1 18",
        "The top 2 play the final",
        "3 Cleo 3 3 2 0 4",
        "4 Dan 4 1 0 0",
    ]


def test_the_line_passes_over_someone_who_has_left(owner, spring, players, table):
    players[0].active = False
    players[0].save()
    assert above_the_line(owner) == ["Ann", "Bert", "Cleo"]
    assert "The top 2" not in owner.open("club", spring.club).html


def test_the_line_takes_in_everyone_level_for_the_last_seat(owner, spring, players):
    spring.final_size = 2
    spring.save()
    played(NightFactory(season=spring), *players, places=[1, 2, 2, 4])
    assert above_the_line(owner) == [str(each) for each in finals.finalists(spring)]
    assert len(above_the_line(owner)) == 3


@pytest.mark.parametrize("why", ["picked", "seated", "closed", "no final"])
def test_there_is_no_line_when_the_standings_do_not_decide(owner, spring, players, table, why):
    assert above_the_line(owner) == ["Ann", "Bert"]
    if why == "picked":
        spring.finalists.set(players[2:])
    elif why == "seated":
        seated(NightFactory(season=spring, final=True), *players[2:])
    elif why == "closed":
        seasons.close_season(spring.pk)
    else:
        spring.final_size = 0
        spring.save()
    assert above_the_line(owner) == []


def test_the_first_page_has_the_top_ten_and_the_reader(owner, spring):
    others = MemberFactory.create_batch(11, club=spring.club)
    played(NightFactory(season=spring), *others, owner.member)
    first, full = owner.open("club", spring.club), owner.open("standings", spring)
    assert [row.split()[0] for row in rows(first.html)][-2:] == ["10", "12"]
    assert [row.split()[0] for row in rows(full.html)][-2:] == ["11", "12"]


def test_it_opens_on_the_season_under_way_and_the_tabs_follow_another(owner, spring, table):
    summer = SeasonFactory(club=spring.club, name="Summer")
    assert tabs(owner.open("club", spring.club).html)["Nights"] == spring.get_absolute_url()
    elsewhere = tabs(owner.open("standings", summer).html)
    assert elsewhere["Nights"] == summer.get_absolute_url()
    assert elsewhere["Manage"] == address("season_manage", summer)
    seasons.close_season(spring.pk)
    assert tabs(owner.open("club", spring.club).html)["Nights"] == summer.get_absolute_url()


def test_each_viewer_has_the_tabs_that_open_for_them(client, owner, spring):
    club = spring.club
    club.public = True
    club.save()
    public = {"Standings", "Nights", "News", "Honours"}
    assert set(tabs(owner.open("club", club).html)) == public | {"Members", "Manage"}
    assert set(tabs(Person(club, "member").open("club", club).html)) == public | {"Members"}
    assert set(tabs(client.get(club.get_absolute_url()).text)) == public


def test_the_public_link_of_a_private_club_leads_nowhere_in_it(client, spring, table):
    page = client.get(f"/clubs/shared/standings/{spring.share_code}/").text
    assert rows(page)[0].startswith("1 Ann")
    assert spring.club.slug not in page
    assert "4 members" not in page


def test_the_next_step_follows_a_club_from_its_start_to_its_second_season(db):
    club = ClubFactory()
    owner = Person(club, "owner")

    def step():
        html = owner.open("club_manage", club).html
        [(link, words)] = re.findall(r'class="button primary" href="(.*?)">(.*?)<', html)
        owner.go(link)
        return words

    assert step() == "Add members"
    ann = MemberFactory(club=club)
    assert step() == "Start a season"
    season = SeasonFactory(club=club)
    assert step() == "Add nights"
    night = NightFactory(season=season, starts_at=timezone.now() + timedelta(days=1))
    assert step() == "Run this night"
    club.requests.create(user=UserFactory())
    assert step() == "Answer 1 request"
    club.requests.all().delete()
    table = seated(night, ann, owner.member)
    season.nights.update(closed=True)
    assert step() == "Enter the results"
    table.delete()
    played(NightFactory(season=season, final=True), ann, owner.member)
    assert step() == "Name the champion"
    seasons.close_season(season.pk)
    assert step() == "Start the next season"


def test_more_faces_and_seasons_cost_no_more_queries(owner, spring, table):
    club, night = spring.club, table.night
    pages = [(route, club) for route in ("club", "club_members", "club_manage")]
    pages += [(route, spring) for route in ("season", "standings", "season_final")]
    pages += [(route, night) for route in ("night", "night_summary", "night_screen", "night_print")]

    def grow_and_count():
        SeasonFactory(club=club)
        played(night, *(MemberFactory(club=club, user=UserFactory()) for _ in range(3)))
        counts = {}
        for route, thing in pages:
            with CaptureQueriesContext(connection) as queries:
                owner.open(route, thing)
            counts[route] = len(queries)
        return counts

    assert grow_and_count() == grow_and_count()
