"""Two records that turn out to be one person."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core.refusal import Refusal
from leagues.change import announce
from leagues.clubs.services.clubs import changing_club
from leagues.clubs.services.members import change_details, reread
from leagues.journal import acting, recorded
from leagues.models import (
    Adjustment,
    Attendance,
    Chair,
    Entry,
    Honour,
    Kind,
    Member,
    Night,
    Placing,
    Result,
    Season,
    Table,
    TeamSpell,
)
from leagues.models.club import new_code
from leagues.scoring.counter import Taps


def claim(member: Member, user: User) -> Member:
    """Use up a personal link. A record that the person already has is merged into this one."""
    with changing_club(member.club_id) as club:
        unclaimed = club.members.filter(pk=member.pk, claim_code=member.claim_code, user=None)
        if not unclaimed.exists():
            raise Refusal("That link has already been used.", "link_used")
        if own := club.members.filter(user=user).first():
            with acting(member):
                merge(member, own, claiming=True)
        else:
            unclaimed.update(user=user, claim_code=new_code())
        club.requests.filter(user=user).delete()
        return reread(member)


def merge(
    kept: Member, spare: Member, *, claiming: bool = False, seats_follow: bool = False
) -> None:
    """`kept` keeps its name, and gains the other's results, account and role.

    A closed season in which both played must not change, so there the spare record stays, as a
    former member. With `seats_follow`, the spare's seats online go to the same account.
    """
    with changing_club(kept.club_id) as club:
        seasons = list(Season.with_deleted.filter(club=club).select_for_update(no_key=True))
        kept, spare = reread(kept), reread(spare)
        check_merge(kept, spare, seats_follow=seats_follow)
        both = _seasons_of(kept) & _seasons_of(spare)
        frozen = [season.pk for season in seasons if season.closed_at and season.pk in both]
        with recorded(Kind.MERGED, club, _rows_of(kept, spare), members=[kept.pk, spare.pk]):
            _move_lives(kept, spare, frozen)
            _move_results(kept, spare, frozen)
            _move_teams(kept, spare, frozen)
            _move_attendance(kept, spare)
            _join_records(kept, spare, claiming=claiming, in_sight=bool(frozen))
        for season in seasons:
            announce(season.pk)


def _rows_of(*pair: Member) -> list[QuerySet[Any]]:
    theirs: list[Any] = [Placing, Chair, Entry, Attendance, TeamSpell, Honour]
    theirs += [Season.finalists.through, Season.champions.through]
    return [
        Member.with_deleted.filter(Q(pk__in=[each.pk for each in pair]) | Q(merged_into__in=pair)),
        _counted(*pair),
        Result.objects.filter(Q(entered_by__in=pair) | Q(confirmed_by__in=pair)),
        Adjustment.objects.filter(Q(member__in=pair) | Q(entered_by__in=pair)),
        *(model.objects.filter(member__in=pair) for model in theirs),
    ]


def _join_records(kept: Member, spare: Member, *, claiming: bool, in_sight: bool) -> None:
    _take_details(kept, spare, claiming=claiming)
    kept.reminders = kept.reminders and spare.reminders
    kept.claim_code, kept.merged_into = new_code(), None
    Member.with_deleted.filter(merged_into=spare).exclude(pk=kept.pk).update(merged_into=kept)
    blank = {"user": None, "email": "", "active": False, "role": Member.Role.MEMBER}
    deleted_at = None if in_sight else timezone.now()
    change_details(spare, claim_code=new_code(), merged_into=kept, deleted_at=deleted_at, **blank)
    kept.save()


def _take_details(kept: Member, spare: Member, *, claiming: bool) -> None:
    """Only an account's holder may bring it back into the club."""
    holder = _holder(kept, spare)
    kept.email = addresses_of(kept, spare, claiming=claiming)[0]
    kept.active = holder.active if holder.user_id and not claiming else kept.active or spare.active
    kept.user_id, kept.role = holder.user_id, holder.role
    kept.guest = kept.guest and (holder.user is None or holder.user.guest)


def _holder(kept: Member, spare: Member) -> Member:
    return spare if spare.user_id and (spare.active or not kept.user_id) else kept


def addresses_of(kept: Member, spare: Member, *, claiming: bool = False) -> tuple[str, str]:
    """The e-mail address that a merge keeps, and the one that it drops if there are two."""
    first, second = (
        (spare, kept) if _holder(kept, spare) == spare and not claiming else (kept, spare)
    )
    stays = first.email or second.email
    return stays, "" if second.email.casefold() == stays.casefold() else second.email


