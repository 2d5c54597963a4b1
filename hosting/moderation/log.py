"""Every staff action is one row, which holds what is needed to undo it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import hooks, suspension
from accounts.models import User
from core import site
from core.refusal import NOT_SAVED, Refusal
from hosting.models import Report, StaffAction

Kind = StaffAction.Kind
FOR_ADMINISTRATORS = (Kind.SETTINGS, Kind.APPOINT, Kind.STAND_DOWN)


def check_may(by: User, kind: str, user: User | None = None) -> None:
    if kind in FOR_ADMINISTRATORS and not by.is_superuser:
        raise Refusal("Only an administrator can do that.", "not_administrator")
    if user is None:
        return
    if user.deleted:
        raise Refusal("That account has been deleted.", "account_deleted")
    if user == by:
        raise Refusal("Another member of staff must do that to your own account.", "own_account")
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise Refusal(
            "Only an administrator can do that to a member of staff.", "not_administrator"
        )


def check_may_settle(by: User, report: Report | None) -> None:
    """For an action that is on a report or a club, and not on the person whom it is about."""
    about = report and report.about
    if about and about.is_staff and not by.is_superuser:
        raise Refusal("Only an administrator can settle a report about staff.", "not_administrator")


@contextmanager
def in_turn() -> Iterator[None]:
    """One staff action at a time, whole or not at all."""
    try:
        with transaction.atomic():
            site.locked()
            yield
    except (hooks.NotSaved, IntegrityError):  # such as a username that was taken that instant
        raise Refusal(NOT_SAVED, "not_saved") from None


def write(by: User, kind: Kind, report: Report | None = None, **fields: Any) -> StaffAction:
    """Acting on a report closes it."""
    if report:
        Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now())
    return StaffAction.objects.create(by=by, kind=kind, report=report, **fields)


def note_standing(user: User, by: User, **_: Any) -> None:
    now = User.objects.get(pk=user.pk)
    before, after = (plain(each, suspension.LIFTED) for each in (user, now))
    kind = Kind.LIFT if now.is_active else Kind.SUSPEND
    write(by, kind, user=user, reason=now.suspended_for, before=before, after=after)


def days_on(days: int) -> datetime:
    return (timezone.now() + timedelta(days=days)).replace(second=0, microsecond=0)


def plain(row: object, names: Iterable[str]) -> dict[str, Any]:
    """These fields of a row, as JSON holds them."""
    values = {name: getattr(row, name) for name in names}
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in values.items()
    }
