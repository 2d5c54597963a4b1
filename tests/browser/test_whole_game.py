import re

from playwright.sync_api import expect

from games.engine import record
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, open_table, play_to_the_end, press, start
from tests.factories import PASSWORD


def test_two_browsers_play_a_game_to_its_end(person):
    rosa, walter = person("Rosa"), person("Walter", DESKTOP)
    open_table(rosa, walter)
    start(rosa, walter)
    reloads = []
    rosa.on("load", reloads.append)

    play_to_the_end(rosa, walter)

    downloaded = rosa.request.get(f"{rosa.url}record.json").json()
    assert record.complete(downloaded) == downloaded
    winner = downloaded["seats"][downloaded["places"].index(1)]
    for page in (rosa, walter):
        headline = "You win" if page.username == winner else f"{winner} wins"
        expect(page.get_by_role("heading", name=headline)).to_be_visible()
    assert reloads == []


def test_an_invitation_survives_signing_up(person, visitor):
    host = person("Host")
    address = open_table(host)
    guest = visitor()
    guest.goto(address)
    guest.get_by_role("main").get_by_role("link", name="Sign in").click()
    guest.get_by_role("main").get_by_role("link", name="Create an account").click()
    guest.get_by_label("Username").fill("Grandad")
    guest.get_by_label("Password").fill(PASSWORD)
    button(guest, "Create my account").click()
    button(guest, "Take a seat").click()
    expect(host.locator("#room")).to_contain_text("Grandad")


def test_a_reload_between_draw_and_discard_keeps_the_four_cards(person):
    page = person("Mina")
    button(page, "Play against bots").click()
    waiting = page.locator("#stock:enabled, #ready:enabled")
    while waiting.get_attribute("id") == "ready":  # a bot made 31 before her turn
        press(page, waiting)
    press(page, button(page, "Draw from the stock"))
    discards = button(page, re.compile("^Discard the"))
    names = [card.get_attribute("aria-label") for card in discards.all()]

    page.reload()

    assert len(names) == 4
    assert [card.get_attribute("aria-label") for card in discards.all()] == names
