"""The table fits every screen, in every state, measured from the boxes the browser draws."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.rules import MAX_SEATS, MIN_SEATS
from tests.browser import scenes
from tests.browser.playing import button

pytestmark = pytest.mark.slow

PHONES = ((320, 568), (360, 560), (667, 300))
SCREENS = (*PHONES, (1280, 585), (1366, 650), (1280, 720), (1920, 950))
MORE_SCREENS = ((375, 667), (768, 1024), (1024, 768))
SIZES = range(MIN_SEATS, MAX_SEATS + 1)
FAULTS = Path(__file__).with_name("layout.js").read_text()
PLACES = """() => [...document.querySelectorAll(".piles .card, #hand .card")].map((card) =>
  [card.getBoundingClientRect().x, card.getBoundingClientRect().y].map(Math.round))"""
IN_BOTH_PRINTS = f"""() => [false, true].map((large) => {{
  document.documentElement.classList.toggle("large-print", large);
  return (\n{FAULTS})();
}})"""
SCROLLING = {"seats scrolls", "verdict scrolls"}


@pytest.fixture(scope="session")
def tables_of(server):
    return cache(lambda size: scenes.stage(server, f"Layout{size}", (size,)))


@pytest.fixture
def look_at(visitor, server, tables_of):
    page = visitor(reduced_motion="reduce")

    def go(size, state, beyond=""):
        paths = tables_of(size)
        scenes.sign_in(page, server, paths["cookie"]).goto(paths[f"{size} {state}"] + beyond)
        expect(page.locator(".seat")).to_have_count(size)
        return page

    return go


def on_screens(page, screens, script):
    found = {}
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        found[width, height] = page.evaluate(script)
    return found


def faults(page, screens, may_scroll=()):
    """On a phone the seats and the verdict may scroll in large print, and `may_scroll` in any."""
    found = []
    for screen, (plain, large) in on_screens(page, screens, IN_BOTH_PRINTS).items():
        phone = min(screen) < 400
        found += [f"{screen}: {fault}" for fault in plain if not (phone and fault in may_scroll)]
        found += [
            f"{screen} large: {fault}" for fault in large if not (phone and fault in SCROLLING)
        ]
    return found


def faults_of(look_at, size, states, screens):
    # Three of the longest names lose at once, under four rows of hands.
    may_scroll = {"verdict scrolls"} if size > 10 else ()
    found = {state: faults(look_at(size, state), screens, may_scroll) for state in states}
    return {state: wrong for state, wrong in found.items() if wrong}


def test_the_fullest_table_fits_in_play_at_a_showdown_and_at_the_end(look_at):
    assert faults_of(look_at, MAX_SEATS, ("turn", "showdown", "end"), SCREENS) == {}


@pytest.mark.parametrize("size", SIZES)
def test_every_table_fits_in_every_state(look_at, size):
    assert faults_of(look_at, size, scenes.STATES, SCREENS + MORE_SCREENS) == {}


@pytest.mark.parametrize("size", [4, 12])
def test_the_cards_keep_their_places_through_a_round(look_at, size):
    turn, *others = (
        on_screens(look_at(size, state), SCREENS, PLACES)
        for state in ("turn", "four", "away", "offer")
    )
    assert others == [turn] * 3


@pytest.mark.parametrize("size", [4, 12])
def test_open_chat_covers_nothing(look_at, size):
    page = look_at(size, "turn")
    button(page, "Chat").click()
    expect(button(page, "👍")).to_be_in_viewport()
    assert faults(page, SCREENS, SCROLLING) == []


@pytest.mark.parametrize("size", [4, 12])
@pytest.mark.parametrize("position", ["1/0/", "1/1/?cards=all"])
def test_a_replay_of_a_resignation_fits(look_at, size, position):
    page = look_at(size, "bots", f"replay/{position}")
    assert faults(page, SCREENS + MORE_SCREENS, SCROLLING) == []


def test_the_end_shows_the_deciding_hands_on_a_phone(look_at):
    page = look_at(MAX_SEATS, "bots")
    expect(page.locator(".end")).to_contain_text("In round 1, shown here")
    expect(page.locator(".deciding .card")).to_have_count(6)
    expect(page.locator(".deciding .card").last).to_be_in_viewport()


def test_the_side_panel_fits_a_phone_and_ends_with_resign(look_at):
    page = look_at(MAX_SEATS, "paused")
    button(page, "More").click()
    side = page.locator("#side")
    expect(side.locator("a, button, summary").locator("visible=true").last).to_have_text("Resign")
    expect(page.get_by_label("Play sounds")).to_be_hidden()
    assert side.evaluate("side => side.scrollWidth - side.clientWidth") == 0
    assert page.evaluate(FAULTS) == []


def test_the_measure_notices_an_overlap_and_small_type(look_at):
    page = look_at(MAX_SEATS, "turn")
    page.locator("#pile").evaluate("pile => pile.style = 'translate: 0 -100px'")
    page.locator("#round").evaluate("round => round.style = 'font-size: 13px'")
    found = page.evaluate(FAULTS)
    assert any(fault.endswith("overlaps pile") for fault in found)
    assert "round is set in 13px" in found


@pytest.mark.parametrize("panel", ["Rules", "More"])
def test_a_panel_on_a_phone_takes_the_place_of_open_chat(look_at, panel):
    page = look_at(MAX_SEATS, "turn")
    button(page, "Chat").click()
    button(page, panel).click()
    expect(page.locator("#talk")).to_be_hidden()


def test_a_banner_says_what_someone_with_a_long_name_did(look_at):
    page = look_at(MAX_SEATS, "turn")
    page.set_viewport_size({"width": 320, "height": 568})
    hidden = page.evaluate("""() => {
      const detail = { kind: "knock", seat: 1, entry: new Text("Grandma Wilhelmina knocked.") };
      document.dispatchEvent(new CustomEvent("table:event", { detail }));
      const text = document.querySelector(".banner span");
      return Math.max(text.scrollWidth - text.clientWidth, text.scrollHeight - text.clientHeight);
    }""")
    assert hidden < 5
