"""What clubs hold about an account: handing it over, and forgetting it."""

from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Q

from accounts.hooks import NotSaved
from accounts.models import User
from core.faults import log_fault
from leagues import journal
from leagues.clubs.services.clubs import keep_an_owner, shut_doors
from leagues.clubs.services.members import change_details, drop_answers
from leagues.models import Club, JoinRequest, Member, Payment, Upload
from leagues.models.club import new_code
from leagues.models.group import group_of
from leagues.scoring.extras import as_download


def collect(user: User, **_: Any) -> dict[str, Any]:
    requests = JoinRequest.objects.filter(user=user).values("club__name", "message")
    memberships = user.memberships.filter(club__tournament=None).select_related("club")
    return {
        "clubs": [_membership(member) for member in memberships],
        "club_requests": list(requests),
    }


def _membership(member: Member) -> dict[str, Any]:
    placings = member.placings.filter(result__stands_at__isnull=False)
    steps = member.club.steps.filter(by=member)
    theirs = Q(member=member) | Q(member__merged_into=member)
    aliases = member.club.aliases.filter(theirs)
    posts = member.club.posts.filter(Q(author=member) | Q(author__merged_into=member))
    return {
        "club": member.club.name,
        "name": member.name,
        "email": member.email,
        "names_in_spreadsheets": sorted(set(aliases.values_list("name", flat=True))),
        "role": member.role,
        "active": member.active,
        "reminders": member.reminders,
        "nights": [
            {"night": str(each.night), "coming": each.coming, "checked_in": each.checked_in}
            for each in member.attendance.select_related("night__season__club")
        ],
        "results": [
            {
                "season": each.result.table.night.season.name,
                "night": str(each.result.table.night),
                "place": each.place,
                "points": None if each.points is None else float(each.points),
                **as_download(each.figures),
            }
            for each in placings.select_related("result__table__night__season__club")
        ],
        "adjustments": [
            {"season": each.season.name, "points": float(each.points), "reason": each.why}
            for each in member.adjustments.select_related("season")
        ],
        "teams": [
            {"season": each.season.name, "team": each.team and str(each.team)}
            for each in member.team_spells.select_related("season", "team").order_by("pk")
        ],
        "honours": list(member.honours.values("year", "title", "cup")),
        "posts": list(posts.values("title", "body", "posted_at")),
        "subs": [
            _payment(each) for each in Payment.objects.filter(theirs).select_related("fee__season")
        ],
        "steps": [
            {"kind": kind, "at": at.isoformat(), "undoing": backwards}
            for kind, at, backwards in steps.values_list("kind", "at", "backwards")
        ],
    }


def _payment(payment: Payment) -> dict[str, Any]:
    return {
        "season": payment.fee.season.name,
        "kind": payment.sort,
        "amount": str(payment.amount),
        "currency": payment.fee.currency,
        "note": payment.note,
        "at": payment.entered_at.isoformat(),
    }


def forget(user: User, keep_name: bool = False, **_: Any) -> None:
    """Past results stay, since others' standings rest on them. The name goes, unless kept."""
    try:
        with transaction.atomic():
            JoinRequest.objects.filter(user=user).delete()
            theirs = Club.with_deleted.filter(pk__in=user.memberships.values("club"))
            for club in theirs.select_for_update(no_key=True).order_by("pk"):
                _unlink(club, user, keep_name=keep_name)
    except DatabaseError as error:
        log_fault("An account could not be taken out of its clubs", error)
        raise NotSaved from None


def _unlink(club: Club, user: User, *, keep_name: bool) -> None:
    """The record is read under the club's lock, since a merge may just have replaced it."""
    for member in club.members.filter(user=user):
        blank = {"user": None, "email": "", "active": False, "role": Member.Role.MEMBER}
        change_details(member, claim_code=new_code(), **blank)
        drop_answers(member)
        Upload.objects.filter(member=member).delete()
        records = Member.with_deleted.filter(Q(pk=member.pk) | Q(merged_into=member))
        journal.forget(club.pk, records.values_list("pk", flat=True), user.pk)
        journal.erase_aliases(club.pk, records.values_list("pk", flat=True))
        if not keep_name:
            records.update(name="")
    keep_an_owner(club)
    guests_play_on = group_of(club) and club.members.filter(active=True, user__guest=True).exists()
    if not (guests_play_on or club.members.filter(role=Member.Role.OWNER).exists()):
        shut_doors(club)
