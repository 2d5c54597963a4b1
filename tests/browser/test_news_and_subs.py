"""An organiser posts, copies a night's report and takes subs at the door, on a phone."""

import json

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.scenes import sign_in
from tests.browser.test_season import follow
from tests.factories import UserFactory
from tests.games.tables import session_cookie
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played

pytestmark = pytest.mark.slow


def lay():
    season = SeasonFactory(club__slug="news-and-subs")
    club, user = season.club, UserFactory(username="Treasurer")
    MemberFactory(club=club, user=user, role="owner", name="Olive")
    players = [MemberFactory(club=club, name=name) for name in ("Ann", "Bert", "Cleo")]
    played(NightFactory(season=season, closed=True), *players)
    tonight = NightFactory(season=season, starts_at=timezone.now())
    night = reverse("night", args=[club.slug, tonight.pk])
    print(json.dumps([session_cookie(user), club.get_absolute_url(), night]))  # noqa: T201


def test_a_post_a_report_and_a_tick(visitor, server):
    laid = server.shell(f"from {__name__} import lay; lay()")
    cookie, club, night = json.loads(laid.splitlines()[-1])
    page = visitor(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, server, cookie)

    page.goto(club)
    follow(page, "Write a post")
    page.get_by_label("Headline").fill("Supper after the final")
    page.get_by_role("button", name="Post it").click()
    expect(page.get_by_role("heading", name="Supper after the final")).to_be_visible()

    follow(page, "Ann takes the night")
    page.get_by_role("button", name="Copy for a chat group").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "Ann takes the night" in page.evaluate("navigator.clipboard.readText()")

    follow(page, "Manage", "Subs")
    page.get_by_label("Amount").fill("2.50")
    page.get_by_role("button", name="Save the fee").click()
    expect(page.get_by_text("The fee is saved.")).to_be_visible()

    page.goto(night)
    for name in ("Ann", "Bert"):
        page.get_by_role("button", name=f"{name}: room").click()
        expect(page.get_by_role("button", name=f"{name}: paid £2.50")).to_be_visible()
    tick, room = (page.get_by_role("button", name=f"Ann: {each}") for each in ("paid", "room"))
    assert abs(tick.bounding_box()["y"] - room.bounding_box()["y"]) < 2  # the row has not wrapped
    tick.click()
    expect(tick).to_have_attribute("aria-pressed", "true")

    page.goto(club)
    follow(page, "Manage", "Subs")
    expect(page.get_by_role("button", name="Mark paid: Bert, £2.50")).to_be_visible()
    expect(page.get_by_role("row", name="Ann")).to_contain_text("Paid up")
