"""On every page, as every kind of viewer and in every state, each link and button works."""

from itertools import product
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.models import Tournament
from lobby.models import Ticket
from tests.guards.offers import scenes
from tests.guards.offers.crawl import Crawl
from tests.leagues.factories import MemberFactory
from tests.leagues.groups.routes import NAMES as GROUP_ROUTES
from tests.leagues.routes import NAMES as CLUB_ROUTES
from tests.leagues.tournaments.routes import NAMES as TOURNAMENT_ROUTES

pytestmark = pytest.mark.django_db
QUICK = {
    ("waiting", "outsider"),
    ("finished", "outsider"),
    ("drawn", "member", "private"),
    ("closed", "visitor", "public"),
}


def cases(*everything):
    return [
        pytest.param(*each, marks=() if each in QUICK else pytest.mark.slow) for each in everything
    ]


def of_accounts(route):
    return route.startswith(("account", "mfa", "passkey", "admin:", "preferences"))


def of_learning(route):
    return route.startswith(("learn", "puzzle", "mistake", "daily", "insights", "guide"))


def of_games(route):
    return not (of_accounts(route) or of_learning(route)) and route not in CLUB_ROUTES


def of_nights(route):
    """These pages are the same whatever the night, and are tried elsewhere."""
    elsewhere = ("club_members", "club_honours", "member_career", "teams_setup", "news_new")
    return (route in CLUB_ROUTES and route not in elsewhere) or route in ("home", "game")


def crawl(scene, viewer, goes_into):
    people, links = scene
    return Crawl(people[viewer], goes_into).run(links, scenes.frames_for(people[viewer]))


@pytest.mark.parametrize(
    ("state", "viewer"), cases(*product(scenes.TABLE_STATES, scenes.AT_TABLES))
)
def test_at_tables(state, viewer):
    done = crawl(scenes.at_tables(state), viewer, of_games)
    assert done.faults == []
    assert "game" in done.routes


@pytest.mark.parametrize(
    ("state", "viewer", "club"),
    cases(
        *product(scenes.NIGHT_STATES, ["member", "former", "organiser"], ["private"]),
        *product(scenes.NIGHT_STATES, ["visitor", "outsider", "owner"], ["public"]),
    ),
)
def test_on_a_club_night(state, viewer, club):
    done = crawl(scenes.in_a_club(state, public=club == "public"), viewer, of_nights)
    assert done.faults == []
    shut_out = (viewer, club) == ("former", "private")
    assert ({"night", "standings"} <= done.routes) != shut_out


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["visitor", "member", "former", "organiser"])
@pytest.mark.parametrize("state", scenes.CUP_STATES)
def test_in_a_cup(state, viewer):
    done = crawl(scenes.in_a_cup(state), viewer, (CLUB_ROUTES - {"club_members"}).__contains__)
    assert done.faults == []
    assert {"cup_bracket", "season_teams", "club_honours", "club_news"} <= done.routes
    assert ("season_subs" in done.routes) == (viewer == "organiser")


@pytest.mark.slow
@pytest.mark.parametrize("viewer", scenes.IN_TOURNAMENTS)
@pytest.mark.parametrize("state", Tournament.State.values)
def test_in_a_tournament(state, viewer):
    with patch.object(timezone, "now", return_value=timezone.now()) as clock:
        scene = scenes.in_a_tournament(state, clock)
        done = crawl(scene, viewer, TOURNAMENT_ROUTES.__contains__)
    assert done.faults == []
    assert {"tournaments", "tournament"} <= done.routes


@pytest.mark.slow
@pytest.mark.parametrize("viewer", scenes.LEARNERS)
def test_in_learn(viewer):
    pages = ("game", "game_summary", "home")
    done = crawl(scenes.learning(), viewer, lambda route: of_learning(route) or route in pages)
    assert done.faults == []
    assert {"learn", "puzzles", "puzzle", "daily", "insights", "guide"} <= done.routes


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["staff", "moderator"])
def test_at_the_desk(viewer):
    done = crawl(scenes.at_the_desk(), viewer, lambda route: route.startswith(("host", "report")))
    assert done.faults == []
    assert {"host_report", "host_person", "host_log", "host_invitations"} <= done.routes
    assert ("host_settings" in done.routes) == (viewer == "staff")


@pytest.mark.slow
@pytest.mark.parametrize("viewer", scenes.AMONG_PEOPLE)
def test_among_friends_and_blocks(viewer):
    done = crawl(scenes.among_people(), viewer, of_games)
    assert done.faults == []
    assert {"players", "friends", "blocked"} <= done.routes


@pytest.mark.parametrize(
    ("state", "viewer"), cases(*product(Ticket.State.values, ["seeker"]), ("waiting", "guest"))
)
def test_in_the_queue(state, viewer):
    done = crawl(scenes.in_the_queue(state), viewer, lambda route: route in ("queue", "inbox"))
    assert done.faults == []
    assert done.routes & {"queue", "game"}


@pytest.mark.slow
@pytest.mark.parametrize("viewer", scenes.IN_CLUBS)
def test_the_whole_site(viewer):
    done = crawl(scenes.in_a_club("finished", public=False), viewer, lambda route: True)
    assert done.faults == []
    assert ("admin:index" in done.routes) == (viewer == "staff")


@pytest.mark.parametrize(
    ("state", "viewer"), cases(*product(scenes.GROUP_STATES, scenes.IN_GROUPS))
)
def test_in_a_group(state, viewer):
    pages = {*GROUP_ROUTES, "clubs", "lives_counter", "game"}
    done = crawl(scenes.in_a_group(state), viewer, pages.__contains__)
    assert done.faults == []
    assert ("group_settings" in done.routes) == (viewer == "rosa")


PLANTED = {
    '<a href="/nowhere/">Go</a>': "/nowhere/: status 404",
    '<a href="{club}settings/">Go</a>': "settings/: status 403",
    '<a href="/games/bots/">Go</a>': "/games/bots/: status 405",
    '<a href="/rules/">Go</a>': "/rules/: status 500",
    '<form method="post" action="/clubs/new/"><button name="a">Go</button></form>': "says This",
    '<form method="post" action="{ask}"><button>Ask</button></form>': "refused (already_member)",
    '<form method="post" action="{ask}"><button disabled>Ask</button></form>': None,
}


@pytest.mark.parametrize(("offer", "fault"), PLANTED.items())
def test_a_planted_fault_is_found(user, settings, tmp_path, offer, fault):
    club = MemberFactory(user=user, club__public=True).club
    ask = reverse("club_ask", args=[club.slug])
    (tmp_path / "lobby").mkdir()
    (tmp_path / "lobby/lobby.html").write_text(offer.format(club=club.get_absolute_url(), ask=ask))
    (tmp_path / "lobby/rules.html").write_text("{% broken %}")
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    found = Crawl(user, lambda route: route == "home").run([]).faults
    assert [fault in each for each in found] == ([True] if fault else [])
