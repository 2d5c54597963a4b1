"""A notice by e-mail and by push: a job for each, which looks at the last moment."""

from dataclasses import replace
from datetime import timedelta

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import presence
from accounts.inbox import choices, devices, kinds, push
from accounts.inbox.choices import Way
from accounts.inbox.kinds import KINDS, Told
from accounts.models import Notice, Presence, PushDevice
from core import jobs, limits, mail
from core.site import current as current_site

TIME_TO_LOOK = timedelta(minutes=2)  # before e-mailing someone who has a page open
FEW = 10  # a push to no more people than this goes ahead of other jobs
PUSHED_LETTERS = 300  # of each line, so that the whole fits a service's 4 KB


def queue(notices: list[Notice], crowd: int) -> None:
    """They are new, and of one kind."""
    by_user = {notice.user_id: notice for notice in notices}
    addresses = choices.addresses(by_user.keys())
    pushable = list(PushDevice.objects.filter(user__in=by_user).values_list("user", "pk"))
    if not (addresses or pushable):
        return
    chosen, now = choices.of_people(list(by_user)), timezone.now()
    here = Presence.objects.filter(user__in=addresses, seen_at__gt=now - presence.LASTS)
    looking = set(here.values_list("user", flat=True))
    for user_id, notice in by_user.items():
        wanted = {way for way in Way if choices.wants(chosen[user_id], way, KINDS[notice.kind])}
        theirs = [device_id for owner, device_id in pushable if owner == user_id]
        if Way.PUSH in wanted and theirs and limits.PUSHES.allows(user_id):
            task = replace(send_push, urgent=crowd <= FEW)
            for device_id in theirs:
                jobs.enqueue(task, owner=user_id, notice_id=notice.pk, device_id=device_id)
        if Way.MAIL in wanted and user_id in addresses and _may_mail(notice):
            due_at = now + TIME_TO_LOOK if user_id in looking else now
            jobs.enqueue(send_mail, due_at=due_at, owner=user_id, notice_id=notice.pk)


def _may_mail(notice: Notice) -> bool:
    """One person's share is counted first, so that nobody can use up the whole day's."""
    pair = f"{notice.sender_id}:{notice.user_id}"
    if notice.sender_id and not limits.NOTICE_MAILS_FROM_ONE.allows(pair):
        return False
    return limits.NOTICE_MAILS.allows(notice.user_id)


def _still_news(notice_id: int, way: Way) -> tuple[Notice, Told] | None:
    unread = kinds.welcome().filter(pk=notice_id, read_at=None, user__is_active=True)
    notice = unread.select_related("user__profile", "sender").first()
    if notice is None or notice.kind not in KINDS:
        return None
    kind = KINDS[notice.kind]
    too_old = timezone.now() - notice.created_at > (
        kind.lasts if way == Way.PUSH else mail.STALE_AFTER
    )
    if too_old or not choices.wants(choices.of(notice.user_id), way, kind):
        return None
    with timezone.override(notice.user.profile.time_zone or None):
        told = kinds.describe(notice)
    return (notice, told) if told else None


@jobs.task(tries=mail.TRIES)
def send_mail(notice_id: int) -> None:
    if news := _still_news(notice_id, Way.MAIL):
        notice, told = news
        if address := choices.addresses([notice.user_id]).get(notice.user_id):
            mail.send_now(_message(notice, told, address))


def _message(notice: Notice, told: Told, address: str) -> EmailMessage:
    site = choices.site_for(choices.of(notice.user_id))
    token = choices.token_for(notice.user_id, KINDS[notice.kind])
    turn_off = site + reverse("inbox_mail_off", args=[token])
    context = {"user": notice.user, "told": told, "site": site, "turn_off": turn_off}
    body = render_to_string("inbox/mail.txt", context | {"this_site": current_site()})
    subject = " ".join(told.sentence.split()).removesuffix(".")
    return EmailMessage(subject, body, to=[address], headers=mail.unsubscribe_headers(turn_off))


@jobs.task(tries=5)
def send_push(notice_id: int, device_id: int) -> None:
    news = _still_news(notice_id, Way.PUSH)
    device = news and PushDevice.objects.filter(pk=device_id, user=news[0].user).first()
    if not (news and device):
        return
    notice, told = news
    if device.pk not in devices.signed_in(notice.user):
        device.delete()
        return
    message = {
        "title": told.sentence[:PUSHED_LETTERS],
        "body": told.detail[:PUSHED_LETTERS],
        "link": told.link,
        "tag": str(notice.pk),  # so that a second copy would only replace the first
    }
    left = notice.created_at + KINDS[notice.kind].lasts - timezone.now()
    push.send(device, message, max(0, int(left.total_seconds())))
