from playwright.sync_api import expect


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
