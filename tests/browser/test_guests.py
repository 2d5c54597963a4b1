"""Playing with no account, and then getting one."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, open_table, play_to_the_end, start
from tests.browser.test_axe import violations
from tests.factories import PASSWORD


def sit_down(page, address, name):
    page.goto(address)
    page.get_by_label("What shall we call you?").fill(name)
    button(page, "Sit down").click()


def test_one_tap_deals_a_visitor_in(visitor):
    page = visitor()
    page.goto("/")
    button(page, "Deal me in").click()
    expect(page.locator("#hand .card").first).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["signup", "login"])
def test_an_invited_guest_gets_an_account_in_another_tab_and_plays_on(person, visitor, way):
    host, guest = person("Host"), visitor()
    name = person("Old").username if way == "login" else f"New{host.username}"
    sit_down(guest, open_table(host), "Jürgen")
    expect(host.locator("#room")).to_contain_text("Jürgen (guest)")
    start(host, guest)
    tab = guest.context.new_page()
    tab.goto(f"/accounts/{way}/")
    tab.get_by_label("Username").fill(name)
    tab.get_by_label("Password", exact=True).fill(PASSWORD)
    with guest.expect_navigation() if way == "login" else nullcontext():  # as another account
        tab.get_by_label("Password", exact=True).press("Enter")
    expect(host.locator("#seat-1")).not_to_contain_text("(guest)")
    play_to_the_end(host, guest)
    button(guest, "Play again").click()
    expect(guest.locator("#room")).to_be_visible()
    tab.goto("/accounts/")
    expect(tab.locator("main")).to_contain_text(name)


@pytest.mark.slow
def test_a_guests_pages_pass_axe(person, visitor):
    address, page = open_table(person("Host")), visitor()
    assert violations(page, [address]) == []
    sit_down(page, address, "Jürgen")
    own = [f"/accounts/{each}" for each in ("", "logout/", "signup/", "login/", "delete/")]
    assert violations(page, ["/", *own]) == []


@pytest.mark.slow
def test_a_long_name_is_cut_before_the_guests_mark(person, visitor):
    host = person("Host")
    address = open_table(host)
    for name in "Grandmother Wilhelmina-Josepha", "Jürgen", "Женя":
        sit_down(visitor(), address, name)
        expect(host.locator("#room")).to_contain_text(name)
    start(host)
    mark = host.locator("#seat-1").get_by_text("(guest)", exact=True)
    if not host.locator(".verdict").count():  # dealt 31, and the open hands need the room
        expect(mark).to_be_in_viewport(ratio=0.99)
