"""A club sets its own scoring, enters a slip, and corrects it."""

import pytest
from playwright.sync_api import expect

from tests.browser.nights import open_as, stage
from tests.browser.test_season import follow, tap, unfold


def box(page, name, label):
    return page.get_by_role("group", name=name).get_by_label(label)


@pytest.mark.slow
def test_from_the_worked_example_to_the_standings(server, visitor):
    night = stage(server, ["Olive", "Abe", "Bess"], table=True)
    page = open_as(visitor(), server, night["cookies"][0], night["night"])
    standings = page.get_by_role("link", name="Standings").first.get_attribute("href")
    page.goto(standings.replace("standings/", "settings/"))
    unfold(page, "Points")
    page.get_by_label("For turning up").fill("1")
    page.get_by_label("For each life left").fill("0.5")
    page.get_by_label("For each 31").fill("2")
    expect(page.locator(".example tr", has_text="Bert").locator("b")).to_have_text("11")
    tap(page, "Save")

    page.goto(night["table"])
    tap(page, "Abe", "Bess", "Olive")
    box(page, "Abe", "Lives left").fill("3")
    box(page, "Bess", "31s").fill("1")
    tap(page, "Send the result")
    expect(page.get_by_text("1.5 for 3 lives left")).to_be_visible()

    follow(page, "Correct")
    box(page, "Abe", "Lives left").fill("2")
    page.get_by_label("Reason").fill("Misread the slip")
    page.locator("form .button.primary").first.click()
    expect(page.get_by_text("Abe (2 lives left")).to_be_visible()
    page.locator("form .button.primary").first.click()
    follow(page, "Abe")
    expect(page.get_by_role("row", name="Total")).to_contain_text("14")
