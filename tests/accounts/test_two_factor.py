import json
import re
from types import SimpleNamespace

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.deletion import delete_account
from core.jobs.running import run_due
from tests.accounts.authenticator import code_for
from tests.accounts.test_your_data import body_of
from tests.factories import PASSWORD, UserFactory

PAGES = "/accounts/two-factor/"
ACTIVATE, CODE = f"{PAGES}totp/activate/", f"{PAGES}authenticate/"
CONFIRM = "/accounts/reauthenticate/"
NEW_PASSWORD = {"password1": "ace king queen", "password2": "ace king queen"}


def key_on(page):
    return re.search(r'class="key">([^<]+)', page.text)[1]


def switch_on(user):
    browser = Client()
    browser.force_login(user)
    browser.post(CONFIRM, {"password": PASSWORD})
    key = key_on(browser.get(ACTIVATE))
    page = browser.post(ACTIVATE, {"code": code_for(key)}, follow=True)
    return SimpleNamespace(browser=browser, key=key, spare=re.findall(r"<li>(\d+)<", page.text))


@pytest.fixture
def phone(ann):
    return switch_on(ann)


def test_the_key_survives_a_reload_and_a_wrong_code_switches_nothing_on(client, ann, sign_in):
    sign_in("Ann")
    client.post(CONFIRM, {"password": PASSWORD})
    key = key_on(client.get(ACTIVATE))
    assert key_on(client.get(ACTIVATE)) == key
    assert key_on(client.post(ACTIVATE, {"code": "wrong"})) == key
    assert not Authenticator.objects.exists()


def test_signing_in_takes_the_password_and_then_a_code(client, ann, phone, sign_in):
    assert sign_in("Ann").url == CODE
    assert get_user(client).is_anonymous
    client.post(CODE, {"code": code_for(phone.key)})
    assert get_user(client) == ann


def test_a_code_and_a_recovery_code_each_work_once(client, ann, phone, sign_in):
    assert len(phone.spare) == 10
    for code in code_for(phone.key), phone.spare[0]:
        for expected in ann.pk, None:
            client.logout()
            sign_in("Ann")
            client.post(CODE, {"code": code})
            assert get_user(client).pk == expected


@pytest.mark.parametrize("code", [None, "", "١٢٣٤٥٦", "é", "\0", "9" * 5000])
def test_what_is_no_code_gets_the_form_again(client, phone, sign_in, code):
    sign_in("Ann")
    page = client.post(CODE, {} if code is None else {"code": code}, follow=True)
    assert "Enter your code" in page.text
    assert get_user(client).is_anonymous


def test_guessing_stops_after_ten_even_if_the_password_is_given_again(client, phone, sign_in):
    for _ in range(10):
        sign_in("Ann")
        assert "That code is wrong" in client.post(CODE, {"code": "wrong"}).text
    assert "Too many wrong tries" in client.post(CODE, {"code": code_for(phone.key)}).text


def test_a_reset_by_mail_still_asks_for_a_code(client, ann, phone, mailed_link):
    client.post("/accounts/password/reset/", {"email": ann.email})
    assert client.post(client.get(mailed_link()).url, NEW_PASSWORD).url == CODE
    assert get_user(client).is_anonymous


def test_a_reset_link_from_staff_still_asks_for_a_code(client, ann, phone, staff_action):
    link = staff_action("issue_reset_link", ann).context["link"]
    assert client.post(client.get(link).url, NEW_PASSWORD).url == CODE
    assert get_user(client).is_anonymous


def test_the_admin_asks_for_a_code_too(client):
    boss = UserFactory(is_staff=True)
    switch_on(boss)
    form = {"username": boss.username, "login": boss.username, "password": PASSWORD}
    assert client.post(client.post("/admin/login/", form).url, form).url == CODE
    assert client.get("/admin/").status_code == 302


def test_a_suspension_between_password_and_code_holds(client, ann, phone, sign_in, staff_action):
    sign_in("Ann")
    staff_action("suspend", ann, reason="Rudeness")
    assert "Rudeness" in client.post(CODE, {"code": code_for(phone.key)}).text


def test_an_old_session_must_prove_itself_to_see_codes_or_switch_off(client, ann, phone):
    client.force_login(ann)
    assert "reauthenticate" in client.get(f"{PAGES}recovery-codes/").url
    assert "reauthenticate" in client.post(f"{PAGES}totp/deactivate/").url
    client.post(CONFIRM, {"password": PASSWORD})
    client.post(f"{PAGES}totp/deactivate/")
    assert not Authenticator.objects.exists()


def test_staff_switch_it_off_but_never_see_the_key(
    client, ann, phone, sign_in, staff, staff_action
):
    assert staff.get("/admin/mfa/authenticator/").status_code == 404
    assert "password alone" in staff_action("switch_off_two_factor", ann).text
    sign_in("Ann")
    assert get_user(client) == ann


def test_for_staff_it_takes_a_superuser_or_the_command(staff_action):
    boss = UserFactory(username="Boss", is_superuser=True)
    switch_on(boss)
    assert "Only a superuser" in staff_action("switch_off_two_factor", boss).text
    call_command("two_factor_off", "boss")
    assert not Authenticator.objects.exists()
    for name, refusal in ("boss", "does not use"), ("nobody", "Nobody has"):
        with pytest.raises(CommandError, match=refusal):
            call_command("two_factor_off", name)


def test_the_download_says_it_is_on_and_holds_no_secret(phone):
    body = body_of(phone.browser.post("/accounts/download/"))
    assert {each["type"] for each in json.loads(body)["two_factor"]} == {"totp", "recovery_codes"}
    seed = Authenticator.objects.get(type="recovery_codes").data["seed"]
    assert not [each for each in (phone.key.replace(" ", ""), seed, *phone.spare) if each in body]


def test_deleting_the_account_erases_the_key(ann, phone):
    delete_account(ann)
    assert not Authenticator.objects.exists()


def test_an_e_mailed_code_is_neither_offered_nor_sent(client, ann, phone, smtp):
    client.force_login(ann)
    assert client.get(CONFIRM).text.count(" instead</a>") == 1
    assert client.get(f"{PAGES}reauthenticate/").text.count(" instead</a>") == 1
    assert client.post(f"{CONFIRM}code/", {"email": ann.email}).url == CONFIRM
    run_due()
    assert smtp.accepted == []


def test_switching_it_on_signs_out_other_devices(client, ann, django_capture_on_commit_callbacks):
    client.force_login(ann)
    with django_capture_on_commit_callbacks(execute=True):
        phone = switch_on(ann)
    assert get_user(client).is_anonymous
    assert get_user(phone.browser) == ann


def test_nobodys_reset_lifts_the_limit_on_codes(client, ann, phone, sign_in, staff_action):
    sign_in("Ann")
    for _ in range(10):
        client.post(CODE, {"code": "wrong"})
    for user in UserFactory(username=f"mfa-auth-user-{ann.pk}"), ann:
        browser, link = Client(), staff_action("issue_reset_link", user).context["link"]
        browser.post(browser.get(link).url, NEW_PASSWORD)
    assert "Too many wrong tries" in browser.post(CODE, {"code": code_for(phone.key)}).text
