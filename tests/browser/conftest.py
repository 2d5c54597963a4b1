"""People in real browsers, at the real server."""

import asyncio
import itertools
import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.factories import PASSWORD

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_CHROMIUM = (
    "The browser tests need Chromium. Install it (on Debian: apt install chromium), "
    "or set THIRTYONE_CHROMIUM to the path of Chromium or Chrome."
)
PATIENCE_MS = 15_000

numbers = itertools.count(1)


def find_chromium():
    chosen = os.environ.get("THIRTYONE_CHROMIUM")
    for name in [chosen] if chosen else CHROMIUMS:
        if path := shutil.which(name):
            return path
    return pytest.fail(NO_CHROMIUM) if os.environ.get("CI") else pytest.skip(NO_CHROMIUM)


@contextmanager
def running(loop):
    """Playwright leaves its loop marked as running, which stops async tests and the ORM."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def _chromium():
    path = find_chromium()
    with running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
        browser = playwright.chromium.launch(executable_path=path)
    expect.set_options(timeout=PATIENCE_MS)
    yield browser, loop
    with running(loop):
        browser.close()
        playwright.stop()


@pytest.fixture(scope="session")
def browser(_chromium):
    return _chromium[0]


@pytest.fixture(autouse=True)
def _playwright_loop(_chromium):
    with running(_chromium[1]):
        yield


@pytest.fixture
def visitor(browser, server):
    """Makes pages that are not signed in, each in a browser context of its own.

    Paths are relative to the shared server, or to `base_url`. An error in a script or a breach
    of the Content-Security-Policy, in any tab, fails the test.
    """
    contexts, problems = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def arrive(size=PHONE, **options):
        context = browser.new_context(**{"viewport": size, "base_url": server.url, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_violation)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def person(visitor):
    """Makes signed-up pages, open at the lobby. `page.username` is `name` and a number."""

    def sign_up(name, size=PHONE, **options):
        page = visitor(size, **options)
        page.username = f"{name}{next(numbers)}"
        page.goto("/accounts/signup/")
        page.get_by_label("Username").fill(page.username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create my account").click()
        page.wait_for_url(lambda url: "/accounts/" not in url)
        return page

    return sign_up