def check_merge(kept: Member, spare: Member, *, seats_follow: bool = False) -> None:
    if kept == spare or kept.club_id != spare.club_id:
        raise Refusal("Pick two different members of this club.", "same_member")
    if spare.name and not kept.name:
        raise Refusal("That record’s name has been erased. Merge from the other one.", "erased")
    if all(each.user_id and each.active for each in (kept, spare)):
        raise Refusal(
            "Both have accounts. Remove the one that is no longer used, then merge.",
            "both_have_accounts",
        )
    chair = spare.chairs.filter(table__chairs__member=kept).first()
    placing = spare.placings.filter(result__placings__member=kept).first()
    if shared := chair or (placing and placing.result):
        night = shared.table.night
        raise Refusal(
            f"Those two shared a table ({night}), so they cannot be one person.", "shared_a_table"
        )
    if both := _games_of(kept) & _games_of(spare):
        night = Night.objects.get(pk=min(both)[0])
        raise Refusal(
            f"Those two played at the same time ({night}), so they cannot be one person.",
            "played_at_once",
        )
    playing = Table.objects.filter(chairs__member__in=[kept, spare], published=True, result=None)
    if any((table.game_id and not seats_follow) or table.counter for table in playing):
        raise Refusal(
            "One of them has a game under way. Merge them once it has a result.", "game_under_way"
        )


def _games_of(member: Member) -> set[tuple[int, int]]:
    """Each night and game number in which they have a result, or a seat that awaits one."""
    placed = Table.objects.filter(result__placings__member=member)
    seated = Table.objects.filter(chairs__member=member, result=None)
    return {game for each in (placed, seated) for game in each.values_list("night", "game_number")}


def _seasons_of(member: Member) -> set[int]:
    return {
        *member.placings.values_list("result__table__night__season", flat=True),
        *member.adjustments.values_list("season", flat=True),
        *member.entries.values_list("season", flat=True),
        *member.team_spells.values_list("season", flat=True),
    }


def _counted(*members: Member) -> QuerySet[Table]:
    return Table.objects.filter(chairs__member__in=members).exclude(counter=[])


def _move_lives(kept: Member, spare: Member, frozen: list[int]) -> None:
    """A counter names players by id, and is read again if its table's result is taken back."""
    for table in _counted(spare).exclude(night__season__in=frozen):
        table.counter = [
            str(Taps.parse(taps).renamed({spare.pk: kept.pk})) for taps in table.counter
        ]
        table.save(update_fields=["counter"])


def _move_results(kept: Member, spare: Member, frozen: list[int]) -> None:
    spare.placings.exclude(result__table__night__season__in=frozen).update(member=kept)
    spare.chairs.exclude(table__night__season__in=frozen).update(member=kept)
    spare.adjustments.exclude(season__in=frozen).update(member=kept)
    entered = kept.entries.values("season")
    spare.entries.exclude(Q(season__in=frozen) | Q(season__in=entered)).update(member=kept)
    spare.entries.exclude(season__in=frozen).delete()
    for honours in (Season.champions.through, Season.finalists.through):
        theirs = honours.objects.filter(member=spare).exclude(season__in=frozen)
        ours = honours.objects.filter(member=kept).values("season")
        theirs.exclude(season__in=ours).update(member=kept)
        theirs.delete()
    spare.honours.update(member=kept)
    Result.objects.filter(entered_by=spare).update(entered_by=kept)
    Result.objects.filter(confirmed_by=spare).update(confirmed_by=kept)
    Adjustment.objects.filter(entered_by=spare).update(entered_by=kept)


def _move_teams(kept: Member, spare: Member, frozen: list[int]) -> None:
    """In a season where both have a team, the kept record's stands."""
    theirs = spare.team_spells.exclude(season__in=frozen)
    theirs.exclude(season__in=kept.team_spells.values("season")).update(member=kept)
    theirs.delete()


def _move_attendance(kept: Member, spare: Member) -> None:
    for theirs in spare.attendance.all():
        ours, _ = kept.attendance.get_or_create(night_id=theirs.night_id)
        ours.coming = ours.coming or theirs.coming
        ours.checked_in = ours.checked_in or theirs.checked_in
        ours.save()
    spare.attendance.all().delete()
