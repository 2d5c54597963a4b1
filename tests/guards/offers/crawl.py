"""Follows every link and presses every button that one person is offered, and notes what fails."""

import re
import traceback
from collections import deque
from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve

from core.refusal import Refusal, why_not
from tests.guards.offers.pages import Page

# The page cannot know which names will be ticked, so then these refusals are fair.
ABOUT_A_CHOICE = {"left_alone", "already_seated", "no_account", "table_started", "tick_two"}
# Their forms need a code from a phone or an e-mail.
NEEDS_MORE = {"mfa_activate_totp", "mfa_reauthenticate", "account_confirm_login_code"}
# Reached by a button alone.
NEXT_STEPS = {"import_preview", "mfa_deactivate_totp", "mfa_generate_recovery_codes"}
ERROR = re.compile(
    r'class="(?:error(?:s|list|note)|message error)[^>]*>(.*?)</(?:p|ul)>', re.DOTALL
)


def route_of(address):
    try:
        return resolve(urlsplit(address).path).view_name
    except Resolver404:
        return ""


def kind_of(address):
    """Addresses of one kind differ only in a position, a date or a row of the admin."""
    parts, route = urlsplit(address), route_of(address)
    query = [
        (name, value if name in ("seat", "format", "way") else "")
        for name, value in parse_qsl(parts.query, keep_blank_values=True)
    ]
    if route in ("puzzle", "puzzle_answer"):
        return route, *query
    if route in ("replay_at", "try_again", "mistake"):
        return route, re.sub(r"/\d+(?=/)", "", parts.path), *query
    return route if route.startswith("admin:") else parts.path, *query


@contextmanager
def refusals():
    made, make = [], Refusal.__init__

    def noting(self, *arguments, **keywords):
        make(self, *arguments, **keywords)
        # A page that asks beforehand, and explains instead of offering, has refused nobody.
        if all(frame.f_code is not why_not.__code__ for frame, _ in traceback.walk_stack(None)):
            made.append(self)

    with patch.object(Refusal, "__init__", noting):
        yield made


class Crawl:
    """`goes_into` says, of a route's name, whether to try its page's own offers too."""

    def __init__(self, user, goes_into):
        self.goes_into = goes_into
        self.client = Client(raise_request_exception=False)
        if user:
            self.client.force_login(user)
        self.faults, self.routes = [], set()
        self._tried = set()

    def run(self, shared_links, frames=()):
        """A link that was passed on may turn this person away. One that a page offers may not."""
        queue = deque((address, None) for address in ["/", *shared_links])
        queue += [(link, frame.address) for frame in frames for link in frame.links]
        while queue:
            address, offered_on = queue.popleft()
            if not self._is_new(kind_of(address), bool(offered_on)):
                continue
            page = self._ask("get", address, None, offered_on and f"{offered_on} → {address}")
            if page and self.goes_into(route_of(page.address)):
                queue += [(link, page.address) for link in page.links]
                self._press_all(page)
        return self

    def _is_new(self, *what):
        new = what not in self._tried
        self._tried.add(what)
        return new

    def _press_all(self, page):
        for button in page.buttons():
            sent = [button.data.get(name) for name in ("command", "switch", "move_to", "entry")]
            if not self._is_new(kind_of(button.address), button.label, str(sent)):
                continue
            with self._undone():
                offer = f"{page.address} → [{button.label}]"
                after = self._ask(button.method, button.address, button.data, offer, page.address)
                if after and (
                    after.address.startswith(button.address)
                    or route_of(after.address) in NEXT_STEPS
                ):
                    self._press_next_step(page, after)

    def _press_next_step(self, before, after):
        """Such as Save, on a preview. The old page's own buttons are pressed on the old page."""
        old = {button.label for button in before.buttons()}
        after.controls = [each for each in after.controls if each.text.strip() not in old - {""}]
        if not route_of(after.address).startswith("admin:"):
            self._press_all(after)

    @contextmanager
    def _undone(self):
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.client.cookies = cookies

    def _ask(self, method, address, data, offer, came_from="/"):
        cache.clear()  # nobody taps this fast
        if method == "get" and data is not None:
            address = urlsplit(address).path
        with refusals() as made:
            send = getattr(self.client, method)
            response = send(address, data, follow=True, headers={"Referer": came_from})
        route = route_of(address)
        self.routes.add(route)
        query = response.request["QUERY_STRING"]
        landed = response.request["PATH_INFO"] + (query and f"?{query}")
        text = "" if response.streaming else response.content.decode(errors="replace")
        if data and "chairs" in data and made and made[0].code in ABOUT_A_CHOICE:
            return None
        fault = self._fault(response.status_code, route, text, made)
        if fault and (offer or response.status_code >= 500):
            self.faults.append(f"{offer or address}: {fault}")
        return Page(landed, text) if "html" in response.get("Content-Type", "") else None

    def _fault(self, status, route, text, made):
        if made:
            return f"refused ({made[0].code}) {made[0]}"
        if status >= 400:
            return f"status {status}"
        if (error := ERROR.search(text)) and route not in NEEDS_MORE:
            return "says " + re.sub("<.*?>", "", error[1]).strip()
        return None
