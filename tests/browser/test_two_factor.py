"""Two-factor sign-in from start to end, by links alone, with axe reading each page."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.accounts.authenticator import code_for
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.test_axe import SERIOUS, WCAG_22_AA
from tests.factories import PASSWORD


def arrive(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    page.wait_for_load_state()
    page.evaluate(AXE_SCRIPT)
    for scheme, size in (("dark", DESKTOP), ("light", PHONE)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(size)
        assert page.evaluate(SERIOUS, WCAG_22_AA) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def follow(page, link, heading):
    page.get_by_role("link", name=link).click()
    arrive(page, heading)


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_setting_it_up_signing_in_and_switching_it_off(person):
    page = person("Careful")
    page.goto("/accounts/")
    follow(page, "Set up two-factor", "Two-factor sign-in")
    follow(page, "Set it up", "Confirm that it’s you")
    enter(page, "Your password", PASSWORD)
    arrive(page, "Set up two-factor sign-in")
    key = page.locator(".key").inner_text()
    enter(page, "Code", code_for(key))
    arrive(page, "Your recovery codes")
    spare = page.locator(".codes li").first.inner_text()
    follow(page, "Get new codes", "Get new recovery codes?")

    page.context.clear_cookies()
    page.goto("/accounts/two-factor/")
    page.get_by_label("Username or e-mail").fill(page.username)
    enter(page, "Password", PASSWORD)
    arrive(page, "Enter your code")
    enter(page, "Code", code_for(key, seconds_ahead=30))
    arrive(page, "Two-factor sign-in")
    page.get_by_role("link", name="Switch off").click()
    follow(page, "Use a code instead", "Confirm that it’s you")
    enter(page, "Code", spare)
    arrive(page, "Switch off two-factor sign-in?")
    page.get_by_role("button", name="Switch it off").click()
    expect(page.get_by_text("Two-factor sign-in is off.")).to_be_visible()
