import re
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts import suspension
from accounts.deletion import delete_account
from accounts.models import User
from core.jobs.running import run_due
from tests.accounts.test_email import NEW_PASSWORD, ask_for_reset
from tests.factories import PASSWORD, UserFactory

GRAN, EMAIL_PAGE, REMINDER = "gran@example.org", "/accounts/email/", "Confirm or remove it"


@pytest.fixture
def last_mail(smtp):
    def read():
        run_due()
        return smtp.accepted[-1].get_content()

    return read


def link_in(text):
    return re.search(r"http://\S+", text).group()


def signed_up(username, email=GRAN):
    browser = Client()
    form = {"username": username, "password1": PASSWORD, "email": email}
    browser.post("/accounts/signup/", form, follow=True)
    return browser


def test_only_the_inbox_learns_why_there_is_no_reset_link(client, ann, last_mail):
    signed_up("Gran")
    suspension.suspend(ann, "Rudeness")
    pages = set()
    for email, why in (GRAN, "never"), (ann.email, "suspended"), ("x@example.org", "no account"):
        pages.add(ask_for_reset(client, email).text)
        assert why in last_mail()
        assert not re.search("/reset/key/|Gran", last_mail())
    assert len(pages) == 1


def test_an_address_that_awaits_a_change_gets_no_reset_link(client, ann, last_mail):
    client.force_login(ann)
    client.post(EMAIL_PAGE, {"email": GRAN, "action_add": ""})
    ask_for_reset(Client(), GRAN)
    assert "/reset/key/" not in last_mail()


def test_deleting_an_account_drops_mail_to_its_unconfirmed_address(client, smtp):
    gran = get_user(signed_up("Gran"))
    ask_for_reset(client, GRAN)
    delete_account(gran)
    run_due()
    assert smtp.recipients == []


def test_only_the_accounts_own_sign_in_confirms(client, ann, last_mail, sign_in):
    signed_up("Gran")
    link = link_in(last_mail())
    assert client.post(link).url.startswith("/accounts/login/?next=/accounts/confirm-email/")
    client.force_login(ann)
    for page in client.get(link), client.post(link):
        assert "for another account" in page.text
    assert get_user(client) == ann
    assert not EmailAddress.objects.get(email=GRAN).verified
    client.logout()
    sign_in("Gran")
    client.post(link)
    assert EmailAddress.objects.get(email=GRAN).verified
    assert "used already" in client.post(link).text


def test_the_owner_of_a_mistyped_address_signs_up_with_it(client, last_mail):
    typist = signed_up("Grant")
    owner = signed_up("Gran")
    owner.post(link_in(last_mail()))
    typist.get(EMAIL_PAGE)
    assert list(EmailAddress.objects.values_list("user__username", "verified")) == [("Gran", True)]
    assert get_user(typist).email == ""
    ask_for_reset(client, GRAN)
    assert "Hello Gran," in last_mail()


def test_someone_elses_confirmed_address_is_never_used(client, ann, user):
    client.force_login(user)
    client.post(EMAIL_PAGE, {"email": ann.email, "action_add": ""})
    assert get_user(client).email == ""


def test_people_are_reminded_until_they_confirm(client, last_mail):
    client.force_login(UserFactory(email=GRAN))
    assert all(REMINDER in client.get(page).text for page in ("/", "/accounts/"))
    client.post(EMAIL_PAGE, {"email": GRAN, "action_send": ""}, follow=True)
    assert REMINDER in client.get("/").text
    client.post(link_in(last_mail()), follow=True)
    assert REMINDER not in client.get("/").text


def test_nobody_is_told_to_confirm_on_a_site_that_sends_no_mail(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    client.force_login(UserFactory(email=GRAN))
    assert REMINDER not in client.get("/").text


@pytest.mark.parametrize("confirmed", [True, False])
def test_an_only_address_can_be_removed(client, ann, confirmed):
    EmailAddress.objects.update(verified=confirmed)
    client.force_login(ann)
    assert "Remove this address" in client.get(EMAIL_PAGE).text
    for _ in range(2):
        client.post(EMAIL_PAGE, {"email": ann.email, "action_remove": ""}, follow=True)
    assert (get_user(client).email, EmailAddress.objects.count()) == ("", 0)


def test_a_reset_lifts_the_lock_on_the_username(client, ann, sign_in, last_mail):
    for _ in range(10):
        sign_in("ANN", "guess")
    assert "Too many wrong tries" in sign_in("Ann").text
    browser = Client()
    ask_for_reset(browser)
    browser.post(browser.get(link_in(last_mail())).url, NEW_PASSWORD)
    sign_in("Ann", NEW_PASSWORD["password1"])
    assert get_user(client) == ann


def test_an_administrator_may_type_capitals(client, sign_in, last_mail, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    email = "Host@Example.org"
    call_command("createsuperuser", interactive=False, username="host", email=email, verbosity=0)
    sign_in(email)
    assert get_user(client).username == "host"
    client.post(EMAIL_PAGE, {"email": email, "action_send": ""})
    client.post(link_in(last_mail()))
    ask_for_reset(Client(), email)
    assert "/reset/key/" in last_mail()


def test_the_upgrade_lowers_stored_addresses_and_fills_corrected_ones(ann):
    stored = {
        "host": ("Host@x.org", [("Host@x.org", False), ("host@x.org", True)]),
        "plain": ("Plain@x.org", []),
        "rival": ("ANN@example.org", [("ANN@example.org", True)]),
        "corrected": ("", [("new@x.org", False)]),
        "taken": ("", [(ann.email, False)]),
    }
    for name, (email, rows) in stored.items():
        user = UserFactory(username=name)
        User.objects.filter(pk=user.pk).update(email=email)
        for address, verified in rows:
            EmailAddress.objects.create(user=user, email=address, verified=verified)
    for step in import_module("accounts.migrations.0007_addresses").Migration.operations:
        step.code(apps, None)
    columns = "email", "emailaddress__email", "emailaddress__verified"
    assert list(User.objects.order_by("pk").values_list(*columns)) == [
        (ann.email, ann.email, True),
        ("host@x.org", "host@x.org", True),
        ("plain@x.org", None, None),
        (ann.email, ann.email, False),
        ("new@x.org", "new@x.org", False),
        ("", ann.email, False),
    ]
