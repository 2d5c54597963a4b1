"""An e-mail the day before a night."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from core import jobs, limits, mail
from leagues.models import Attendance, Member, Night
from leagues.seasons.services import finals

NOTICE = timedelta(days=1)
DEFAULT_ADDRESS = "http://localhost:8000"
SALT = "leagues.reminders"
QUEUED_AT_ONCE = 50  # so that no move waits for a whole club's
outbox = ThreadPoolExecutor(1, "reminders")  # only for programs written against 1.0


def on_tick(**_: Any) -> None:
    due = _due(timezone.now())
    for night in due.select_related("season__club"):
        members = list(_wanting(night).values_list("pk", flat=True))
        with transaction.atomic():
            if due.filter(pk=night.pk, starts_at=night.starts_at).update(reminded=True):
                starts_at = night.starts_at.isoformat()
                jobs.enqueue(remind_all, night_id=night.pk, starts_at=starts_at, members=members)


@jobs.task(atomic=True)
def remind_all(members: list[int], **night: Any) -> None:
    some, rest = members[:QUEUED_AT_ONCE], members[QUEUED_AT_ONCE:]
    for member in Member.objects.filter(pk__in=some).select_related("user"):
        if _within_limit(member):
            key = f"{night['night_id']}:{member.pk}"
            jobs.enqueue(remind, key=key, owner=member.user_id, member_id=member.pk, **night)
    if rest:
        jobs.enqueue(remind_all, members=rest, **night)


@jobs.task(tries=mail.TRIES)
def remind(night_id: int, starts_at: str, member_id: int) -> None:
    """Written only now, since a retry may come hours later. A moved night is reminded anew."""
    night = _coming(timezone.now()).filter(pk=night_id, starts_at=starts_at).first()
    if night is None:
        return
    member = _wanting(night).filter(pk=member_id).first()
    if member and _address(member):
        mail.send_now(_reminder(night, member))


def claim_due(now: datetime) -> list[EmailMessage]:
    """For a program that sends them itself. The site then sends none for those nights."""
    due, messages = _due(now), []
    for night in due.select_related("season__club"):
        if due.filter(pk=night.pk).update(reminded=True):
            messages += [_reminder(night, each) for each in _wanting(night) if _within_limit(each)]
    return messages


def _coming(now: datetime) -> QuerySet[Night]:
    return Night.objects.filter(
        closes_at__gt=now,
        starts_at__range=(now, now + NOTICE),
        cancelled=False,
        closed=False,
        dated=True,
        season__deleted_at=None,
    )


def _due(now: datetime) -> QuerySet[Night]:
    return _coming(now).filter(reminded=False)


def _wanting(night: Night) -> QuerySet[Member]:
    absent = night.attendance.filter(coming=Attendance.Way.ABSENT).values("member")
    members = night.season.club.members.filter(active=True, reminders=True).exclude(pk__in=absent)
    if night.final:
        members = members.filter(pk__in=[each.pk for each in finals.finalists(night.season)])
    return members.select_related("user")


def _address(member: Member) -> str:
    return member.email or (member.user.email if member.user else "")


def _within_limit(member: Member) -> bool:
    """Counts one reminder to their address. False if they have none."""
    address = _address(member)
    return bool(address) and limits.REMINDERS.allows(address.casefold())


def _reminder(night: Night, member: Member) -> EmailMessage:
    club = night.season.club
    site = settings.SITE_URL or club.address or DEFAULT_ADDRESS
    turn_off = site + reverse("reminders_off", args=[token_for(member)])
    context = {"night": night, "club": club, "member": member, "site": site, "turn_off": turn_off}
    with timezone.override(club.zone):
        body = render_to_string("leagues/seasons/reminder.txt", context)
    subject = " ".join(f"Reminder: {club}, {night}".split())
    headers = mail.unsubscribe_headers(turn_off)
    return EmailMessage(subject, body, to=[_address(member)], headers=headers)


def token_for(member: Member) -> str:
    return signing.Signer(salt=SALT).sign(str(member.pk))


def member_for(token: str) -> Member | None:
    try:
        return Member.objects.filter(pk=int(signing.Signer(salt=SALT).unsign(token))).first()
    except signing.BadSignature:
        return None
