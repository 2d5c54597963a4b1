import smtplib

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core.mail import EmailMessage
from django.test import Client

from tests.factories import PASSWORD

NEW_PASSWORD = {"password1": "ace king queen", "password2": "ace king queen"}
SIGN_UP = {"username": "Gran", "password1": PASSWORD, "email": "gran@example.org"}


def ask_for_reset(client, email="ann@example.org"):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


@pytest.fixture(params=[ConnectionRefusedError(), TimeoutError(), smtplib.SMTPDataError(550, "")])
def broken_mail(request, monkeypatch):
    def send(self):
        raise request.param

    monkeypatch.setattr(EmailMessage, "send", send)


def test_an_address_is_confirmed_by_its_link_and_play_need_not_wait(client, mailed_link):
    client.post("/accounts/signup/", SIGN_UP)
    assert get_user(client).is_authenticated
    assert "Yes, confirm it" in client.get(mailed_link()).text
    assert not EmailAddress.objects.get().verified
    client.post(mailed_link())
    assert EmailAddress.objects.get().verified


def test_a_new_address_replaces_the_old_only_once_confirmed(client, ann, mailed_link):
    client.force_login(ann)
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert get_user(client).email == "ann@example.org"
    client.post(mailed_link())
    assert get_user(client).email == "new@example.org"
    assert EmailAddress.objects.count() == 1


def test_a_reset_link_signs_you_in_with_a_new_password_once(client, ann, mailed_link):
    ask_for_reset(client)
    client.post(client.get(mailed_link()).url, NEW_PASSWORD)
    assert get_user(client).check_password("ace king queen")
    assert "no longer works" in Client().get(mailed_link()).text


def test_a_reset_does_not_reveal_who_has_an_account(client, ann, mailoutbox):
    assert ask_for_reset(client).text == ask_for_reset(client, "nobody@example.org").text
    assert [mail.subject for mail in mailoutbox] == [
        "Reset your Thirty-One password",
        "No Thirty-One account has this address",
    ]
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Hello Ann,", "Hello,"]


def test_one_inbox_gets_five_reset_links_an_hour(client, ann, mailoutbox):
    assert [ask_for_reset(client).status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(mailoutbox) == 5


def test_sign_up_survives_a_failing_mail_server(client, broken_mail):
    page = client.post("/accounts/signup/", {**SIGN_UP, "next": "/accounts/"}, follow=True).text
    assert get_user(client).is_authenticated
    assert "couldn’t send" in page
    assert "We’ve sent" not in page


def test_a_reset_admits_that_the_mail_server_failed(client, ann, broken_mail):
    page = ask_for_reset(client).text
    assert "couldn’t send" in page
    assert "We’ve sent" not in page


def test_a_site_that_only_prints_mail_says_whom_to_ask(client, ann, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "Ask whoever runs it" in ask_for_reset(client).text
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
