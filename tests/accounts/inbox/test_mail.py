import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from accounts import inbox, presence
from accounts.deletion import delete_account
from accounts.inbox import choices
from accounts.models import Block, User
from core.jobs.running import run_due
from tests.factories import UserFactory


@pytest.fixture(autouse=True)
def address(user):
    return EmailAddress.objects.create(user=user, email="ann@example.org", verified=True)


def test_a_notice_is_mailed_once_by_a_job(user, news, smtp, settings):
    settings.SITE_URL = "https://cards.example.org"
    inbox.tell(news, [user.pk], "Zoë\n& <co>")
    inbox.tell(news, [user.pk], "Zoë\n& <co>")
    assert smtp.accepted == []
    run_due()
    run_due()
    (message,) = smtp.accepted
    assert (message["To"], message["Subject"]) == ("ann@example.org", "News of Zoë & <co>")
    assert "https://cards.example.org/rules/" in message.get_content()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_only_a_confirmed_address_is_mailed_with_links_to_where_it_was_confirmed(
    client, user, news, address, mailoutbox
):
    EmailAddress.objects.update(verified=False)
    inbox.tell(news, [user.pk], "before")
    run_due()
    key = EmailConfirmationHMAC(address).key
    client.post(f"/accounts/confirm-email/{key}/", headers={"host": "kitchen.test:8000"})
    inbox.tell(news, [user.pk], "after")
    run_due()
    assert [each.subject for each in mailoutbox] == ["News of after"]
    assert "http://kitchen.test:8000/rules/" in mailoutbox[0].body


@pytest.mark.parametrize(
    "meanwhile", ["nothing", "stale", "read", "withdrawn", "blocked", "off", "suspended", "deleted"]
)
def test_someone_who_is_here_is_mailed_later_if_it_is_still_news(
    client, user, news, stale, later, mailoutbox, meanwhile
):
    sender = UserFactory()
    presence.renew([user.pk])
    inbox.tell(news, [user.pk], "one", sender=sender.pk)
    run_due()
    assert mailoutbox == []
    {
        "nothing": lambda: None,
        "stale": lambda: stale.add("one"),
        "read": lambda: client.get("/inbox/"),
        "withdrawn": lambda: inbox.withdraw(news, "one"),
        "blocked": lambda: Block.objects.create(user=user, blocked=sender),
        "off": lambda: choices.choose(user.pk, {"mail-news": False}),
        "suspended": lambda: User.objects.filter(pk=user.pk).update(is_active=False),
        "deleted": lambda: delete_account(user),
    }[meanwhile]()
    later(minutes=3)
    assert len(mailoutbox) == (meanwhile == "nothing")


@pytest.mark.parametrize(("hours", "sent"), [(1, 1), (25, 0)])
def test_a_failed_mail_is_tried_again_for_a_day(user, news, smtp, later, hours, sent):
    smtp.replies = ["451 Try later"]
    inbox.tell(news, [user.pk], "one")
    run_due()
    later(hours=hours)
    assert len(smtp.accepted) == sent


def test_one_person_cannot_fill_a_mailbox_or_keep_others_out(user, news, mailoutbox):
    pest, friend = UserFactory.create_batch(2)
    for number in range(35):
        inbox.tell(news, [user.pk], str(number), sender=pest.pk)
    inbox.tell(news, [user.pk], "a friend", sender=friend.pk)
    run_due()
    assert (len(mailoutbox), mailoutbox[-1].subject) == (6, "News of a friend")


def test_each_kind_and_way_is_chosen_apart(client, user, news):
    ticked = {
        name: "on"
        for name, box in client.get("/inbox/choices/").context["form"].fields.items()
        if box.initial
    }
    del ticked["shown"], ticked["mail-news"]
    client.post("/inbox/choices/", ticked)
    assert choices.of(user.pk).chosen == {"mail-news": False}


def test_the_link_in_a_mail_stops_that_kind_without_signing_in(user, news, mailoutbox):
    inbox.tell(news, [user.pk], "one")
    run_due()
    link, visitor = (
        re.search(r"/inbox/e-mail/\S+", mailoutbox[0].body)[0],
        Client(enforce_csrf_checks=True),
    )
    assert "e-mails are on" in visitor.get(link).text
    assert visitor.post(link[:-4] + "/").status_code == 404
    assert "e-mails are off" in visitor.post(link).text
    inbox.tell(news, [user.pk], "two")
    run_due()
    visitor.post(link, {"on": ""})
    inbox.tell(news, [user.pk], "three")
    run_due()
    assert [each.subject for each in mailoutbox] == ["News of one", "News of three"]
