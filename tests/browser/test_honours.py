"""A secretary makes a pair and fills in the honours board, from a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.nights import open_as, stage
from tests.browser.test_season import follow, tap

pytestmark = pytest.mark.slow


def more(page, name):
    page.locator(".tab-menu summary").click()
    follow(page, name)


def test_teams_and_honours_from_a_phone(visitor, server):
    night = stage(server, ["Olive", "Ann", "Bert", "Edie Park"])
    page = open_as(visitor(), server, night["cookies"][0], night["night"])
    tops = [tab.bounding_box()["y"] for tab in page.locator(".tabs > :visible").all()]
    assert max(tops) == min(tops)

    follow(page, "Manage", "Teams and pairs", "Add a team")
    for name in ("Ann", "Bert"):
        page.get_by_role("checkbox", name=name).check()
    tap(page, "Add the team")
    more(page, "Teams")
    page.get_by_role("link", name="Ann & Bert").click()
    expect(page.get_by_text("Players: Ann, Bert.")).to_be_visible()

    more(page, "Honours")
    follow(page, "Paste a list")
    page.get_by_label("One year to a line").fill("1987 Old Tom\n1988 Edie Park")
    tap(page, "Add to the board")
    expect(page.locator(".honours-board")).to_contain_text("Old Tom")
    follow(page, "Edie Park")
    expect(page.locator(".own-titles")).to_contain_text("1988")
