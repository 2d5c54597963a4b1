"""A request that fails says so, and loses nothing."""

import json
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

STAGE = """
import json
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.factories import MemberFactory, NightFactory, seated
user = UserFactory(username="Secretary")
night = NightFactory(season__club__slug="trouble", closes_at="2999-01-01T00:00Z")
club = night.season.club
me = MemberFactory(club=club, user=user, role="owner")
members = [MemberFactory(club=club, name=f"Guest {n}") for n in range(12)]
later = NightFactory(season=night.season, closes_at="2999-01-01T00:00Z")
print(json.dumps({
    "night": night.get_absolute_url(),
    "table": seated(later, me, members[0]).get_absolute_url(),
    "replay": f"/games/{tables.finished(players=[user, UserFactory(username='Rival')]).id}/replay/",
}))
"""
CHECK_IN = "**/check-in/**"
guests = count()


@pytest.fixture(scope="session")
def site(server):
    return json.loads(server.shell(STAGE).splitlines()[-1])


@pytest.fixture
def page(visitor, site):
    page = visitor()
    page.goto(f"/accounts/login/?next={site['night']}")
    sign_in(page)
    return page


@pytest.fixture
def room(page):
    """The button that checks in someone whom no other test does."""
    return page.get_by_role("button", name=f"Guest {next(guests)}: room")


def sign_in(page):
    page.locator("[name=login]").fill("Secretary")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/" not in url)


def expect_unsaved(page, room, words):
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(room).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".not-saved")).to_have_count(1)
    expect(page.locator("h1")).to_have_count(1)


def expect_saved(page, room):
    room.click()
    expect(room).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#trouble, .not-saved")).to_have_count(0)


def test_check_in_offline_says_so_until_that_very_tap_works(page, room):
    page.get_by_label("Someone new").fill("Half a na")
    page.context.set_offline(True)
    room.click()
    expect_unsaved(page, room, "No answer from the site")
    page.context.set_offline(False)
    other = page.get_by_role("button", name="Guest 11: out")
    other.click()
    expect(other).to_have_attribute("aria-pressed", "true")
    expect_unsaved(page, room, "No answer from the site")
    expect_saved(page, room)
    expect(page.get_by_label("Someone new")).to_have_value("Half a na")


def test_every_other_kind_of_failure_says_so(page, room):
    whole_page = "<!DOCTYPE html><h1>Welcome to our wifi</h1>"
    for status, kind, body, words in [
        (500, "html", whole_page, "Something went wrong"),
        (404, "html", whole_page, "not open to you"),
        (200, "html", whole_page, "Something went wrong"),
        (429, "html", whole_page, "Wait a minute"),
        (400, "plain", "<b>No</b>, because.", "<b>No</b>, because."),
    ]:
        answer = {"status": status, "content_type": f"text/{kind}", "body": body}
        page.route(CHECK_IN, lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        room.click()
        expect_unsaved(page, room, words)
    assert page.evaluate("htmx.config.timeout") == 10_000
    page.evaluate("htmx.config.timeout = 50")
    unanswered = []
    page.route(CHECK_IN, lambda route: unanswered.append(route), times=1)
    room.click()
    expect_unsaved(page, room, "No answer from the site")
    unanswered[0].abort()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_expired_sign_in_at_check_in_leads_back_to_what_was_typed(page, room, site):
    page.get_by_label("Someone new").fill("Half a na")
    page.context.clear_cookies(name="sessionid")
    room.click()
    expect_unsaved(page, room, "You are not signed in")
    page.get_by_role("link", name="Sign in").click()
    sign_in(page)
    expect(page).to_have_url(site["night"])
    expect(page.get_by_label("Someone new")).to_have_value("Half a na")
    expect_saved(page, room)


def test_after_signing_in_again_in_another_tab_the_second_tap_works(page, room):
    page.context.clear_cookies()
    other = page.context.new_page()
    other.goto("/accounts/login/")
    sign_in(other)
    room.click()
    expect_unsaved(page, room, "Try again now")
    expect_saved(page, room)


def test_a_replay_keeps_its_place_offline_and_through_an_expired_sign_in(page, site):
    page.goto(site["replay"])
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("/replay/1/1/"))
    place = page.url
    page.context.set_offline(True)
    page.get_by_role("slider").fill("0")
    expect(page.get_by_role("alert")).to_contain_text("No answer from the site")
    expect(page.get_by_role("slider")).to_have_value("1")
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("alert")).to_contain_text("You are not signed in")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#prompt")).to_contain_text("knocked")
    page.get_by_role("link", name="Sign in").click()
    sign_in(page)
    expect(page).to_have_url(place)


def test_a_poll_speaks_once_and_only_when_the_trouble_lasts(page, site):
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(site["table"])
    page.evaluate("window.polls = 0; addEventListener('htmx:afterRequest', () => polls++)")
    polls = count(1)

    def notices_after_a_poll():
        page.clock.run_for(4000)
        page.wait_for_function("(wanted) => polls === wanted", arg=next(polls))
        return page.get_by_role("alert").count()

    page.context.set_offline(True)
    assert [notices_after_a_poll() for _ in range(3)] == [0, 0, 1]
    page.context.set_offline(False)
    assert notices_after_a_poll() == 0
    page.context.clear_cookies(name="sessionid")
    assert notices_after_a_poll() == 1
    page.get_by_role("button", name="Dismiss").click()
    assert [notices_after_a_poll() for _ in range(3)] == [0, 0, 0]


def test_a_double_tap_sends_a_form_once(visitor):
    page = visitor()
    page.goto("/accounts/login/")
    page.get_by_label("Username or e-mail").fill("Nobody")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    held_back = page.evaluate("""() => {
        const held = [], button = document.querySelector("main form .primary");
        addEventListener("submit", (event) => {
            held.push(event.defaultPrevented);
            event.preventDefault();
        });
        button.click();
        button.click();
        dispatchEvent(new Event("pageshow"));
        button.click();
        return held;
    }""")
    assert held_back == [False, True, False]
