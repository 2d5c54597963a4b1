import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

COUNT_NOTES = """() => {
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""


def open_room(host):
    host.goto("/games/new/")
    host.get_by_label("By link only").check()
    host.get_by_role("button", name="Open the table").click()
    return host.get_by_label("Send them this link").input_value()


def test_the_link_is_on_a_phones_first_screen_and_goes_to_the_share_sheet(person):
    host = person("Host")
    host.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    address = open_room(host)
    share = host.get_by_role("button", name="Share")
    expect(share).to_be_in_viewport(ratio=1)
    share.click()
    assert host.evaluate("window.shared") == address


def test_someone_removed_is_told_at_once(person):
    host, guest = person("Host"), person("Guest")
    guest.goto(open_room(host))
    guest.get_by_role("button", name="Take a seat").click()
    expect(guest.get_by_text("You have a seat.")).to_be_visible()
    host.get_by_role("button", name=f"Remove {guest.username}").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    expect(guest.get_by_role("button", name="Take a seat")).to_have_count(0)
    host.get_by_role("button", name="Let back in").press("Enter")
    expect(guest.get_by_role("button", name="Take a seat")).to_be_visible()


def test_a_new_table_is_one_screen_on_a_phone(person):
    host = person("Host")
    host.goto("/games/new/")
    expect(host.get_by_role("button", name="Open the table")).to_be_in_viewport(ratio=1)
    expect(host.get_by_label("Turn clock")).to_be_hidden()


def test_an_arrival_is_announced_and_can_talk_and_be_muted(person):
    host, guest = person("Host"), person("Guest")
    address = open_room(host)
    host.get_by_role("textbox", name="Message").fill("Half typed")
    host.get_by_text("Mute, block or report").click()
    host.evaluate(COUNT_NOTES)
    guest.goto(address)
    expect(host).to_have_title(re.compile(f"^{guest.username} has arrived"))
    host.wait_for_function("() => notes > 0")
    expect(guest.get_by_role("textbox", name="Message")).to_be_hidden()

    guest.get_by_role("button", name="Take a seat").click()
    expect(host).to_have_title(re.compile(f"^{guest.username} has sat down"))
    expect(guest).to_have_title(re.compile("^Waiting room"))
    guest.get_by_role("button", name="👍").click()
    expect(host.locator("#chat p")).to_be_visible()
    expect(host.get_by_role("textbox", name="Message")).to_have_value("Half typed")

    host.get_by_label(f"Mute {guest.username}").check()
    expect(host.locator("#chat p")).to_be_hidden()
    host.get_by_role("button", name="Start the game").press("Enter")
    expect(host.locator("#hand")).to_be_visible()
    expect(host.locator("#chat p")).to_have_attribute("hidden", "")


def test_a_line_shows_on_a_phone_however_far_the_page_has_scrolled(person):
    host, guest = person("Host", {"width": 320, "height": 400}), person("Guest")
    guest.goto(open_room(host))
    guest.get_by_role("button", name="Take a seat").click()
    host.evaluate("() => { window.setTimeout = () => {}; }")  # so that the bubble stays
    guest.get_by_role("button", name="👍").click()
    expect(host.locator(".bubble")).to_have_text(f"{guest.username}: 👍")
    expect(host.locator(".bubble")).to_be_in_viewport(ratio=1)
