"""Deleting a season or a club. It is out of sight at once, and gone for good after 30 days."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core import jobs
from core.refusal import Refusal
from games.models import Game
from leagues.change import announce
from leagues.clubs.services.clubs import changing_club
from leagues.journal import note
from leagues.limits import KEPT_DAYS
from leagues.models import Club, Kind, Member, Night, Season

KEPT_FOR = timedelta(days=KEPT_DAYS)
TOO_LATE = f"That was deleted over {KEPT_DAYS} days ago, so it cannot be restored."


def _oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def deleted_seasons(club: Club) -> QuerySet[Season]:
    return Season.with_deleted.filter(club=club, deleted_at__gt=_oldest_kept())


def deleted_clubs(user: User) -> QuerySet[Club]:
    """Those that this person may restore."""
    owned = user.memberships.filter(role=Member.Role.OWNER, active=True).values("club")
    return Club.with_deleted.filter(pk__in=owned, deleted_at__gt=_oldest_kept())


def check_no_game_on(seasons: QuerySet[Season]) -> None:
    if seasons.filter(nights__tables__game__status=Game.Status.PLAYING).exists():
        raise Refusal(
            "An online game is being played. Wait for it to finish, or close its night.",
            "game_under_way",
        )


def _mark(seasons: QuerySet[Season], deleted_at: datetime | None) -> bool:
    ids = list(seasons.select_for_update(no_key=True).values_list("pk", flat=True))
    if deleted_at:
        check_no_game_on(seasons)
    Season.with_deleted.filter(pk__in=ids).update(deleted_at=deleted_at)
    for season_id in ids:
        announce(season_id)
    return bool(ids)


def delete_season(season: Season) -> None:
    with changing_club(season.club_id) as club:
        if _mark(club.seasons.filter(pk=season.pk), timezone.now()):
            note(Kind.SEASON_DELETED, season, {})


def restore_season(season: Season) -> None:
    with changing_club(season.club_id) as club:
        if _mark(deleted_seasons(club).filter(pk=season.pk), None):
            note(Kind.SEASON_RESTORED, season, {})
        elif not club.seasons.filter(pk=season.pk).exists():
            raise Refusal(TOO_LATE, "too_late")


def delete_club(club: Club) -> None:
    """Its seasons get the same moment, which tells them from those deleted before."""
    with changing_club(club.pk) as locked:
        if not locked.deleted_at:
            locked.deleted_at = timezone.now()
            _mark(locked.seasons.all(), locked.deleted_at)
            locked.save(update_fields=["deleted_at"])
            note(Kind.CLUB_DELETED, club, {})


def restore_club(club: Club) -> None:
    with changing_club(club.pk) as locked:
        if locked.deleted_at:
            if locked.deleted_at <= _oldest_kept():
                raise Refusal(TOO_LATE, "too_late")
            _mark(Season.with_deleted.filter(club=club, deleted_at=locked.deleted_at), None)
            locked.deleted_at = None
            locked.save(update_fields=["deleted_at"])
            note(Kind.CLUB_RESTORED, club, {})


@jobs.task()
def erase_deleted() -> None:
    """One night at a time, so that no move waits for a whole season."""
    oldest = _oldest_kept()
    doomed = (
        Night.objects.filter(season__deleted_at__lte=oldest).first()
        or Season.with_deleted.filter(deleted_at__lte=oldest).first()
        or Club.with_deleted.filter(deleted_at__lte=oldest).first()
    )
    if doomed:
        with transaction.atomic():
            doomed.delete()
            jobs.enqueue(erase_deleted)
