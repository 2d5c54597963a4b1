"""What staff can do to a person, a club or a report."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts import hooks, suspension
from accounts.models import User
from core.refusal import Refusal
from games.history import annulling
from hosting.models import Report, StaffAction
from hosting.moderation import log, notices
from hosting.moderation.log import Kind
from leagues.clubs.services import clubs
from leagues.models import Club


def warn(by: User, user: User, reason: str, report: Report | None = None) -> StaffAction:
    return _change(by, Kind.WARN, user, {}, reason=reason, report=report)


def silence(
    by: User, user: User, reason: str, days: int, report: Report | None = None
) -> StaffAction:
    until = log.days_on(days)
    changes = {"silenced_until": until}
    return _change(by, Kind.SILENCE, user, changes, reason=reason, until=until, report=report)


def rename(
    by: User, user: User, reason: str, username: str = "", report: Report | None = None
) -> StaffAction:
    """Their display name goes, and their username too if another is given."""
    changes = {"display_name": ""} | ({"username": username} if username else {})
    if not user.display_name and username in ("", user.username):
        raise Refusal("They have no display name to remove, so nothing would change.", "no_change")
    return _change(by, Kind.RENAME, user, changes, reason=reason, report=report)


def suspend(
    by: User, user: User, reason: str, days: int | None, report: Report | None = None
) -> StaffAction:
    until = log.days_on(days) if days else None
    changes = {"is_active": False, "suspended_for": reason, "suspended_until": until}
    return _change(by, Kind.SUSPEND, user, changes, reason=reason, until=until, report=report)


def lift(by: User, user: User) -> StaffAction:
    if user.is_active:
        raise Refusal("They are not suspended.", "no_change")
    return _change(by, Kind.LIFT, user, suspension.LIFTED)


def set_staff(by: User, user: User, staff: bool) -> StaffAction:
    if user.guest or user.is_superuser or user.is_staff == staff:
        raise Refusal("That would change nothing, or cannot be done for this account.", "no_change")
    return _change(by, Kind.APPOINT if staff else Kind.STAND_DOWN, user, {"is_staff": staff})


def _change(
    by: User, kind: Kind, user: User, changes: dict[str, Any], **fields: Any
) -> StaffAction:
    with log.in_turn():
        user = locked(user)
        log.check_may(by, kind, user)
        before = log.plain(user, changes)
        apply(user, changes)
        action = log.write(
            by, kind, user=user, before=before, after=log.plain(user, changes), **fields
        )
        notices.tell_of(action)
    return action


def locked(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def apply(user: User, changes: dict[str, Any]) -> None:
    """Set these fields, with whatever must follow from them."""
    others = User.objects.exclude(pk=user.pk)
    if others.filter(username__iexact=changes.get("username", "")).exists():
        raise Refusal("Someone else has that username.", "username_taken")
    if changes.get("is_active") is False:
        suspension.suspend(user, changes["suspended_for"], changes["suspended_until"])
    else:
        User.objects.filter(pk=user.pk).update(**changes)
    user.refresh_from_db()
    if "display_name" in changes:
        hooks.renamed.send(User, user=user)


def annul(
    by: User, user: User, reason: str, days: int | None, report: Report | None = None
) -> StaffAction:
    """Their rated games of the last so many days, or all of them."""
    with log.in_turn():
        log.check_may(by, Kind.ANNUL, locked(user))
        since = timezone.now() - timedelta(days=days) if days else None
        games = set(annulling.games_of(user.pk, since)) - annulled_games(user=user)
        if not games:
            raise Refusal("They have no rated games in that time to annul.", "no_change")
        annulling.set_annulled(games, True)
        after = {"games": sorted(games)}
        action = log.write(by, Kind.ANNUL, report, user=user, reason=reason, after=after)
        notices.tell_of(action)
        notices.tell_opponents(action)
    return action


def annulled_games(**whose: User) -> set[str]:
    standing = StaffAction.objects.filter(kind=Kind.ANNUL, undone_at=None, **whose)
    return {game for action in standing for game in action.after["games"]}


def hide_club(by: User, club: Club, reason: str, name: str, report: Report) -> StaffAction:
    """It becomes private, loses its description, and takes this name."""
    with log.in_turn(), clubs.changing_club(club.pk) as club:
        log.check_may_settle(by, report)
        after = {"public": False, "about": "", "name": name}
        before = log.plain(club, after)
        if before == after:
            raise Refusal("It is private already, so only a new name would change it.", "no_change")
        clubs.change_settings(club, **after)
        action = log.write(
            by, Kind.HIDE_CLUB, report, club=club, reason=reason, before=before, after=after
        )
        notices.tell_owners(action)
    return action


def dismiss(by: User, report: Report) -> StaffAction:
    with log.in_turn():
        log.check_may_settle(by, report)
        if not Report.objects.filter(pk=report.pk, closed_at=None).exists():
            raise Refusal("That report has been dealt with already.", "no_change")
        return log.write(by, Kind.DISMISS, report)
