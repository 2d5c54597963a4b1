"""Reports and the log in a person's download, when they leave, and as they grow old."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import DELETED_PREFIX, SiteInvitation, User
from core import jobs
from hosting.models import Report, StaffAction
from hosting.moderation import log

KEPT = timedelta(days=365)


def collect(user: User, **_: Any) -> dict[str, Any]:
    """Never the reports about them, which would show who sent each."""
    actions = StaffAction.objects.filter(user=user).order_by("pk")
    return {
        "reports_sent": list(Report.objects.filter(by=user).values("kind", "at", "note")),
        "staff_actions": list(actions.values("kind", "at", "reason", "until", "undone_at")),
    }


def forget(user: User, **_: Any) -> None:
    """A report that is still open keeps its evidence until staff have seen it."""
    Report.objects.filter(by=user).update(by=None)
    Report.objects.filter(about=user).exclude(closed_at=None).delete()
    _erase_from_chats(user)
    theirs = StaffAction.objects.filter(user=user)
    theirs.update(reason="")
    theirs.exclude(kind=StaffAction.Kind.ANNUL).update(before={}, after={})


def _erase_from_chats(user: User) -> None:
    """Where they were the reporter or a bystander."""
    for report in Report.objects.filter(kind=Report.Kind.MESSAGE):
        chat, number = report.evidence["chat"], report.evidence["number"]
        kept = [line for line in chat if line["user"] != user.pk]
        if kept != chat and any(line["number"] == number for line in kept):
            Report.objects.filter(pk=report.pk).update(evidence=report.evidence | {"chat": kept})


def merge(user: User, guest: User, **_: Any) -> None:
    """Signing in is no way out of a silence."""
    Report.objects.filter(by=guest).update(by=user)
    Report.objects.filter(about=guest).update(about=user)
    theirs = StaffAction.objects.filter(user=guest)
    theirs.filter(kind=StaffAction.Kind.WARN).update(user=user)
    if guest.silenced_until and guest.silenced_until > (user.silenced_until or timezone.now()):
        silence = theirs.filter(kind=StaffAction.Kind.SILENCE, until=guest.silenced_until)
        silence.update(user=user, before=log.plain(user, ["silenced_until"]))
        User.objects.filter(pk=user.pk).update(silenced_until=guest.silenced_until)


@jobs.task()
def clear_old() -> None:
    closed = Report.objects.exclude(closed_at=None)
    closed.filter(closed_at__lt=timezone.now() - KEPT).delete()
    closed.filter(about__username__startswith=DELETED_PREFIX).delete()
    SiteInvitation.objects.filter(ends_at__lt=timezone.now()).delete()
    ended = StaffAction.objects.filter(kind=StaffAction.Kind.INVITE, until__lt=timezone.now())
    ended.update(reason="")  # whom it was for
