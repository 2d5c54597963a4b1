"""The table by keyboard and by ear."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, draw_and_throw, revision, two_at_a_table

pytestmark = pytest.mark.slow

KEYS = {"ready": "r", "card-1": "1", "stand": "s", "knock": "kk", "stock": "d"}
NEXT = "ids => ids.find((id) => document.querySelector(`#${id}:enabled`))"
LIVE_REGIONS = "[aria-live], [role=status], [role=alert], [role=log]"


def spoken(page):
    return page.locator("#voice p").all_text_contents()


def test_a_whole_game_by_keyboard_never_loses_the_focus(person):
    pages = two_at_a_table(person)
    pages[0].locator("#stock").focus()
    pages[1].locator("#prompt").focus()

    for page in pages * 500:
        if page.locator(".places").count():
            break
        if move := page.evaluate(NEXT, list(KEYS)):
            before = revision(page)
            page.keyboard.type(KEYS[move])
            page.wait_for_selector(f"#stamp:not([data-revision='{before}'])", state="attached")
            assert page.evaluate("document.activeElement !== document.body")

    for page in pages:
        expect(page.locator("#voice p", has_text=" wins.")).to_have_count(1)


def test_each_event_is_spoken_once_even_after_a_reconnection(person):
    player, other = two_at_a_table(person)
    speakers = other.locator(LIVE_REGIONS).evaluate_all("all => all.map((each) => each.id)")
    assert sorted(speakers) == ["arrivals-said", "voice"]  # the inbox's, and the table's

    draw_and_throw(player)

    expect(other.locator("#voice")).to_contain_text("Your turn.")
    thrown = other.locator("#pile .card").get_attribute("aria-label")
    expect(player.locator("#voice p", has_text=f"You drew the {thrown}.")).to_have_count(1)
    said = spoken(other)
    assert f"{player.username} drew and threw the {thrown}." in said
    assert len(said) == len(set(said))

    with other.expect_websocket() as again:
        other.evaluate("""() => {
          const wire = document.getElementById("wire");
          wire["htmx-internal-data"].webSocket.socket.close();
        }""")
    again.value.wait_for_event("framereceived")
    expect(other.locator("#voice")).to_contain_text("Connected again.")
    other.keyboard.press("w")
    expect(other.locator("#voice")).to_contain_text("On the pile")
    assert spoken(other)[len(said) : -1] == ["Reconnecting…", "Connected again."]


def test_shortcuts_can_be_turned_off(person):
    player, _ = two_at_a_table(person)
    button(player, "More").click()
    player.get_by_text("Settings", exact=True).click()
    player.get_by_label("Use keyboard shortcuts").uncheck()
    player.keyboard.press("Escape")
    expect(button(player, "More")).to_be_focused()

    player.keyboard.press("d")

    assert player.locator("#stock:enabled:not(.sent)").count() == 1
