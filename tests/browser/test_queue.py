"""Play now, from the home page to the table."""

import time

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.test_axe import SERIOUS, WCAG_22_AA
from tests.server import Server

pytestmark = pytest.mark.slow

UNTIL_CALLED_MS = 45_000


@pytest.fixture
def server(tmp_path):
    """Of its own, so that no other test's people are in the queue."""
    with Server(tmp_path) as running:
        yield running


def test_someone_playing_bots_is_called_and_both_are_dealt_in(person):
    ann, ben = person("Ann"), person("Ben")
    ann.get_by_role("button", name="Play now").click()
    expect(ann.get_by_text("Nobody else is waiting")).to_be_visible()
    ann.get_by_role("button", name="Play bots while you wait").click()
    ann.wait_for_url("**/games/*/")
    practice = ann.url

    expect(ben.get_by_text("1 person is waiting")).to_be_visible()
    ben.get_by_role("button", name="Play now").click()
    confirm = ben.locator("#standing").get_by_role("button", name="Deal me in")
    expect(confirm).to_be_focused(timeout=UNTIL_CALLED_MS)
    ben.evaluate(AXE_SCRIPT)
    assert ben.evaluate(SERIOUS, WCAG_22_AA) == []
    ben.clock.set_system_time(time.time() + 1)  # past the moment in which a tap is a slip
    confirm.click()
    expect(ben.get_by_text("1 of 2 is ready")).to_be_visible()

    ann.get_by_role("button", name="Deal me in").press("Enter")
    ben.wait_for_url("**/games/*/")
    ann.wait_for_url(ben.url)
    assert ann.url != practice


def test_the_second_half_of_a_double_tap_starts_no_game(person):
    ann = person("Ann")
    ann.clock.install()
    ann.clock.pause_at(time.time() + 60)
    ann.get_by_role("button", name="Play now").click()
    ann.wait_for_url("**/play/")
    ann.evaluate(
        "addEventListener('submit', (event) => { event.preventDefault(); window.sent = 1 })"
    )
    box = ann.locator("#queue-bots").bounding_box()
    ann.mouse.click(box["x"] + 20, box["y"] + 20)
    assert ann.evaluate("window.sent") is None
    ann.clock.run_for(500)
    ann.locator("#queue-bots").click()
    assert ann.evaluate("window.sent") == 1
