"""The lobby keeps itself fresh, on good networks and bad."""

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy

pytestmark = pytest.mark.slow

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def open_table(person):
    """In a tab of its own, since a table leaves the list when nobody is there."""
    host = person.context.new_page()
    host.goto("/games/new/")
    host.get_by_role("radio", name="Public").check()
    host.locator("main form button.primary").click()
    host.wait_for_url(lambda url: "/new/" not in url)
    return host.url.split("/")[-2]


@pytest.fixture
def proxy(server):
    with Proxy(server) as running:
        yield running


@pytest.fixture
def reader(person, proxy):
    """A lobby behind the proxy, on a clock we hold, that counts its polls."""
    page = person("Reader", base_url=proxy.url)
    page.clock.install()
    page.polls = []
    page.on("request", lambda asked: asked.resource_type == "fetch" and page.polls.append(asked))
    with page.expect_websocket() as opening:
        page.reload()
    opening.value.wait_for_event("framereceived")
    return page


def test_tables_appear_with_no_poll_and_the_reader_keeps_their_place(reader, person):
    host = person("Host")
    first = reader.locator(f"#join-{open_table(host)}")
    first.focus()
    reader.clock.run_for(21_000)
    expect(reader.locator(f"#join-{open_table(host)}")).to_be_visible()
    expect(first).to_be_focused()
    assert reader.polls == []
    reader.keyboard.press("Enter")
    reader.wait_for_url("**/games/*/")


def test_a_socket_lost_in_silence_is_replaced(reader, person, proxy):
    host = person("Host")
    for notice in (lambda: reader.evaluate(WAKE), lambda: reader.clock.fast_forward(61_000)):
        proxy.go_silent(only_websockets=True)
        missed = open_table(host)
        notice()
        expect(reader.locator(f"#join-{missed}")).to_be_visible()
        expect(reader.locator(f"#join-{open_table(host)}")).to_be_visible()


def test_with_no_socket_the_page_polls(reader, person, proxy):
    proxy.blocks_websockets = True
    reader.reload()
    game_id = open_table(person("Host"))
    reader.clock.fast_forward(21_000)
    expect(reader.locator(f"#join-{game_id}")).to_be_visible()


def test_signing_out_in_another_tab_ends_the_lobby(reader):
    other = reader.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main").get_by_role("button", name="Sign out").click()
    expect(reader.get_by_text("Play 31, also called Scat")).to_be_visible()
