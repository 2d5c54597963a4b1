"""A night of two games, whose first slips are handed in after the second has been played."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.nights import open_as, stage
from tests.browser.test_season import card_of, check_in, follow, tap, unfold

PLAYERS = ["Abe", "Bess", "Cyril", "Dina", "Eddie", "Flo", "Gus", "Hana"]
POINTS = {4: (12, 8, 4, 0), 3: (12, 6, 0)}  # by the size of the table


def seats(page, game):
    cards = [card_of(page, f"Game {game}, table {table}") for table in (1, 2)]
    return [card.locator("li span").all_inner_texts() for card in cards]


def enter_slip(page, game, table, order, instead=None):
    follow(page, f"Game {game}, table {table}")
    for drawn, played in (instead or {}).items():
        unfold(page, "Someone else played")
        page.get_by_label(f"In the seat of {drawn}").select_option(label=played)
    tap(page, *order, "Send the result")
    follow(page, "Back to the night")


@pytest.mark.slow
def test_two_games_with_late_slips_a_leaver_and_two_at_the_wrong_tables(server, visitor):
    night = stage(server, ["Olive", *PLAYERS], games=2)
    desk = open_as(visitor(), server, night["cookies"][0], night["night"])
    phone = open_as(visitor(), server, night["cookies"][1], night["night"])
    tv = open_as(visitor(DESKTOP), server, night["cookies"][0], night["night"] + "screen/")
    check_in(desk, *PLAYERS)
    tap(desk, "Draw the tables", "Publish")
    expect(phone.locator(".table-card")).to_have_count(4)
    drawn, second = seats(desk, 1), seats(desk, 2)

    # Game 1 is played on paper, two of them at each other's tables. Then one goes home.
    (stray, *one), (other, *two) = drawn
    first, leaver = [[*one, other], [stray, *two]], one[0]
    follow(desk, "Change the seating")
    desk.locator("[data-game='2']").get_by_label(leaver).check()
    tap(desk, "They have left")
    expect(desk.get_by_role("checkbox", name="Game 1")).not_to_be_checked()
    tap(desk, "Make the change")
    follow(desk, "Back to the night")
    second = [[name for name in table if name != leaver] for table in second]
    assert (seats(desk, 1), seats(desk, 2)) == (drawn, second)

    for table, order in enumerate(second, 1):
        enter_slip(desk, 2, table, order)
    expect(card_of(tv, "Game 2, table 2")).to_contain_text(f"1st {second[1][0]}")
    expect(card_of(tv, "Game 1, table 1")).to_contain_text(leaver)

    enter_slip(desk, 1, 1, first[0], instead={stray: other})
    enter_slip(desk, 1, 2, first[1])
    expect(card_of(phone, "Game 1, table 2")).to_contain_text(f"1st {stray}")
    assert seats(phone, 1) == first

    totals = dict.fromkeys(PLAYERS, 0)
    for order in *first, *second:
        for name, points in zip(order, POINTS[len(order)], strict=True):
            totals[name] += points
    tap(desk, "Close it now")
    follow(phone, "How the night went")
    for name, points in totals.items():
        row = tv.locator(".board-standings li", has_text=name)
        expect(row.locator("strong")).to_have_text(str(points))
