"""A link that moves a guest to a new phone, made by someone who runs their group.

Whoever holds it becomes that guest. So it works only for a guest who has nothing that its maker
could not see already, and that is asked again when it is used. The guest is told, and can cancel.
"""

from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import blocks, guests, inbox
from accounts.models import Notice, User
from core import limits
from core.refusal import Refusal, why_not
from games.models import Game, Seat
from games.services import pace
from leagues.clubs.services import members
from leagues.clubs.services.clubs import changing_club
from leagues.groups.services import weekly
from leagues.models import Member

INSTEAD = (
    "They can open the group’s link on the new phone. "
    "Then choose their new name under People, and join this one to it."
)


def check(member: Member, by: Member) -> None:
    guest = member.user
    if not (member.active and guest and guest.guest and guest.is_active and by.user_id):
        raise Refusal(
            "Only a guest in the group can be sent a link for a new phone.", "not_a_guest"
        )
    if _has_more(guest, member, by.user_id) or blocks.has_blocked(guest.pk, by.user_id):
        raise Refusal(
            f"A link would hand over more than {member}’s place in this group. {INSTEAD}",
            "plays_elsewhere",
        )
    others = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(user=guest)
    if guest.seats.filter(Exists(others), game__status=Game.Status.PLAYING).exists():
        raise Refusal(
            f"{member} is in the middle of a game, and a link would show their cards. "
            "Finish that game first.",
            "game_under_way",
        )


def _has_more(guest: User, member: Member, maker_id: int) -> bool:
    """Other people's clubs or games. A stranger counts as having more."""
    run = Member.objects.filter(user=maker_id, role=Member.Role.OWNER, active=True).values("club")
    joined = guest.memberships.filter(active=True, club__deleted_at=None)
    seats = guest.seats.filter(reserved=False).exclude(game__status=Game.Status.CLOSED)
    others = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(user=guest)
    elsewhere = seats.filter(Exists(others)).exclude(game__in_group__group__in=run)
    here = seats.filter(game__in_group__group=member.club_id)
    return (
        joined.exclude(club__in=run).exists()
        or elsewhere.exclude(game__seats__user=maker_id).exists()
        or _is_stranger(here)
    )


def _is_stranger(seats: QuerySet[Seat]) -> bool:
    """Met at a public table, and not back since that sitting. Play again alone proves nothing."""
    met = seats.filter(game__public=True).aggregate(last=Max("finished_at"))["last"]
    return bool(met) and not seats.filter(finished_at__gt=met + pace.ONE_SITTING).exists()


def make_link(member: Member, by: Member) -> str:
    """Any earlier one stops working."""
    with changing_club(member.club_id):
        check(members.reread(member), by)
        limits.NEW_PHONE_LINKS.count(by.user_id)
        cancel(member)
        member = members.reread(member)
        assert member.user is not None
        facts: dict[str, Any] = {"group": member.club_id, "lock": guests.lock_of(member.user)}
        inbox.tell(MADE, [member.user.pk], str(member.pk), sender=by.user_id, **facts)
        return guests.new_phone_link(member.user, _voucher(member, by))


def cancel(member: Member) -> None:
    members.renew_claim_link(member)
    inbox.withdraw(MADE, str(member.pk))


def _voucher(member: Member, by: Member) -> str:
    """It rests on the record's own code, which leaving, removal and a merge also renew."""
    seal = salted_hmac("leagues.groups.new_phone", member.claim_code).hexdigest()[:12]
    return f"{member.pk}-{by.pk}-{seal}"


def vouch(user: User, voucher: str, **_: object) -> bool:
    member_id, by_id, _seal = voucher.split("-")
    current = Member.objects.filter(active=True, user__is_active=True, club__deleted_at=None)
    member = current.filter(pk=member_id, user=user).first()
    by = current.filter(pk=by_id, role=Member.Role.OWNER).first()
    return bool(
        member and by and voucher == _voucher(member, by) and not why_not(check, member, by)
    )


def _describe(notice: Notice) -> inbox.Told | None:
    group = weekly.group_in(notice)
    if not (group and notice.sender) or notice.created_at < timezone.now() - guests.LINK_LASTS:
        return None
    moved = guests.lock_of(notice.user) != notice.facts["lock"]
    if moved or not notice.user.guest:
        return None
    return inbox.Told(
        f"{notice.sender.name} made a link to move you to a new phone",
        group.get_absolute_url(),
        "Whoever opens it plays as you, and this phone is signed out.",
        (inbox.Action("Cancel the link", reverse("group_keep_phone", args=[group.club.slug])),),
    )


MADE = inbox.kind("group_new_phone", "A link for your new phone", _describe, mail=False)
