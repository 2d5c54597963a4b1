"""The one way to change anything in a season."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Sum
from django.dispatch import Signal

from core.refusal import Refusal
from leagues.models import Adjustment, Alias, Entry, Member, Night, Season, Table

# After the commit of any change to a season, its nights or its results. Arguments: season_id.
season_changed = Signal()


def check_open(season: Season) -> None:
    if season.deleted_at:
        raise Refusal("This season has been deleted.", "season_deleted")
    if season.closed_at:
        raise Refusal(
            "This season is closed, so nothing in it can change until it is reopened.",
            "season_closed",
        )


@contextmanager
def changing_season(season_id: int) -> Iterator[Season]:
    """Yield the locked season. Read what you will change only once inside."""
    with transaction.atomic():
        season = Season.with_deleted.select_for_update(no_key=True).get(pk=season_id)
        check_open(season)
        yield season
        announce(season_id)


def announce(season_id: int) -> None:
    transaction.on_commit(lambda: season_changed.send_robust(Season, season_id=season_id))


def stamp_of(club_id: int, season_id: int | None) -> list[object]:
    """Quick to read, and different after a change to the members, or the season and its results.

    Take it before slow work, and again under the lock: if they agree, the work still holds.
    Chairs change only with their night's version, their table's result or a member's record.
    """
    members = Member.objects.filter(club=club_id).order_by("pk")
    stamp: list[object] = [
        list(members.values_list("pk", "name", "guest", "email", "user", "active", "claim_code")),
        Alias.objects.filter(club=club_id).aggregate(Sum("id")),
    ]
    if season_id:
        stamp += [
            list(Season.objects.filter(pk=season_id).values_list()),
            list(Night.objects.filter(season=season_id).values_list()),
            Table.objects.filter(night__season=season_id).aggregate(Sum("id"), Sum("result")),
            Adjustment.objects.filter(season=season_id).count(),
            Entry.objects.filter(season=season_id).count(),
        ]
    return stamp
