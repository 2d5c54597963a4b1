import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, press
from tests.browser.scenes import sign_in

GAME = """
from tests.factories import UserFactory
from tests.games import tables
me = UserFactory(username="Hinted")
game = tables.started(
    "AH KH 2C", tables.HIGH, players=[me, tables.BOT], upcard="QH",
    house_rules={"lives": 1, "free_ride": False},
)
print(game.get_absolute_url(), tables.session_cookie(me))
"""


@pytest.mark.slow
def test_a_hint_that_was_ignored_comes_back_as_a_puzzle(visitor, server):
    path, cookie = server.shell(GAME).split()[-2:]
    page = sign_in(visitor(), server, cookie)
    page.goto(path)
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("Take the queen of hearts.")
    press(page, page.locator("#knock"))
    expect(page.locator("#advice")).to_be_empty()

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".decision").first).to_contain_text("Knocked Blunder")
    page.get_by_role("link", name="Try again").click()
    button(page, "Draw from the stock").click()
    expect(page.locator(".verdict")).to_contain_text("Not the best")
    page.get_by_role("link", name="Retry").click()
    button(page, "Take the queen of hearts").click()
    expect(page.locator(".verdict")).to_contain_text("Right")
    page.get_by_role("link", name="Finish").click()
    expect(page.get_by_role("heading", name="Review of your game")).to_be_visible()
