"""A club's members: their records, roles and leaving."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils import timezone

from core.refusal import Refusal
from leagues.change import announce
from leagues.clubs.services.clubs import changing_club, check_may_run_a_club, check_room
from leagues.journal import forget, recorded
from leagues.models import Club, Kind, Member
from leagues.models.club import new_code


def add_member(club: Club, name: str, email: str = "") -> Member:
    with changing_club(club.pk):
        check_room(club, 1)
        with recorded(Kind.ADDED, club, [club.members.filter(name=name)]) as facts:
            member = club.members.create(name=name, email=email)
            facts["members"] = [member.pk]
        return member


@contextmanager
def _changing(kind: Kind, member: Member) -> Iterator[Member]:
    """Yield the record as it is now. What is done to it is one step."""
    with changing_club(member.club_id) as club:
        rows = [Member.objects.filter(pk=member.pk), member.attendance.all()]
        with recorded(kind, club, rows, members=[member.pk]):
            yield reread(member)
        for season_id in club.seasons.filter(closed_at=None).values_list("pk", flat=True):
            announce(season_id)


def edit_details(member: Member, **details: Any) -> None:
    with _changing(Kind.DETAILS, member):
        change_details(member, **details)


def change_details(member: Member, **details: Any) -> None:
    typed_over = {"guest": False} if "name" in details else {}
    Member.objects.filter(pk=member.pk).update(**details, **typed_over)


def renew_claim_link(member: Member) -> None:
    change_details(member, claim_code=new_code())


def set_role(member: Member, role: str) -> None:
    if role not in Member.Role.values:
        raise Refusal("Pick one of the roles shown.", "no_such_role")
    with _changing(Kind.ROLE, member) as member:
        if not (member.user and member.active):
            raise Refusal("Only a current member with an account can have a role.", "no_account")
        if role != Member.Role.MEMBER:
            check_may_run_a_club(member.user)
        if role != Member.Role.OWNER:
            check_not_last_owner(member)
        change_details(member, role=role)


def leave(member: Member) -> None:
    """Their results stay, under their name. No Undo can bring them back against their will."""
    with changing_club(member.club_id):
        with _changing(Kind.LEFT_CLUB, member) as current:
            check_not_last_owner(current)
            _make_former(member)
        forget(member.club_id, [member.pk])


def _make_former(member: Member) -> None:
    change_details(member, active=False, role=Member.Role.MEMBER, claim_code=new_code())
    drop_answers(member)


def remove(member: Member, by: Member) -> None:
    if member == by:
        leave(member)
        return
    with _changing(Kind.REMOVED, member) as current:
        check_removal(current, by)
        _make_former(member)


def check_removal(member: Member, by: Member) -> None:
    if member.organises and by.role != Member.Role.OWNER:
        raise Refusal("Only an owner can remove an organiser or an owner.", "not_owner")
    check_not_last_owner(member)


def bring_back(member: Member) -> None:
    if member.user_id:
        raise Refusal(
            "Someone with an account comes back by choice. Send them the invite link.",
            "has_account",
        )
    if not member.name:
        raise Refusal("That record’s name has been erased. Give it a name first.", "erased")
    with _changing(Kind.BROUGHT_BACK, member):
        change_details(member, active=True, merged_into=None)


def drop_answers(member: Member) -> None:
    member.attendance.filter(night__starts_at__gt=timezone.now(), checked_in="").delete()


def reread(member: Member) -> Member:
    if found := Member.objects.filter(pk=member.pk).first():
        return found
    raise Refusal(f"The record of {member} has just been merged into another.", "merged")


def is_last_owner(member: Member) -> bool:
    others = member.club.members.filter(role=Member.Role.OWNER, active=True).exclude(pk=member.pk)
    return member.role == Member.Role.OWNER and not others.exists()


def check_not_last_owner(member: Member) -> None:
    if is_last_owner(member):
        raise Refusal("A club needs an owner. Make another member an owner first.", "last_owner")
