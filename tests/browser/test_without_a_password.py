"""An e-mailed code and a passkey from start to end, with axe reading each page."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts.authenticator import code_for
from tests.browser.test_two_factor import arrive, enter, follow
from tests.factories import PASSWORD
from tests.mail import MailServer
from tests.server import Server

pytestmark = pytest.mark.slow


def plug_in_authenticator(page):
    """Chromium's own virtual one. Returns a switch for whether its owner can unlock it."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
    options |= {"hasUserVerification": True, "isUserVerified": True}
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    return lambda can: devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": can})


def press(page, button):
    page.get_by_role("button", name=button).click()


@pytest.fixture
def owner(person, server):
    """Has added a passkey, at localhost, since an IP address cannot have one."""
    page = person("Keyed", base_url=f"http://localhost:{server.port}")
    page.can_unlock = plug_in_authenticator(page)
    page.goto("/accounts/")
    follow(page, "Add passkeys", "Passkeys")
    follow(page, "Add a passkey", "Confirm that it’s you")
    enter(page, "Your password", PASSWORD)
    arrive(page, "Add a passkey")
    press(page, "Make my passkey")
    arrive(page, "Passkeys")
    return page


def test_a_passkey_from_adding_it_to_removing_it(owner):
    page = owner
    follow(page, "Add a passkey", "Add a passkey")
    press(page, "Make my passkey")
    expect(page.get_by_text("already has a passkey")).to_be_visible()

    page.context.clear_cookies()
    page.goto("/accounts/password/change/")
    arrive(page, "Sign in")
    press(page, "Use a passkey")
    arrive(page, "Change your password")
    follow(page, "Forgotten your password?", "Forgotten your password?")
    follow(page, "Confirm with a passkey", "Confirm that it’s you")
    press(page, "Use my passkey")
    arrive(page, "Choose a new password")
    for field in page.locator("[type=password]").all():
        field.fill("ace king queen")
    press(page, "Save my password")
    expect(page.get_by_text("Your new password is saved.")).to_be_visible()

    follow(page, "Change passkeys", "Passkeys")
    follow(page, "Change Passkey 1", "Your passkey")
    enter(page, "Name", "My phone")
    follow(page, "Change My phone", "Your passkey")
    press(page, "Remove this passkey")
    expect(page.get_by_text("You have no passkeys.")).to_be_visible()
    page.context.clear_cookies()
    page.goto("/accounts/login/")
    press(page, "Use a passkey")
    expect(page.get_by_text("That passkey didn’t work.")).to_be_visible()
    page.can_unlock(False)
    press(page, "Use a passkey")
    expect(page.get_by_text("No passkey was used.")).to_be_visible()


def test_two_factor_holds_after_a_passkey(owner):
    page = owner
    page.goto("/accounts/two-factor/totp/activate/")
    key = page.locator(".key").inner_text()
    enter(page, "Code", code_for(key))
    arrive(page, "Your recovery codes")
    page.context.clear_cookies()
    page.goto("/accounts/passkeys/")
    page.context.set_offline(True)
    press(page, "Use a passkey")
    expect(page.get_by_text("No answer from the site.")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Use a passkey")
    arrive(page, "Enter your code")
    enter(page, "Code", code_for(key, seconds_ahead=30))
    arrive(page, "Passkeys")


def test_a_code_by_e_mail(visitor, tmp_path):
    with MailServer() as smtp, Server(tmp_path, EMAIL_URL=smtp.url) as site:
        page = visitor(base_url=site.url)
        page.goto("/accounts/signup/")
        page.get_by_label("Username").fill("Gran")
        page.get_by_label("E-mail").fill("gran@example.org")
        enter(page, "Password", PASSWORD)
        page.wait_for_url(lambda url: "/accounts/" not in url)
        page.goto(re.search(r"http://\S+", smtp.next_offered().get_content()).group())
        press(page, "Yes, confirm it")
        page.wait_for_url(lambda url: "/confirm-email/" not in url)

        page.context.clear_cookies()
        page.goto("/accounts/two-factor/")
        follow(page, "E-mail me a code", "Sign in with a code")
        enter(page, "E-mail", "gran@example.org")
        arrive(page, "Check your e-mail")
        enter(page, "Code", "1234")
        expect(page.get_by_text("That isn’t the code.")).to_be_visible()
        code = re.search(r"^\d[\d-]+", smtp.next_offered().get_content(), re.M).group()
        enter(page, "Code", code)
        arrive(page, "Two-factor sign-in")
