"""A cup from its first draw to its title, with a television watching."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.nights import open_as, stage
from tests.browser.test_season import card_of, check_in, follow, tap

PLAYERS = ["Abe", "Bess", "Cyril", "Dina", "Eddie", "Flo", "Gus", "Hana"]


def play(desk, table):
    """In the order of their names."""
    order = sorted(card_of(desk, table).locator("li span").all_inner_texts())
    follow(desk, table)
    tap(desk, *order, "Send the result")
    follow(desk, "Back to the night")
    return order


@pytest.mark.slow
def test_a_cup_of_eight_is_played_in_one_night(server, visitor):
    night = stage(server, ["Olive", *PLAYERS])
    desk = open_as(visitor(), server, night["cookies"][0], night["night"])
    follow(desk, "Manage")
    follow(desk, "Format")
    expect(desk.get_by_label("Seeds")).to_be_hidden()
    desk.get_by_label("Knock-out cup").check()
    expect(desk.get_by_label("Seeds")).to_be_visible()
    tap(desk, "Save")
    desk.goto(night["night"])
    tv = open_as(visitor(DESKTOP), server, night["cookies"][0], night["night"] + "screen/")
    check_in(desk, *PLAYERS)
    tap(desk, "Draw round 1", "Publish")
    through = [name for table in (1, 2) for name in play(desk, f"Table {table}")[:2]]
    expect(tv.locator(".going-on")).to_have_count(4)

    tap(desk, "Draw the final", "Publish")
    assert play(desk, "Game 2, table 1") == sorted(through)
    expect(tv.get_by_role("heading", name="The cup goes to Abe")).to_be_visible()
    follow(desk, "The bracket")
    expect(desk.locator(".heat .won")).to_contain_text("Abe")
    assert desk.evaluate("document.documentElement.scrollWidth <= innerWidth")
    follow(desk, "Name the champion")
    tap(desk, "Close the season")
    expect(desk.locator(".champion")).to_contain_text("Abe")
