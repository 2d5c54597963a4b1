"""The table fits every screen, in every state, measured from the boxes the browser draws."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import scenes

SCREENS = ((360, 640), (640, 360), (768, 1024), (1024, 768), (1280, 800))
SIZES = (2, 4, 7, 12)  # the fewest seats, then the most in each of the three arrangements
FAULTS = Path(__file__).with_name("layout.js").read_text()
PLACES = """() => [...document.querySelectorAll(".piles .card, #hand .card")].map((card) =>
  [card.getBoundingClientRect().x, card.getBoundingClientRect().y].map(Math.round))"""


@pytest.fixture(scope="session")
def paths(server):
    return scenes.stage(server, "Layout", SIZES)


@pytest.fixture
def page(visitor, server, paths):
    return scenes.sign_in(visitor(reduced_motion="reduce"), server, paths["cookie"])


def on_every_screen(page, script):
    found = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        found[f"{width}x{height}"] = page.evaluate(script)
    return found


@pytest.mark.parametrize(
    "size", [pytest.param(size, marks=pytest.mark.slow if size in (2, 7) else ()) for size in SIZES]
)
def test_everything_fits_and_the_cards_keep_their_places(page, paths, size):
    faults, places = [], {}
    for state in scenes.STATES:
        page.goto(paths[f"{size} {state}"])
        expect(page.locator(".seat")).to_have_count(size)
        measured = on_every_screen(page, f"() => [(\n{FAULTS})(), ({PLACES})()]")
        for screen, (wrong, cards) in measured.items():
            faults += [f"{state} at {screen}: {fault}" for fault in wrong]
            places.setdefault(state, {})[screen] = cards
    assert faults == []
    assert places["turn"] == places["four"] == places["away"]
    if size > 2:  # with two, the knock has ended the round
        assert places["turn"] == places["offer"]


def test_the_end_shows_your_own_hand_and_its_value(page, paths):
    page.goto(paths["4 end"])
    expect(page.locator("#hand .card")).to_have_count(3)
    expect(page.locator(".value")).to_be_visible()


def test_the_end_says_which_round_is_on_show_when_bots_played_on(page, paths):
    page.goto(paths["7 bots"])
    expect(page.locator(".end")).to_contain_text("In round 1, shown here")


def test_the_side_panel_fits_a_phone(page, paths):
    page.goto(paths["12 paused"])
    page.get_by_role("button", name="More").click()
    side = page.locator("#side")
    expect(side).to_contain_text("Back in a minute")
    assert side.evaluate("side => side.scrollWidth - side.clientWidth") == 0
    assert page.evaluate(FAULTS) == []
