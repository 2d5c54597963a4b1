"""Signing in with an e-mailed code, through a real SMTP server."""

import re
import time
from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import suspension
from accounts.deletion import delete_account
from core import limits
from core.jobs.running import run_due
from tests.accounts.authenticator import code_for
from tests.factories import UserFactory

ASK, CONFIRM = "/accounts/login/code/", "/accounts/login/code/confirm/"
SECOND_STEP = "/accounts/two-factor/authenticate/"
KEY = "A" * 32


def ask(client, email="ann@example.org", **fields):
    return client.post(ASK, {"email": email, **fields}, follow=True)


def enter(client, code, **fields):
    return client.post(CONFIRM, {"code": code, **fields}, follow=True)


def signed_in(client):
    return get_user(client).is_authenticated


@pytest.fixture
def mailed_code(smtp):
    def newest():
        run_due()
        found = re.search(r"^\d[\d-]{7,}", smtp.accepted[-1].get_content(), re.M)
        return found and found.group()

    return newest


def test_a_code_signs_you_in_once_and_leads_where_you_were_going(client, ann, smtp, mailed_code):
    assert f"{ASK}?next=%2Frules%2F" in client.get("/accounts/login/?next=/rules/").text
    assert 'name="next" value="/rules/"' in ask(client, "Ann@Example.org", next="/rules/").text
    code = mailed_code()
    assert smtp.recipients == ["ann@example.org"]
    assert smtp.accepted[0].get_content().startswith("Hello Ann,")
    assert (
        enter(client, f" {code.replace('-', ' ')} ", next="/rules/").wsgi_request.path == "/rules/"
    )
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert "has run out" in enter(client, code).text
    assert not signed_in(client)


def test_a_code_is_for_the_browser_that_asked_and_only_the_newest_works(client, ann, mailed_code):
    ask(client)
    first = mailed_code()
    assert "another browser" in enter(Client(), first).text
    ask(client)
    assert "Check the newest e-mail" in enter(client, first).text
    enter(client, mailed_code())
    assert signed_in(client)


def test_the_pages_are_alike_for_every_address_and_only_a_confirmed_one_gets_a_code(
    ann, mailed_code
):
    EmailAddress.objects.create(user=UserFactory(), email="unconfirmed@example.org")
    away = UserFactory(is_active=False)
    EmailAddress.objects.create(user=away, email="suspended@example.org", verified=True)
    seen, sent_a_code = set(), []
    for name in "ann", "unconfirmed", "suspended", "nobody":
        client, email = Client(), f"{name}@example.org"
        pages = [ask(client, email), *(enter(client, code) for code in ("-", "", "1", "2", "3"))]
        text = "".join(f"{page.status_code}{page.redirect_chain}{page.text}" for page in pages)
        seen.add(re.sub(r"\w{64}", "", text).replace(email, ""))
        sent_a_code += [name] if mailed_code() else []
        assert not signed_in(client)
    assert len(seen) == 1
    assert sent_a_code == ["ann"]


def test_an_address_with_no_code_is_told_why(client, smtp):
    ask(client, "nobody@example.org")
    run_due()
    assert "No account has confirmed it" in smtp.accepted[0].get_content()


def test_two_factor_still_asks_for_the_apps_code(client, ann, mailed_code):
    TOTP.activate(ann, KEY)
    ask(client)
    assert enter(client, mailed_code(), next="/rules/").wsgi_request.path == SECOND_STEP
    client.post(SECOND_STEP, {"code": mailed_code()})
    assert not signed_in(client)
    assert client.post(SECOND_STEP, {"code": code_for(KEY)}).url == "/rules/"
    assert get_user(client) == ann


def test_a_code_does_not_open_the_pages_that_ask_for_the_password_again(client, ann, mailed_code):
    ask(client)
    enter(client, mailed_code())
    assert signed_in(client)
    for page in "/accounts/two-factor/totp/activate/", "/accounts/password/new/":
        assert "Confirm that it’s you" in client.get(page, follow=True).text


def test_a_suspension_stops_a_code_that_was_already_sent(client, ann, mailed_code):
    ask(client)
    suspension.suspend(ann, "Rudeness")
    page = enter(client, mailed_code())
    assert (page.status_code, "Rudeness" in page.text) == (403, True)
    assert not signed_in(client)


