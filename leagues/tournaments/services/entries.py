"""Who may see a tournament, entering it, and withdrawing.

An entrant is a member of its hidden club. Their Attendance says whether they want to play
(`coming`), and from the start whether the next draw includes them (`checked_in`).
"""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import blocks, presence
from accounts.models import Block, User
from core.refusal import Refusal
from leagues.formats.services.bracket import cup_of
from leagues.models import Attendance, Member
from leagues.models.tournament import Tournament
from leagues.tournaments.services.change import changing_tournament, whole

State, Way = Tournament.State, Attendance.Way
MOST_ENTRANTS = 128
CLOSED = "This tournament is closed to new entries."


def visible_to(user_id: int | None) -> QuerySet[Tournament]:
    """One for a club is for its members, and for anyone who has entered and since left the club."""
    if user_id is None:
        return whole().filter(members_only=False)
    clubs = Member.objects.filter(user=user_id, active=True, club__deleted_at=None).values("club")
    theirs = Q(for_club__in=clubs) | Q(club__in=clubs) | Q(maker=user_id)
    return whole().filter(Q(members_only=False) | theirs)


def moderates(user: Any) -> bool:
    return bool(user.has_perm("leagues.change_club"))


def may_see(tournament: Tournament, user: Any) -> bool:
    if not tournament.members_only or moderates(user):
        return True
    return visible_to(user.pk).filter(pk=tournament.pk).exists()


def listed_for(user_id: int | None) -> QuerySet[Tournament]:
    """Unless they have entered, not those made by someone suspended or across a block."""
    unwelcome = Q(maker__is_active=False)
    if user_id is None:
        return visible_to(None).exclude(unwelcome)
    unwelcome |= Q(maker__in=Block.objects.filter(user=user_id).values("blocked"))
    unwelcome |= Q(maker__in=Block.objects.filter(blocked=user_id).values("user"))
    entered = Q(club__in=Member.objects.filter(user=user_id).values("club"))
    return visible_to(user_id).filter(entered | ~unwelcome)


def entry_of(tournament: Tournament, user_id: int | None) -> Attendance | None:
    return tournament.night.attendance.filter(member__user=user_id).first() if user_id else None


def entrants(tournament: Tournament) -> QuerySet[Attendance]:
    """Who want to play, and whose accounts let them."""
    return tournament.night.attendance.filter(coming=Way.ONLINE, member__user__is_active=True)


def check_may_enter(tournament: Tournament, user: Any) -> None:
    """A visitor is asked the same questions as the guest that they would become."""
    if tournament.state != State.COMING and not tournament.under_way:
        raise Refusal("This tournament is over.", "over")
    entry = entry_of(tournament, user.pk)
    if tournament.under_way and tournament.is_cup:
        if not (entry and _withdrew_while_still_in(tournament, entry)):
            raise Refusal("A knock-out takes no entries once it has started.", "started")
    elif tournament.under_way and tournament.round >= tournament.rounds:
        raise Refusal("The last round has been drawn, so it is too late to join.", "last_round")
    if tournament.rated and (not user.is_authenticated or user.guest):
        raise Refusal("A rated tournament is for people with an account.", "guest_unrated")
    if entry:
        return
    in_club = Member.objects.filter(
        club=tournament.for_club_id, club__deleted_at=None, user__pk__in=[user.pk], active=True
    )
    if tournament.members_only and not in_club.exists():
        raise Refusal("This tournament is for its club’s members.", "not_member")
    if tournament.maker_id and user.pk and blocks.has_blocked(tournament.maker_id, user.pk):
        raise Refusal(CLOSED, "closed")
    if tournament.club.members.filter(user__is_active=True).count() >= MOST_ENTRANTS:
        raise Refusal(CLOSED, "closed")


def _withdrew_while_still_in(tournament: Tournament, entry: Attendance) -> bool:
    """And no round has been drawn without them."""
    return entry.coming == Way.ABSENT and entry.member_id in cup_of(tournament.season).left_in


@transaction.atomic
def enter(tournament: Tournament, user: User) -> None:
    """Or come back. Once a Swiss is under way, it is for the next round."""
    if (active := user.lock_if_active()) is None:
        raise Refusal("This account is no longer active.", "account_inactive")
    with changing_tournament(tournament) as current:
        entry = entry_of(current, user.pk)
        if entry and entry.checked_in == Way.ONLINE and current.under_way:
            return
        check_may_enter(current, active)
        member, _ = current.club.members.get_or_create(
            user=active, defaults={"name": active.bare_name, "guest": active.guest}
        )
        ways = {"coming": Way.ONLINE, "checked_in": Way.ONLINE if current.under_way else ""}
        current.night.attendance.update_or_create(member=member, defaults=ways)
        presence.renew([user.pk])


def withdraw(tournament: Tournament, user: User, *, only_before_start: bool = False) -> None:
    """Results so far stand, and so does a table that has been drawn."""
    with changing_tournament(tournament) as current:
        if (entry := entry_of(current, user.pk)) is None:
            return
        if current.state in (State.COMING, State.CANCELLED):
            entry.member.delete()
        elif not current.under_way:
            raise Refusal("This tournament is over.", "over")
        elif only_before_start:
            raise Refusal("It has started since you opened the page, so you are still in.", "stale")
        else:
            entry.coming = entry.checked_in = Way.ABSENT
            entry.save()
