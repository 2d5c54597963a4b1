import re

from playwright.sync_api import expect

GAME = """
from tests.games import tables
from tests.factories import UserFactory
players = [UserFactory(username=name) for name in ("Replayer", "Replayed")]
print(tables.finished(public=True, players=players).id)
"""


def test_a_visitor_steps_by_key_slider_and_autoplay_and_the_address_follows(visitor, server):
    page = visitor()
    page.goto(f"/games/{server.shell(GAME).split()[-1]}/replay/")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#prompt")).to_contain_text("Replayer knocked")
    expect(page).to_have_url(re.compile(r"/replay/1/1/\?seat=0&cards=all$"))
    page.get_by_role("slider").fill("0")
    expect(page).to_have_url(re.compile("/replay/1/0/"))
    for focus in "#slider", "#autoplay":
        for key, move in ("End", 2), ("Home", 0), ("Shift+ArrowRight", 2), ("Shift+ArrowLeft", 0):
            page.press(focus, key)
            expect(page).to_have_url(re.compile(f"/replay/1/{move}/"))
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#prompt")).to_contain_text("Replayed wins")
    expect(page.get_by_role("link", name="Next turn")).to_be_disabled()
    page.get_by_role("link", name="Previous round").click()
    expect(page).to_have_url(re.compile("/replay/1/0/"))
    page.get_by_role("link", name="As they saw it").click()
    expect(page.locator("#seat-1 .card.back")).to_have_count(3)
