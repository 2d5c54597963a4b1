"""Reversing a staff action, unless what it changed has changed again since."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import SiteInvitation, User
from core import site
from core.refusal import Refusal
from games.history import annulling
from hosting.models import Report, StaffAction
from hosting.moderation import actions, log, notices
from hosting.moderation.log import Kind
from leagues.clubs.services import clubs

ONE_ROW = (Kind.SILENCE, Kind.RENAME, Kind.SUSPEND, Kind.LIFT, Kind.APPOINT, Kind.STAND_DOWN)


def check_may_undo(by: User, action: StaffAction) -> None:
    if action.undone_at:
        raise Refusal("That has been undone already.", "undone_already")
    # A cheat who has left keeps no say in it, but their opponents' ratings are still at stake.
    gone = action.kind == Kind.ANNUL and action.user and action.user.deleted
    log.check_may(by, action.kind, None if gone else action.user)
    if action.kind in (Kind.HIDE_CLUB, Kind.DISMISS):
        log.check_may_settle(by, action.report)
    if action.until and action.until <= timezone.now():
        raise Refusal("Its time has run out.", "run_out")
    if action.kind == Kind.DISMISS and action.report is None:
        raise Refusal("That report is no longer kept.", "report_gone")
    if action.kind in (*ONE_ROW, Kind.HIDE_CLUB, Kind.SETTINGS):
        row = site.stored() if action.kind == Kind.SETTINGS else action.club or action.user
        if row is None or log.plain(row, action.after) != action.after or _superseded(action):
            raise Refusal("What it changed has been changed again since.", "changed_since")


def _superseded(action: StaffAction) -> bool:
    later = StaffAction.objects.filter(pk__gt=action.pk, undone_at=None)
    same = later.filter(user=action.user, club=action.club).values_list("after", flat=True)
    return any(after.keys() & action.after.keys() for after in same)


def undo(by: User, action_id: int) -> None:
    with log.in_turn():
        action = StaffAction.objects.get(pk=action_id)
        action.user = action.user and actions.locked(action.user)
        check_may_undo(by, action)
        action.undone_at, action.undone_by = timezone.now(), by
        action.save(update_fields=["undone_at", "undone_by"])
        _reverse(action)
        notices.withdraw(action)
        if action.report and not action.report.actions.filter(undone_at=None).exists():
            Report.objects.filter(pk=action.report.pk).update(closed_at=None)


def _reverse(action: StaffAction) -> None:
    if action.kind in ONE_ROW and action.user:
        actions.apply(action.user, {name: _read(name, was) for name, was in action.before.items()})
    elif action.kind == Kind.ANNUL:
        annulling.set_annulled(set(action.after["games"]) - actions.annulled_games(), False)
    elif action.kind == Kind.HIDE_CLUB and action.club:
        clubs.change_settings(action.club, **action.before)
    elif action.kind == Kind.SETTINGS:
        site.change(**action.before)
    elif action.kind == Kind.INVITE:
        SiteInvitation.objects.filter(pk=action.after["id"]).update(withdrawn=True)


def _read(name: str, value: Any) -> Any:
    return datetime.fromisoformat(value) if value and name.endswith("_until") else value
