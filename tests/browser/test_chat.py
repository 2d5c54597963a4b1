import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, two_at_a_table
from tests.browser.test_layout import FAULTS
from tests.browser.test_room import open_room

pytestmark = pytest.mark.slow

# Holds the next two requests until they are let go.
SLOW_LINE = """() => {
  const real = window.fetch;
  window.held = [];
  window.fetch = (...request) => new Promise((answer) => {
    if (held.push(() => answer(real(...request))) === 2) window.fetch = real;
  });
}"""


def test_a_slow_line_says_it_once_and_a_mute_outlasts_the_game(person):
    host, guest = person("Host", DESKTOP), person("Guest", DESKTOP)
    guest.goto(open_room(host))
    host.get_by_role("button", name=f"Deal in {guest.username}").press("Enter")
    expect(guest.get_by_text("You have a seat.")).to_be_visible()
    host.get_by_role("button", name="Start the game").press("Enter")

    box = guest.get_by_role("textbox", name="Message")
    box.fill("Your go")
    guest.evaluate(SLOW_LINE)
    for _ in range(2):
        box.press("Enter")
    assert guest.evaluate("held.splice(0).map((send) => send()).length") == 2
    expect(box).to_be_empty()
    guest.get_by_role("button", name="👍").click()
    expect(host.locator("#chat span")).to_have_text(["Your go", "👍"])

    host.get_by_text("Mute, block or report").click()
    host.get_by_label(f"Mute {guest.username}").check()
    guest.locator("#resign-ask").click()
    guest.get_by_role("button", name="Yes, resign").press("Enter")
    for page in guest, host:
        with page.expect_navigation():
            page.get_by_role("button", name="Play again").press("Enter")
    expect(host.get_by_label(f"Mute {guest.username}")).to_be_checked()


def test_on_a_phone_talk_covers_neither_the_cards_nor_what_is_typed(person):
    rosa, walter = two_at_a_table(person)
    button(rosa, "Chat").click()
    button(rosa, "🎉").click()
    face = walter.locator("[style*='--reaction'] .seat .avatar")
    assert face.evaluate("face => getComputedStyle(face, '::before').content") == '"🎉"'

    box = rosa.get_by_role("textbox", name="Message")
    box.fill("Nice one")
    rosa.route("**/say/", lambda route: route.abort())
    box.press("Enter")
    note = rosa.locator(".unsent")
    expect(note).to_have_text("That was not sent. Try again.")
    expect(box).to_have_value("Nice one")
    typed = box.bounding_box()
    assert note.bounding_box()["y"] >= typed["y"] + typed["height"]
    assert rosa.evaluate(FAULTS) == []

    rosa.unroute("**/say/")
    box.press("Enter")
    said = walter.locator(".table-header #said")
    expect(said).to_have_text(f"{rosa.username}: Nice one")
    expect(walter.locator("#open-talk.unread")).to_be_visible()
    expect(note).to_have_count(0)
