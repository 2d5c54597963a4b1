"""From the end of a game to next Sunday, on phones."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import scenes

pytestmark = pytest.mark.slow
PLAYED = """
from tests.factories import UserFactory
from tests.games.tables import session_cookie
from tests.leagues.groups.family import won_by
keeper = UserFactory(username="Keeper")
game = won_by(keeper, UserFactory(username="Kept"), house_rules={})
print(game.get_absolute_url(), session_cookie(keeper))
"""


def test_a_group_is_kept_and_a_visitor_wins_at_its_table(visitor, server):
    game, cookie = server.shell(PLAYED).split()[-2:]
    keeper = scenes.sign_in(visitor(), server, cookie)
    keeper.goto(game)
    keeper.get_by_role("link", name="Keep this group").click()
    keeper.get_by_label("Name the group").fill("Sundays")
    keeper.get_by_role("button", name="Keep the group").click()
    expect(keeper.get_by_role("heading", name="You lead with 1 win from 1")).to_be_visible()
    link = urlsplit(keeper.get_by_label("It always leads to your table").input_value()).path
    keeper.get_by_role("button", name="Open the table").click()

    guest = visitor()
    guest.goto(link)
    guest.get_by_label("What shall we call you?").fill("Jürgen")
    guest.get_by_role("button", name="Sit down").click()
    expect(keeper.locator("#room")).to_contain_text("Jürgen (guest)")
    keeper.get_by_role("button", name="Start the game").click()
    for control in "#more", "#resign-ask", "#resign":
        keeper.click(control)

    expect(guest.get_by_role("heading", name="You win")).to_be_visible()
    guest.get_by_role("link", name="Scoreboard").click()
    expect(guest.get_by_role("row", name="Jürgen (guest) 1 1")).to_be_visible()
