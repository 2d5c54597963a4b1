"""A secretary runs a season from a phone, by links and buttons alone."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button, play_to_the_end

RESULTS = Path(__file__).parents[1] / "samples" / "leagues" / "results.csv"
TV = {"width": 1280, "height": 720}
CLUB, SEASON = "The Knockers", "Spring"


def follow(page, *links):
    # A notice may arrive first with the same words, and ignores a tap in its first moments.
    on_the_page = page.locator("a:not(#arrivals a)")
    for name in links:
        page.get_by_role("link", name=name).and_(on_the_page).first.click()
        page.wait_for_load_state()


def tap(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_load_state()


def unfold(page, words):
    page.locator("details:not([open]) > summary", has_text=words).click()


def in_days(days):
    return str(timezone.now().date() + timedelta(days=days))


def leaders(page):
    return page.locator(".ranking .player b").all_inner_texts()[:4]


def start_a_club_and_season(page):
    follow(page, "Clubs", "Start a club")
    page.get_by_label("Club name").fill(CLUB)
    tap(page, "Start the club")
    follow(page, "Start a season")
    page.get_by_label("Season name").fill(SEASON)
    unfold(page, "Points")
    page.get_by_label("Count only the best").fill("4")
    unfold(page, "House rules")
    page.get_by_label("Lives each").select_option(index=0)
    tap(page, "Start the season")


def import_results(page):
    follow(page, "Import a spreadsheet")
    page.get_by_label("Choose a file").set_input_files(RESULTS)
    tap(page, "Preview", "Import")


def add_a_night(page):
    follow(page, "Manage", "Add nights")
    page.get_by_label("Date", exact=True).fill(in_days(1))
    page.get_by_label("Repeat", exact=True).select_option(label="Just once")
    page.locator("main form button.primary").click()


def claim_and_say_online(secretary, player, name):
    follow(secretary, CLUB)
    unfold(secretary, re.compile("^More$"))
    follow(secretary, "Members", name)
    player.goto(secretary.get_by_label("Send it to them alone").input_value())
    tap(player, f"I am {name}")
    button(player, "Online").click()
    expect(button(player, "Online")).to_have_attribute("aria-pressed", "true")


def check_in(page, *names):
    for name in names:
        tap(page, f"{name}: room")
        expect(button(page, f"{name}: room")).to_have_attribute("aria-pressed", "true")


def card_of(page, name):
    return page.locator(".table-card", has_text=name)


def enter_the_order(page, *names):
    card_of(page, names[0]).get_by_role("link").click()
    page.wait_for_load_state()
    tap(page, *names, "Send the result")
    follow(page, "Back to the night")


def play_online(*players):
    for page in players:
        follow(page, re.compile("^Play$"), CLUB)
        button(page, "Take a seat").click()
    for page in players:
        expect(page.locator("#hand .card").first).to_be_visible()
    play_to_the_end(*players)


def correct(page, *names):
    page.locator("section", has_text=names[0]).get_by_role("link", name="Correct").click()
    for place, name in enumerate(names, 1):
        page.get_by_label(name, exact=True).fill(str(place))
    page.get_by_label("Reason").fill("The slip was read upside down")
    tap(page, "See who moves")
    expect(page.get_by_role("row", name="Siobhán O'Dell")).to_contain_text("5 to 4")
    tap(page, "Save")


def watch_the_big_screen(page):
    """On a television, the last of the 14 players is in sight without scrolling."""
    follow(page, "Big screen")
    page.set_viewport_size(TV)
    expect(page.locator(".board-standings li").nth(13)).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("link", name="Back to the night")).to_be_in_viewport()
    page.set_viewport_size(PHONE)
    follow(page, "Back to the night")


@pytest.mark.slow
def test_a_season_from_the_spreadsheet_to_the_champion(person):
    secretary, zoe, dave = person("Secretary"), person("Zoe"), person("Dave")
    start_a_club_and_season(secretary)
    import_results(secretary)
    follow(secretary, "Full standings")
    assert leaders(secretary) == ["Zoë Hart", "Dave T", "Dave K", "Siobhán O'Dell"]
    dave_t = secretary.locator(".ranking").get_by_role("link", name="Dave T")
    dave_t.click()
    expect(secretary.locator(".ranking .why")).to_contain_text("Total")
    dave_t.click()
    expect(secretary.locator(".ranking .why")).to_have_count(0)

    # A mixed night: two online, three in the room, and Tom comes late.
    add_a_night(secretary)
    claim_and_say_online(secretary, zoe, "Zoë Hart")
    claim_and_say_online(secretary, dave, "Dave T")
    follow(secretary, CLUB, "Run this night")
    tap(secretary, "Check in everyone who said yes (2)")
    check_in(secretary, "Ana Ruiz", "Bea Stone", "Kit Lowe")
    tap(secretary, "Draw the tables", "Publish")
    unfold(secretary, "Late arrivals and the next game")
    tap(secretary, "Seat Tom Reed")
    expect(card_of(secretary, "Tom Reed")).to_contain_text("Ana Ruiz")
    play_online(zoe, dave)
    enter_the_order(secretary, "Ana Ruiz", "Bea Stone", "Kit Lowe", "Tom Reed")
    first = zoe.locator(".places li").first.inner_text()
    winner = "Zoë Hart" if "You" in first else "Dave T"
    expect(card_of(secretary, winner)).to_contain_text(f"1st {winner} 12 pts")
    watch_the_big_screen(secretary)
    tap(secretary, "Close it now")

    # Ana's win takes Siobhán's seat in the final, until it is corrected.
    follow(secretary, "How the night went")
    correct(secretary, "Tom Reed", "Kit Lowe", "Bea Stone", "Ana Ruiz")
    assert leaders(secretary)[2:] == ["Dave K", "Siobhán O'Dell"]

    follow(secretary, "Manage", "The final")
    secretary.get_by_label("Date", exact=True).fill(in_days(8))
    tap(secretary, "Add the final")
    follow(secretary, "Run this night")
    tap(secretary, "Draw the tables", "Publish")
    enter_the_order(secretary, "Siobhán O'Dell", "Zoë Hart", "Dave K", "Dave T")
    follow(secretary, "Manage", "Name the champion")
    tap(secretary, "Close the season")
    expect(secretary.locator(".champion")).to_contain_text("Champion Siobhán O'Dell")
