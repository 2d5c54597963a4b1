"""Learn, as a visitor on a phone meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, play_to_the_end, press


def follow_the_coach(page):
    for _ in range(30):
        page.wait_for_selector(".places, #ready:enabled, .tip:not([data-point=''])")
        if page.locator(".places").count():
            return
        point = page.locator(".tip").get_attribute("data-point")
        press(page, page.locator(f"#{point or 'ready'}"))
    raise AssertionError("The lesson did not end.")


def test_a_visitor_follows_the_coach_to_a_win_and_goes_on_to_the_ladder(visitor):
    page = visitor()
    page.goto("/")
    button(page, "Teach me").click()
    expect(page.locator(".tip")).to_contain_text("Collect one suit")
    page.wait_for_load_state()
    expect(page.locator("#stock .card")).not_to_have_css("box-shadow", "none")
    follow_the_coach(page)
    expect(page.locator(".end h2")).to_have_text("You win")
    button(page, "Play the ladder").click()
    expect(page.locator("#round")).to_have_text("Round 1")


@pytest.mark.slow
def test_a_puzzle_and_then_the_daily_deal(visitor):
    page = visitor()
    page.goto("/learn/")
    page.get_by_role("link", name="Solve it").click()
    page.locator("button[name=command]").first.click()
    expect(page.locator("#prompt")).to_contain_text("1 day in a row")
    expect(page.locator(".tip p")).to_be_in_viewport(ratio=1)
    page.goto("/learn/daily/")
    button(page, "Play today’s deal").click()
    expect(page.locator("#round")).to_have_text("Round 1 of 5")
    page.wait_for_load_state()
    play_to_the_end(page)
    page.get_by_role("link", name="See how you compare").click()
    expect(page.get_by_role("row", name="Expert")).to_be_visible()
    expect(page.locator(".days-table .mine")).to_be_visible()
