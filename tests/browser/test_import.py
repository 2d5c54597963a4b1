"""A secretary points at her sheet on a phone, and next week's is one tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_axe import violations
from tests.browser.test_season import follow, leaders, tap

THIS_WEEK = "Who,Known as,Week 1\nAnn Lee,Annie,1\nBob Roy,Bobby,2\n"
NEXT_WEEK = "Who,Known as,Week 1,Week 2\nAnn Lee,Annie,1,2\nBob Roy,Bobby,2,3\nCy Fox,Cy,,1\n"


def paste(page, cells):
    follow(page, "Manage", "Import a spreadsheet")
    page.get_by_label("Or paste the cells").fill(cells)
    tap(page, "Preview")


@pytest.mark.slow
def test_pointing_at_a_sheet(person):
    page = person("Secretary")
    follow(page, "Clubs", "Start a club")
    page.get_by_label("Club name").fill("The Pointers")
    tap(page, "Start the club")
    follow(page, "Start a season")
    page.get_by_label("Season name").fill("Spring")
    tap(page, "Start the season")

    paste(page, THIS_WEEK)
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    tap(page, "Places")
    expect(page.locator("#added")).to_contain_text("Ann Lee, Bob Roy")
    page.get_by_label("Column B").focus()
    page.get_by_label("Column B").select_option("player")
    expect(page.locator("#added")).to_contain_text("Annie, Bobby")
    expect(page.get_by_label("Column A")).to_have_value("ignore")
    expect(page.get_by_label("Column B")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tap(page, "Import")

    paste(page, NEXT_WEEK)
    expect(page.locator("#remembered")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_be_in_viewport()
    assert violations(page, [page.url]) == []
    tap(page, "Import")
    follow(page, "Full standings")
    assert leaders(page) == ["Annie", "Cy", "Bobby"]
