"""A notice arriving on an open page, and as a push."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.push import PushService
from tests.server import Server

pytestmark = pytest.mark.slow

# In place of the browser's own, which would subscribe with its maker's service.
PUSH_MANAGER = """
const held = { toJSON: () => JSON.parse(localStorage.subscription), unsubscribe: async () => {} };
PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? held : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.siteKey = applicationServerKey;
  return held;
};
"""
# Chromium can lose a notification that is asked for while it is being shown, so this never polls.
WATCH_SHOWING = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = new Promise((resolve, reject) => {
    setTimeout(reject, 15000, new Error("The worker showed nothing."));
    registration.showNotification = (...args) => show(...args).then(resolve, reject);
  });
}"""
SHOWN = """async () => {
  await self.shown;
  return (await registration.getNotifications()).map(({ title, data }) => [title, data]);
}"""


def befriend(asker, name):
    asker.goto(f"/players/{name}/")
    asker.get_by_role("button", name="Add friend").click()


@pytest.mark.parametrize("address", ["/rules/", "/"])
def test_a_request_arrives_on_an_open_page_and_is_answered_there(person, address):
    ann, bob = person("Ann"), person("Bob")
    ann.goto(address)
    befriend(bob, ann.username)
    bob.goto("/inbox/")
    arrival = ann.locator("#arrivals")
    expect(arrival).to_contain_text(bob.username)
    expect(ann.locator(".inbox-link")).to_contain_text("1 new")
    arrival.get_by_role("button", name="Accept").press("Enter")
    expect(bob.locator("#inbox-entries")).to_contain_text(ann.username)
    expect(ann.locator("[data-unread]")).to_be_hidden()
    assert ann.url.endswith(address)


def test_a_request_that_was_read_leaves_the_home_page_when_it_is_withdrawn(person):
    ann, bob = person("Ann"), person("Bob")
    befriend(bob, ann.username)
    withdraw = bob.get_by_role("button", name="Withdraw friend request")
    expect(withdraw).to_be_visible()
    ann.goto("/inbox/")
    ann.add_init_script("document.addEventListener('socket:frame', () => (window.heard = true))")
    ann.goto("/")
    ann.wait_for_function("() => window.heard")
    expect(ann.locator("#waiting")).to_contain_text(bob.username)
    withdraw.click()
    expect(ann.locator("#waiting")).to_be_hidden()


def test_at_a_table_it_covers_no_card_and_stays_closed(person, visitor, server):
    paths = scenes.stage(server, "Told", (4,), ("turn",))
    ann = scenes.sign_in(visitor(), server, paths["cookie"])
    ann.goto(paths["4 turn"])
    befriend(person("Bob"), "Tolda".ljust(20, "m"))
    arrival = ann.locator("#arrivals")
    expect(arrival).to_be_visible()
    box = arrival.bounding_box()
    tops = ann.locator("main .card:visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().top)"
    )
    assert min(tops) >= box["y"] + box["height"]
    with ann.expect_response("**/inbox/poll/"):
        arrival.get_by_role("button", name="Close this notice").press("Enter")
    ann.goto("/rules/")
    expect(ann.locator("[data-unread]")).to_be_hidden()


def test_push_is_turned_on_sent_and_shown(person, tmp_path):
    with (
        PushService(tmp_path) as service,
        Server(
            tmp_path / "site",
            DJANGO_SETTINGS_MODULE="tests.push_settings",
            TEST_PUSH_SERVICE=service.host,
            SSL_CERT_FILE=str(service.certificate),
        ) as site,
    ):
        ann = person("Ann", base_url=site.url, permissions=["notifications"])
        ann.add_init_script(PUSH_MANAGER)
        subscription = {"endpoint": service.subscription()["endpoint"], "keys": service.keys}
        ann.evaluate("text => { localStorage.subscription = text }", json.dumps(subscription))
        ann.get_by_role("link", name="Inbox").click()
        ann.get_by_role("link", name="E-mail and push").click()
        with ann.context.expect_event("serviceworker") as started:
            ann.get_by_role("button", name="Turn push on").click()
        expect(ann.get_by_role("heading", name="Push is on")).to_be_visible()

        bob = person("Bob", base_url=site.url)
        befriend(bob, ann.username)
        sent = service.next_received()
        assert bob.username in sent.message["title"]
        assert sent.claims(ann.evaluate("localStorage.siteKey"))

        tools = ann.context.new_cdp_session(ann)
        tools.send("ServiceWorker.enable")
        started.value.evaluate(WATCH_SHOWING)
        push = {"origin": site.url, "registrationId": "0", "data": json.dumps(sent.message)}
        tools.send("ServiceWorker.deliverPushMessage", push)
        assert started.value.evaluate(SHOWN) == [[sent.message["title"], sent.message["link"]]]

        ann.get_by_role("button", name="Turn push off").press("Enter")
        expect(ann.get_by_role("button", name="Turn push on")).to_be_visible()
