"""Who is in a group, and who runs it."""

from accounts import blocks
from accounts.models import User
from core.refusal import Refusal
from games.models import Game
from games.services import seating, standing
from leagues.clubs.services import clubs, members, merging
from leagues.clubs.services.clubs import changing_club
from leagues.history.services import undo
from leagues.limits import MAX_GROUPS_RUN, MAX_IN_GROUP
from leagues.models import Group, Kind, Member, Step

OWNER = Member.Role.OWNER


def runners(group: Group) -> list[Member]:
    return list(group.club.members.filter(role=OWNER, active=True).select_related("user"))


def is_shut_out(group: Group, user_id: int) -> bool:
    """Removed, or a newcomer whom someone who runs it has blocked. Neither is told which."""
    if group.club.members.filter(user=user_id, active=True).exists():
        return False
    return group.removed.filter(user=user_id).exists() or any(
        each.user_id and blocks.has_blocked(each.user_id, user_id) for each in runners(group)
    )


def check_room(group: Group, user_id: int | None = None) -> None:
    current = group.club.members.filter(active=True)
    known = user_id and current.filter(user=user_id).exists()
    if not known and current.count() >= MAX_IN_GROUP:
        raise Refusal(
            f"This group is full: it has {MAX_IN_GROUP} people. Ask whoever runs it to make room.",
            "group_full",
        )


def admit(group: Group, user: User) -> Member:
    """Someone who left gets their old record."""
    with changing_club(group.pk):
        if is_shut_out(group, user.pk):
            raise Refusal("That link does not work.", "shut_out")
        check_room(group, user.pk)
        return clubs.join(group.club, user)


def check_may_run(user: User) -> None:
    if user.guest:
        raise Refusal("A guest cannot run a group. It takes an account.", "guest")
    run = Group.standing.filter(club__members__user=user, club__members__role=OWNER)
    if run.count() >= MAX_GROUPS_RUN:
        raise Refusal(f"One person can run {MAX_GROUPS_RUN} groups at most.", "too_many_groups")


def check_can_be_runner(member: Member) -> None:
    if not (member.active and member.user and member.user.is_active):
        raise Refusal("Only someone in the group who has an account can run it.", "no_account")
    check_may_run(member.user)


def check_not_only_runner(member: Member) -> None:
    if members.is_last_owner(member):
        raise Refusal(
            "Nobody else runs this group. Let someone else run it first, or delete it.",
            "last_owner",
        )


def set_running(member: Member, *, runs: bool) -> None:
    with changing_club(member.club_id):
        member = members.reread(member)
        if runs != (member.role == OWNER):
            (check_can_be_runner if runs else check_not_only_runner)(member)
            members.set_role(member, OWNER if runs else Member.Role.MEMBER)


def leave(group: Group, member: Member) -> None:
    with changing_club(group.pk):
        check_not_only_runner(members.reread(member))
        members.leave(member)
        _follow_at_table(group, member)


def remove(group: Group, member: Member, by: Member) -> None:
    with changing_club(group.pk):
        if member == by:
            raise Refusal("To go yourself, leave the group.", "own_record")
        if members.reread(member).active:
            members.remove(member, by)
            group.removed.add(member)
            _follow_at_table(group, member)


def _follow_at_table(group: Group, member: Member) -> None:
    """A waiting room has an address of its own, which would let someone removed back in."""
    rooms = group.games.filter(game__status=Game.Status.WAITING).values_list("game", flat=True)
    member = members.reread(member)
    for game_id in rooms:
        if member.user_id:
            standing.set_barred(game_id, member.user_id, barred=member.removed_from.exists())
            if not member.active:
                seating.leave(game_id, member.user_id)


def check_may_return(group: Group, member: Member) -> None:
    if not member.name:
        raise Refusal("They have deleted their account.", "erased")
    if member.user_id and not group.removed.filter(pk=member.pk).exists():
        raise Refusal("They left, and can come back by the group’s link.", "has_account")
    check_room(group)


def let_back(group: Group, member: Member) -> None:
    with changing_club(group.pk):
        if not (member := members.reread(member)).active:
            check_may_return(group, member)
            group.removed.remove(member)
            members.change_details(member, active=True)
            _follow_at_table(group, member)


def could_be_one(kept: Member, spare: Member) -> bool:
    """For a list to choose from. A merge has further checks of its own."""
    played_together = spare.chairs.filter(table__chairs__member=kept)
    return kept != spare and _is_spare(spare) and not played_together.exists()


def _is_spare(member: Member) -> bool:
    """Nobody with an account is put out of the group by a merge."""
    return not (member.active and member.user and not member.user.guest)


def join_records(group: Group, kept: Member, spare: Member, by: Member) -> None:
    """For a guest who came again on another phone, or a name from a game with real cards."""
    with changing_club(group.pk) as club:
        kept, spare = members.reread(kept), members.reread(spare)
        if not _is_spare(spare):
            raise Refusal(f"{spare} has an account, so keep that name instead.", "has_account")
        if displaced := bool(kept.user_id and spare.user_id and spare.active):
            remove(group, spare, by)
        merging.merge(kept, spare)
        step = club.steps.filter(kind=Kind.MERGED).latest("pk")
        step.facts["displaced"] = displaced
        step.save(update_fields=["facts"])


def part_records(group: Group, step: Step, by: Member) -> None:
    """Undoes `join_records`."""
    with changing_club(group.pk) as club:
        undo.undo(step, by)
        if step.facts.get("displaced"):
            let_back(group, club.members.get(pk=step.facts["members"][1]))
