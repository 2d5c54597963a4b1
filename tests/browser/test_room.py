import pytest
from playwright.sync_api import expect


def open_room(host, access="By link only"):
    host.goto("/games/new/")
    host.get_by_label(access).check()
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


@pytest.mark.parametrize(("access", "ways_back"), [("By link only", 1), ("Public Listed", 0)])
def test_someone_removed_is_told_at_once(person, access, ways_back):
    host, guest = person("Host"), person("Guest")
    guest.goto(open_room(host, access))
    guest.get_by_role("button", name="Take a seat").click()
    expect(guest.get_by_text("You have a seat.")).to_be_visible()
    host.get_by_role("button", name=f"Remove {guest.username}").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    expect(guest.get_by_role("button", name="Take a seat")).to_have_count(ways_back)
