import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_two_people_find_each_other_and_sit_down_together(person):
    ann, bob = person("Ann"), person("Bob")
    bob.goto("/rules/")
    ann.get_by_role("link", name="Players", exact=True).click()
    ann.get_by_label("Find a player").fill(bob.username)
    ann.locator("#found").get_by_role("button", name=f"Add friend: {bob.username}").click()
    bob.get_by_role("button", name="Accept").press("Enter")  # a notice ignores a hasty tap
    expect(bob.get_by_text(f"You and {ann.username} are now friends.")).to_be_visible()
    expect(bob.get_by_role("heading", name="How to play 31")).to_be_visible()

    ann.goto("/games/new/")
    ann.get_by_role("button", name="Open the table").click()
    ann.get_by_role("button", name="Close this notice").press("Enter")
    invite = ann.get_by_role("button", name=f"Invite {bob.username}")
    invite.click()
    bob.get_by_role("button", name="Not now").press("Enter")
    invite.click()  # offered again, with no reload
    bob.get_by_role("button", name="Sit down").press("Enter")
    expect(bob.get_by_text("You have a seat.")).to_be_visible()
    expect(bob.get_by_label("Invite by name")).to_be_hidden()
    expect(ann.get_by_role("button", name="Start the game")).to_be_enabled()

    ann.goto(f"/players/{bob.username}/")
    ann.get_by_text("Unfriend or block").click()
    ann.get_by_role("button", name=f"Block {bob.username}").click()
    expect(bob.get_by_role("heading", name="This table is closed")).to_be_visible()