@pytest.mark.parametrize(
    "change",
    [
        lambda user: EmailAddress.objects.all().delete(),
        lambda user: (user.set_password("another phrase"), user.save()),
        delete_account,
    ],
    ids=["address removed", "password changed", "account deleted"],
)
def test_a_code_ends_when_the_account_changes(client, ann, mailed_code, change):
    ask(client)
    code = mailed_code()
    change(ann)
    assert "has run out" in enter(client, code).text
    assert not signed_in(client)


@pytest.mark.parametrize(("seconds", "works"), [(570, True), (601, False)])
def test_a_code_lasts_ten_minutes(client, ann, mailed_code, seconds, works):
    ask(client)
    code = mailed_code()
    with patch("time.time", return_value=time.time() + seconds):
        enter(client, code)
    assert signed_in(client) == works


def test_a_code_that_has_run_out_in_the_queue_is_not_sent(client, ann, smtp):
    ask(client)
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(minutes=11)):
        run_due()
    assert smtp.accepted == []


@pytest.mark.parametrize(("wrong", "works"), [(4, True), (5, False)])
def test_a_code_has_five_tries(client, ann, mailed_code, wrong, works):
    ask(client)
    pages = [enter(client, "0") for _ in range(wrong)]
    assert ("too many wrong tries" in pages[-1].text) != works
    enter(client, mailed_code())
    assert signed_in(client) == works


def test_tries_sent_at_once_are_all_counted(client, ann, mailed_code):
    ask(client)
    before = client.session
    before.items()  # read now, to be written back as a slower request would
    for _ in range(5):
        enter(client, "0")
        before.save()
    assert "too many wrong tries" in enter(client, mailed_code()).text


@pytest.mark.parametrize("email", ["ann@example.org", "nobody@example.org"])
def test_one_inbox_gets_five_an_hour(ann, smtp, email):
    assert ["too many codes" in ask(Client(), email).text for _ in range(6)] == [False] * 5 + [True]
    run_due()
    assert len(smtp.accepted) == 5


def test_one_network_is_limited_too(client, monkeypatch):
    monkeypatch.setattr(limits.CODE_REQUESTS, "rate", (1, 60))
    assert "too many tries" not in ask(client, "one@example.org").text
    assert "too many tries" in ask(client, "two@example.org").text


def test_the_password_still_works_while_a_code_is_awaited(client, ann, sign_in):
    ask(client)
    assert client.get("/accounts/login/").status_code == 200
    sign_in("Ann")
    assert get_user(client) == ann


@pytest.mark.parametrize("email", ["", "ann", "a\0@example.org", "a" * 300 + "@example.org"])
def test_a_bad_address_is_pointed_out(client, mailoutbox, email):
    assert ask(client, email).context["form"].errors
    run_due()
    assert mailoutbox == []


@pytest.mark.parametrize("fields", [{"code": "٣é\0"}, {"code": "9" * 999}, {"action": "resend"}])
def test_a_bad_code_is_pointed_out(client, ann, fields):
    ask(client)
    assert "That isn’t the code" in client.post(CONFIRM, fields).text


def test_a_site_with_no_mail_does_not_offer_it(client, ann, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert ASK not in client.get("/accounts/login/").text
    assert "can’t send you a code" in ask(client).text
    run_due()
    assert capsys.readouterr().out == ""


def test_someone_signed_in_who_has_forgotten_their_password_gets_a_link(client, ann, mailed_link):
    client.force_login(ann)
    assert "It goes to ann@example.org" in client.get("/accounts/password/forgotten/").text
    client.post("/accounts/password/reset/", {"email": ann.email})
    new = {"password1": "ace king queen", "password2": "ace king queen"}
    client.post(client.get(mailed_link()).url, new, follow=True)
    assert get_user(client).check_password("ace king queen")


def test_a_guests_games_come_along(client, ann, mailed_code):
    client.post("/games/bots/")
    seat = get_user(client).seats.get()
    ask(client)
    assert get_user(client).guest
    enter(client, mailed_code())
    assert get_user(client) == ann
    assert ann.seats.get() == seat
