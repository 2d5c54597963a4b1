"""An organiser makes the site match the room, from a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.nights import open_as, stage
from tests.browser.test_season import check_in, follow, tap

pytestmark = pytest.mark.slow

NAMES = ["Olive", "Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Zoe"]


def seats(page, game, number):
    return page.get_by_role("region", name=f"Game {game}, table {number}")


def names_at(page, game, number):
    return seats(page, game, number).locator("label").all_inner_texts()


def test_a_leaver_a_wrong_table_and_a_swap(visitor, server):
    night = stage(server, NAMES)
    page = open_as(visitor(), server, night["cookies"][0], night["night"])
    check_in(page, *NAMES[:8])
    page.get_by_label("Games to draw").select_option("2")
    tap(page, "Draw the tables", "Publish")
    follow(page, "Change the seating")
    first, second = names_at(page, 1, 1), names_at(page, 1, 2)

    leaver = names_at(page, 2, 1)[0]
    seats(page, 2, 1).get_by_label(leaver).check()
    expect(page.get_by_role("button", name="Move here")).to_have_count(1)
    tap(page, "They have left")
    expect(page.get_by_label("Game 1")).not_to_be_checked()
    tap(page, "Make the change")
    assert (names_at(page, 1, 1), len(names_at(page, 2, 1))) == (first, 3)
    tap(page, "Undo")

    follow(page, "Game 1, table 1")
    page.get_by_text("Someone else played").click()
    page.get_by_label(f"In the seat of {first[0]}").select_option(label=second[0])
    page.get_by_label(f"In the seat of {first[3]}").select_option(label="Nobody")
    tap(page, second[0], *first[1:3])
    tap(page, "Send the result")
    expect(page.get_by_text(f"{first[0]} takes the seat of {second[0]}")).to_be_visible()
    follow(page, "Back to the night", "Game 1, table 2")
    tap(page, first[0], *second[1:], "Send the result")

    follow(page, "Back to the night", "Change the seating")
    for name, number in (second[0], 1), (first[0], 2):
        seats(page, 1, number).get_by_label(name).check()
    tap(page, "Swap these two")
    tap(page, "Make the change")
    follow(page, "Back to the night")
    card = page.locator(".table-card", has_text="Game 1, table 1")
    expect(card).to_contain_text(f"1st {first[0]}")
