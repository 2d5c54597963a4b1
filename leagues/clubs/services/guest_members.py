"""A guest's records follow their name, and go with them into an account."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, transaction

from accounts.hooks import NotSaved
from accounts.models import User
from core.faults import log_fault
from core.refusal import Refusal
from games.display.words.lists import listed
from leagues import journal
from leagues.clubs.services import merging
from leagues.clubs.services.clubs import changing_club, keep_an_owner
from leagues.clubs.services.members import change_details, reread
from leagues.models import Club, JoinRequest, Member


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except DatabaseError as error:
        log_fault("A guest's place in a club could not be saved", error)
        raise NotSaved from None


def _clubs_of(user: User) -> list[int]:
    return list(user.memberships.order_by("club").values_list("club", flat=True))


@_all_or_nothing()
def follow_name(user: User, **_: Any) -> None:
    """Only where they go by a guest's name. One that an organiser typed stays."""
    user.memberships.filter(guest=True).update(name=user.bare_name, guest=user.guest)


@_all_or_nothing()
def inherit(user: User, **_: Any) -> None:
    """A club has no owner while only guests are left in it."""
    for club_id in _clubs_of(user):
        with changing_club(club_id) as club:
            keep_an_owner(club)


@_all_or_nothing()
def bring_along(user: User, guest: User, **_: Any) -> str:
    apart = []
    for club_id in _clubs_of(guest):
        with changing_club(club_id) as club:
            theirs = club.members.filter(user=guest).first()
            if theirs and not _take_record(club, theirs, user):
                apart.append(club.name)
            keep_an_owner(club)
    _move_requests(guest, user)
    if not apart:
        return ""
    return f"In {listed(apart)}, your results as a guest stay under the guest’s name."


def _take_record(club: Club, theirs: Member, user: User) -> bool:
    """False if the account has a record that cannot be the same person's, as when both played."""
    journal.forget(club.pk, [theirs.pk], theirs.user_id)
    own = club.members.filter(user=user).first()
    if own is None:
        name = user.name if theirs.guest else theirs.name
        change_details(theirs, user=user, name=name)
        return True
    if theirs.active and not own.removed_from.exists():
        change_details(own, active=True)
    try:
        with transaction.atomic(), journal.acting(own):
            change_details(theirs, user=None)
            merging.merge(reread(own), theirs, seats_follow=True)
    except Refusal:
        return False
    return True


def _move_requests(guest: User, user: User) -> None:
    asked = JoinRequest.objects.filter(user=user)
    JoinRequest.objects.filter(user=guest).exclude(club__in=asked.values("club")).update(user=user)
    asked.filter(club__in=user.memberships.filter(active=True).values("club")).delete()
