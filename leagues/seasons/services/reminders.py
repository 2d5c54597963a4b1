"""An e-mail the day before a night."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from core import limits
from leagues.models import Attendance, Member, Night
from leagues.seasons.services import finals

logger = logging.getLogger(__name__)

NOTICE = timedelta(days=1)
DEFAULT_ADDRESS = "http://localhost:8000"
SALT = "leagues.reminders"
# A thread of its own, so that a slow mail server never holds up the games.
outbox = ThreadPoolExecutor(1, "reminders")


def on_tick(**_: Any) -> None:
    for message in claim_due(timezone.now()):
        outbox.submit(_send, message)


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("Could not send a reminder; check EMAIL_URL. %r", error)


def claim_due(now: datetime) -> list[EmailMessage]:
    """A night's reminders go to one caller only, however many workers ask."""
    due = Night.objects.filter(
        closes_at__gt=now,
        starts_at__range=(now, now + NOTICE),
        reminded=False,
        cancelled=False,
        closed=False,
        dated=True,
    )
    messages = []
    for night in due.select_related("season__club"):
        if due.filter(pk=night.pk).update(reminded=True):
            messages += [_reminder(night, *each) for each in _recipients(night)]
    return messages


def _recipients(night: Night) -> list[tuple[Member, str]]:
    absent = night.attendance.filter(coming=Attendance.Way.ABSENT).values("member")
    members = night.season.club.members.filter(active=True, reminders=True).exclude(pk__in=absent)
    if night.final:
        members = members.filter(pk__in=[each.pk for each in finals.finalists(night.season)])
    addressed = [
        (member, member.email or (member.user.email if member.user else ""))
        for member in members.select_related("user")
    ]
    return [
        (member, address)
        for member, address in addressed
        if address and limits.REMINDERS.allows(address.casefold())
    ]


def _reminder(night: Night, member: Member, address: str) -> EmailMessage:
    club = night.season.club
    site = settings.SITE_URL or club.address or DEFAULT_ADDRESS
    turn_off = site + reverse("reminders_off", args=[token_for(member)])
    context = {"night": night, "club": club, "member": member, "site": site, "turn_off": turn_off}
    with timezone.override(club.zone):
        body = render_to_string("leagues/seasons/reminder.txt", context)
    subject = " ".join(f"Reminder: {club}, {night}".split())
    headers = {
        "List-Unsubscribe": f"<{turn_off}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(subject, body, to=[address], headers=headers)


def token_for(member: Member) -> str:
    return signing.Signer(salt=SALT).sign(str(member.pk))


def member_for(token: str) -> Member | None:
    try:
        return Member.objects.filter(pk=int(signing.Signer(salt=SALT).unsign(token))).first()
    except signing.BadSignature:
        return None
