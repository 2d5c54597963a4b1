from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.test_room import open_room


def test_a_slow_line_says_it_once_and_a_mute_outlasts_the_game(person):
    host, guest = person("Host", DESKTOP), person("Guest", DESKTOP)
    guest.goto(open_room(host))
    host.get_by_role("button", name=f"Deal in {guest.username}").press("Enter")
    expect(guest.get_by_text("You have a seat.")).to_be_visible()
    host.get_by_role("button", name="Start the game").press("Enter")

    held = []
    guest.route("**/say/", lambda route: held.append(route))
    guest.get_by_role("textbox", name="Message").fill("Your go")
    for _ in range(2):
        with guest.expect_request("**/say/"):
            guest.keyboard.press("Enter")
    guest.evaluate("0")  # so that the second has been caught too
    assert len(held) == 2
    for route in held:
        route.continue_()
    guest.unroute("**/say/")
    expect(guest.get_by_role("textbox", name="Message")).to_be_empty()
    guest.get_by_role("button", name="👍").click()
    expect(host.locator("#chat span")).to_have_text(["Your go", "👍"])

    host.get_by_text("Mute someone").click()
    host.get_by_label(f"Mute {guest.username}").check()
    guest.locator("#resign-ask").click()
    guest.get_by_role("button", name="Yes, resign").press("Enter")
    for page in guest, host:
        with page.expect_navigation():
            page.get_by_role("button", name="Rematch").press("Enter")
    expect(host.get_by_label(f"Mute {guest.username}")).to_be_checked()
