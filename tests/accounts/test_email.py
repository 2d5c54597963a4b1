import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.deletion import delete_account
from config import environment
from core import mail
from core.jobs.running import run_due
from core.models import Job
from tests.factories import PASSWORD
from tests.server import free_port

NEW_PASSWORD = {"password1": "ace king queen", "password2": "ace king queen"}
SIGN_UP = {"username": "Gran", "password1": PASSWORD, "email": "gran@example.org"}


def ask_for_reset(client, email="ann@example.org"):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def stored():
    return str(list(Job.objects.values()))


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
    run_due()
    assert [mail.subject for mail in mailoutbox] == [
        "Reset your Thirty-One password",
        "No Thirty-One account has this address",
    ]
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Hello Ann,", "Hello,"]


def test_one_inbox_gets_five_reset_links_an_hour(client, ann, mailoutbox):
    assert [ask_for_reset(client).status_code for _ in range(6)] == [200] * 5 + [429]
    run_due()
    assert len(mailoutbox) == 5


def test_a_page_does_not_wait_for_the_mail_server(client, smtp):
    page = client.post("/accounts/signup/", {**SIGN_UP, "next": "/accounts/"}, follow=True).text
    assert "We’re sending a link to gran@example.org" in page
    assert smtp.recipients == []
    run_due()
    assert smtp.recipients == ["gran@example.org"]


def test_a_busy_mail_server_is_tried_again(client, ann, smtp, time_machine):
    smtp.replies = ["421 Busy"]
    ask_for_reset(client)
    run_due()
    assert (smtp.accepted, Job.objects.get().reason) == ([], "SMTPDataError 421")
    time_machine.move_to(timezone.now() + timedelta(seconds=31))
    run_due()
    [message] = smtp.accepted
    link = re.search(r"http://\S+", message.get_content()).group()
    assert "New password" in client.get(link, follow=True).text
    assert not Job.objects.exists()


@pytest.mark.parametrize(("reply", "for_good"), [("450 Later", False), ("550 Nobody", True)])
def test_only_a_permanent_refusal_of_an_address_is_final(client, ann, smtp, reply, for_good):
    smtp.unknown[ann.email] = reply
    ask_for_reset(client)
    run_due()
    job = Job.objects.get()
    assert (job.due_at is None, job.reason) == (for_good, f"SMTPRecipientsRefused {reply[:3]}")
    assert mail.failing() != for_good  # one mistyped address says nothing of the rest


def test_a_refused_message_leaves_its_link_nowhere(client, ann, smtp, caplog):
    ask_for_reset(client)
    link = re.search(r"/reset/key/[\w-]+", stored()).group()
    smtp.replies = [f"554 We do not like {link}"]
    run_due()
    assert Job.objects.get(due_at=None).reason == "SMTPDataError 554"
    assert "SMTPDataError 554" in caplog.text
    assert link not in stored() + caplog.text


@pytest.mark.parametrize("without", [["PLAIN"], ["LOGIN"]])
@pytest.mark.parametrize("password", ["hunter2", "hünter2", "wröng hünter2"])
def test_any_smtp_password_is_sent_and_never_logged(
    client, ann, smtp, settings, caplog, without, password
):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ann", password
    smtp.require_sign_in("ann", password.removeprefix("wröng "), without=without)
    ask_for_reset(client)
    run_due()
    wrong = password.startswith("wröng")
    assert smtp.recipients == ([] if wrong else [ann.email])
    assert ("SMTPAuthenticationError 535" in caplog.text) == wrong
    assert Job.objects.filter(due_at__isnull=False).exists() == wrong
    ours = [each.getMessage() for each in caplog.records if each.name != "mail.log"]
    assert "nter2" not in stored() + str(ours)


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("Cards: Tuesday <a@example.org>", "Cards: Tuesday"),
        ('"Cards: Tuesday" <a@example.org>', "Cards: Tuesday"),
        ("Cards, Zoë’s <a@example.org>", "Cards, Zoë’s"),
        ('The "31" Club <a@example.org>', 'The "31" Club'),
        ("a@example.org", "Thirty-One"),  # the site's name
    ],
)
def test_a_sender_that_passes_start_up_can_send(
    client, ann, smtp, settings, monkeypatch, sender, name
):
    monkeypatch.setenv("EMAIL_FROM", sender)
    settings.DEFAULT_FROM_EMAIL = environment.sender()
    ask_for_reset(client)
    run_due()
    [sent_by] = smtp.accepted[0]["From"].addresses
    assert (sent_by.display_name, sent_by.addr_spec) == (name, "a@example.org")


def test_mail_is_tried_for_half_a_day_and_then_forgotten(client, ann, smtp, settings, time_machine):
    settings.EMAIL_PORT = free_port()
    ask_for_reset(client)
    run_due()
    while due_at := Job.objects.get().due_at:
        time_machine.move_to(due_at)
        run_due()
    job = Job.objects.get()
    assert (job.failed_at - job.created_at) // timedelta(hours=1) == 13
    assert (job.reason.split()[0], job.arguments) == ("ConnectionRefusedError", {})


def test_mail_from_days_ago_is_not_sent(client, ann, smtp, time_machine):
    ask_for_reset(client)
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    run_due()
    assert (smtp.accepted, Job.objects.get().reason) == ([], "Stale")


def test_pages_admit_that_mail_is_failing_until_it_goes_again(client, ann, smtp, time_machine):
    smtp.replies = ["421 Busy"]
    ask_for_reset(client)
    run_due()
    sign_up = Client().post("/accounts/signup/", {**SIGN_UP, "next": "/accounts/"}, follow=True)
    for page in sign_up, ask_for_reset(client), ask_for_reset(client, "nobody@example.org"):
        assert "not got through lately" in page.text
        assert "We’re sending" not in page.text
    time_machine.move_to(timezone.now() + timedelta(seconds=31))
    run_due()
    assert "We’re sending" in ask_for_reset(client).text


def test_deleting_an_account_drops_its_waiting_mail_only(client, ann, smtp):
    ask_for_reset(client)
    Client().post("/accounts/signup/", SIGN_UP)
    client.force_login(ann)
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert Job.objects.count() == 3
    delete_account(ann)
    run_due()
    assert smtp.recipients == ["gran@example.org"]


def test_a_site_that_only_prints_mail_says_whom_to_ask(client, ann, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "ask whoever runs it" in ask_for_reset(client).text
    run_due()
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
