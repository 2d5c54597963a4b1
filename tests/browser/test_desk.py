"""A new host makes the site theirs, invites someone, and deals with a report."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button
from tests.browser.test_axe import violations
from tests.factories import PASSWORD
from tests.server import Server

pytestmark = pytest.mark.slow
FILL = """import json
from accounts.models import User
from tests.hosting.desk.routes import fill
print(json.dumps(fill(User.objects.get(username="ann"))))"""


def test_from_the_first_start_to_a_suspension(visitor, tmp_path):
    with Server(tmp_path) as server:
        assert server.prints("/host/claim/")
        host, gran = visitor(base_url=server.url), visitor(base_url=server.url)
        link = re.search(r"\S+/host/claim/\S+", server.output)[0]
        assert violations(host, [link]) == []
        host.get_by_label("Your username").fill("ann")
        host.get_by_label("Your password").fill(PASSWORD)
        host.get_by_label("The site’s name").fill("The Lantern")
        host.get_by_label("Only people with an invitation").check()
        button(host, "Open my site").click()
        expect(host.get_by_text("Jobs: working")).to_be_visible()

        host.get_by_role("link", name="Invite someone").click()
        host.get_by_label("Who it is for").fill("Gran")
        button(host, "Make the link").click()
        gran.goto(host.get_by_label("Gran", exact=True).input_value())
        expect(gran).to_have_title(re.compile("The Lantern"))
        gran.get_by_label("Username").fill("gran")
        gran.get_by_label("Password").fill(PASSWORD)
        button(gran, "Create my account").click()
        gran.wait_for_url(f"{server.url}/")

        pages = json.loads(server.shell(FILL))
        shown = [pages[name] for name in pages.keys() - {"host_health", "host_mail", "host_undo"}]
        assert violations(host, shown) + violations(gran, ["/report/player/ann/"]) == []

        host.goto("/host/people/?q=gran")
        host.get_by_role("link", name="gran").click()
        host.locator("summary", has_text="Suspend").click()
        host.locator("#suspend-reason").fill("Marked cards")
        button(host, "Suspend").click()
        expect(host.get_by_text("Suspended gran until")).to_be_visible()
        gran.goto("/accounts/login/")
        gran.get_by_label("Username").fill("gran")
        gran.get_by_label("Password").fill(PASSWORD)
        button(gran, "Sign in").click()
        expect(gran.get_by_text("Marked cards")).to_be_visible()

        server.stop()
        printed = len(server.output)
        server.start().stop()
        assert "/host/claim/" not in server.output[printed:]
