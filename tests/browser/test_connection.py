"""Bad networks and absent people: nothing stops the game."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, press
from tests.browser.proxy import Proxy

pytestmark = pytest.mark.slow

# One trip to the server's database lays a table for every test. Ann is to play, Ben will win.
LAY_TABLES = """
import json, secrets
from datetime import timedelta
from accounts.models import User
from tests.games.tables import *

def lay(**options):
    mark = secrets.token_hex(3)
    players = [User.objects.create(username=name + mark) for name in ("Ann", "Ben")]
    game = started(LOW, HIGH, players=players, house_rules={"lives": 1, "free_ride": False})
    Game.objects.filter(pk=game.pk).update(**options)
    return {"id": game.id, "cookies": [session_cookie(user) for user in players]}

tables = {"plain": [lay() for _ in range(6)], "clock": [lay(turn_seconds=60)]}
tables["idle"] = [lay(waiting_since=Game().waiting_since - timedelta(minutes=2))]
Seat.objects.filter(game=tables["clock"][0]["id"], number=0).update(timeouts=1)
print(json.dumps(tables))
"""
RUN_THE_CLOCK_DOWN = """
from datetime import timedelta
from games.services.change import changing
with changing("{id}") as table:
    table.game.waiting_since -= timedelta(seconds=60)
"""
NOTE_THE_WARNING = """notice => new MutationObserver(() => {
  if (!notice.hidden) window.warning = notice.textContent;
}).observe(notice, { attributes: true })"""


@pytest.fixture(scope="session")
def laid(server):
    return json.loads(server.shell(LAY_TABLES))


@pytest.fixture
def proxy(server):
    with Proxy(server) as running:
        yield running


@pytest.fixture
def sit(laid, visitor, server, proxy):
    """Ann's and Ben's pages at a fresh table. Ann's goes through the proxy, on a clock we hold."""

    def at_a_table(kind="plain"):
        table, pages = laid[kind].pop(), []
        for site, cookie in zip((proxy, server), table["cookies"], strict=True):
            page = visitor(DESKTOP, base_url=site.url)
            name, value = cookie.split("=")
            page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
            if site is proxy:
                page.clock.install()
            page.goto(f"/games/{table['id']}/")
            page.game_id = table["id"]
            pages.append(page)
        for page in pages:
            expect(
                page.get_by_role("img", name="Not connected", include_hidden=True)
            ).to_have_count(0)
        return pages

    return at_a_table


def draw_and_discard(page):
    press(page, page.locator("#stock"))
    press(page, page.locator("#hand button:enabled").last)


def expect_prompt(page, words):
    expect(page.locator("#prompt")).to_contain_text(words)


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def resign(page):
    page.locator("#resign-ask").click()
    press(page, button(page, "Yes, resign"))


def test_a_page_left_open_through_an_upgrade_reloads_itself(sit):
    ann, _ = sit()
    ann.locator("#stamp").evaluate("stamp => stamp.dataset.release = '0.9.0'")
    with ann.expect_event("load"):
        ann.locator("#stock").click()
    expect(ann.locator("#hand button")).to_have_count(4)


def test_a_socket_that_dies_silently_is_noticed_and_healed_within_ten_seconds(sit, proxy):
    ann, ben = sit()
    draw_and_discard(ann)
    ann.locator("#connection").evaluate(NOTE_THE_WARNING)
    stop_time(ann)
    proxy.go_silent()
    draw_and_discard(ben)
    expect_prompt(ann, "to play")

    ann.clock.run_for(9500)

    expect_prompt(ann, "Your turn")
    expect(ann.locator("#connection")).to_be_hidden()
    assert "Reconnecting" in ann.evaluate("window.warning")


def test_a_tab_back_from_the_background_catches_up_with_no_time_passing(sit, proxy):
    ann, ben = sit()
    draw_and_discard(ann)
    stop_time(ann)
    proxy.go_silent(only_websockets=True)
    draw_and_discard(ben)
    expect_prompt(ann, "to play")

    ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect_prompt(ann, "Your turn")


def test_with_websockets_blocked_a_whole_game_is_played_by_polling(sit, proxy):
    proxy.blocks_websockets = True
    ann, ben = sit()
    draw_and_discard(ann)
    press(ben, ben.locator("#knock"))
    expect_prompt(ann, "Your last turn")
    draw_and_discard(ann)
    expect_prompt(ann, "You finished 2nd")
    expect_prompt(ben, "You win!")
    expect(ann.locator("#connection")).to_be_hidden()
    assert any(link.websocket for link in proxy.links)


def test_an_idle_seat_is_handed_to_the_stand_in(sit):
    ann, ben = sit("idle")
    press(ben, button(ben, "Let the stand-in play for Ann"))
    expect_prompt(ben, "Your turn")
    expect_prompt(ann, "You are away")


def test_a_second_time_out_makes_a_seat_away_until_im_back(sit, server):
    ann, ben = sit("clock")
    expect(ann.locator("#countdown")).to_be_visible()
    server.shell(RUN_THE_CLOCK_DOWN.format(id=ann.game_id))
    expect_prompt(ann, "You are away")
    press(ann, button(ann, "I'm back"))
    expect(ben.locator("#news")).not_to_contain_text("away")
    draw_and_discard(ben)
    expect_prompt(ann, "Your turn")


def test_the_host_pauses_and_resumes(sit):
    ann, ben = sit()
    press(ann, button(ann, "Pause"))
    expect_prompt(ben, "Paused")
    expect(button(ben, "Resume")).to_be_disabled()
    press(ann, button(ann, "Resume"))
    expect_prompt(ann, "Your turn")
    expect_prompt(ben, "to play")


def test_a_resignation_ends_a_game_of_two_and_a_rematch_keeps_the_tally(sit):
    ann, ben = sit()
    resign(ann)
    expect_prompt(ben, "You win!")
    button(ben, "Play again").click()
    expect_prompt(ann, "A rematch is on")
    expect(ann.locator("[data-unread]")).to_contain_text("1")
    expect(ann.locator("#arrivals")).to_be_hidden()  # it would only repeat the prompt
    ann.goto("/rules/")
    expect(ann.locator("#arrivals")).to_contain_text("asks for a rematch")
    ann.goto(f"/games/{ann.game_id}/")
    button(ann, "Play again").click()
    for page in ann, ben:
        expect(page.locator("#tally")).to_contain_text("1 Ben")
        assert page.game_id not in page.url
