"""From scheduling a tournament to its podium, with nobody running it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.conftest import DESKTOP
from tests.browser.test_axe import violations
from tests.browser.test_layout import PHONES, faults

pytestmark = pytest.mark.slow
AT_A_TABLE = re.compile(r"/games/\w+/$")
TICKS_MS = 60_000
ITS_TIME = """
from django.utils import timezone
from leagues.models import Night, Tournament
ours = Tournament.objects.filter(club__name="Friday night Swiss")
Night.objects.filter(pk__in=ours.values("night")).update(starts_at=timezone.now())
ours.update(due_at=timezone.now(), break_seconds=1)
"""
STAGED = """
from random import Random
from leagues.models import Tournament
from leagues.tournaments.demo import add_tournaments
from tests.factories import UserFactory
from tests.games.tables import session_cookie
players = [UserFactory(username=f"Lamplighter{n}") for n in range(8)]
add_tournaments(players, Random(1))
past, coming = Tournament.objects.filter(maker=players[1]).order_by("pk")
print(past.get_absolute_url(), coming.get_absolute_url(), session_cookie(players[1]))
"""


def resign(page):
    for control in "#more", "#resign-ask", "#resign":
        page.click(control)


def test_axe_finds_nothing_serious(visitor, server):
    past, coming, cookie = server.shell(STAGED).split()[-3:]
    maker = scenes.sign_in(visitor(), server, cookie)
    pages = ["/tournaments/", "/tournaments/new/", past, coming, f"{coming}change/"]
    assert violations(maker, pages) + violations(visitor(), [coming]) == []


def test_three_people_are_taken_through_two_rounds_to_a_podium(person, visitor, server):
    maker = person("Maker", DESKTOP)
    maker.get_by_role("link", name="Tournaments", exact=True).click()
    maker.get_by_role("link", name="Schedule one").click()
    maker.get_by_label("Name", exact=True).fill("Friday night Swiss")
    maker.get_by_label("Rounds of the Swiss").select_option("2")
    maker.get_by_role("button", name="Schedule it").click()
    link = urlsplit(maker.get_by_label("Send people this link").input_value()).path
    guests = [visitor(), visitor()]
    for page, name in zip(guests, ["Jürgen", "Gran"], strict=True):
        page.goto(link)
        page.get_by_label("What shall we call you?").fill(name)
        page.get_by_role("button", name="Enter").click()
    expect(maker.get_by_role("heading", name="3 entered")).to_be_visible()

    server.shell(ITS_TIME)
    for _ in range(2):
        for page in maker, *guests:
            expect(page).to_have_url(AT_A_TABLE, timeout=TICKS_MS)
        played = maker.url
        resign(guests[0])
        expect(guests[0].locator("#to-tournament")).to_be_visible()
        assert faults(guests[0], PHONES) == []  # their cards and the way back both fit
        resign(guests[1])
        for page in *guests, maker:  # each goes back unasked
            expect(page).not_to_have_url(played, timeout=TICKS_MS)

    expect(maker.get_by_text("You came 1st of 3.")).to_be_visible(timeout=TICKS_MS)
    maker.get_by_label("The podium").get_by_role("link", name=maker.username).click()
    expect(maker.locator(".trophies")).to_contain_text("1st of 3")
