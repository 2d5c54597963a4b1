"""Getting games on to a group's scoreboard, and off it.

Each is a table of a closed night, so that the group's past is a season if it becomes a club.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Block
from core import jobs
from core.refusal import Refusal
from games.models import Game, Seat
from games.services.table import GameTable
from leagues.change import announce
from leagues.clubs.services.clubs import changing_club, check_room
from leagues.groups.services import people
from leagues.limits import MAX_GAMES, MAX_IN_GROUP
from leagues.models import Chair, Group, GroupGame, Member, Night, Result, Table
from leagues.scoring.counter import Count, Taps
from leagues.standings.services import lineup
from leagues.standings.services.figures import ByMember, from_seats

SAME_SITTING = timedelta(hours=12)


def note_finish(table: GameTable, **_: Any) -> None:
    """On the moves' thread and under the game's lock, so the counting is left to a job."""
    for group_id in GroupGame.objects.filter(game=table.game.id).values_list("group", flat=True):
        jobs.enqueue(count_later, key=str(group_id), group_id=group_id)


@jobs.task(urgent=True)
def count_later(group_id: int) -> None:
    if group := Group.objects.filter(pk=group_id, season__closed_at=None).first():
        count_finished(group)


def count_finished(group: Group) -> None:
    """Places are as they fell, so when a bot wins, nobody on the scoreboard does."""
    with changing_club(group.pk):
        uncounted = group.games.filter(table=None, game__status=Game.Status.FINISHED)
        for each in uncounted.select_related("game").order_by("game__finished_at"):
            seats = each.game.seats.exclude(user=None).select_related("user")
            placed = {
                member.pk: seat
                for seat in seats
                if seat.place and (member := _member_at(group, seat))
            }
            if placed and (at := each.game.finished_at):
                places = {member: seat.place or 0 for member, seat in placed.items()}
                each.table = _add(group, places, from_seats(placed), at, Result.Source.ONLINE)
                each.save(update_fields=["table"])


def _member_at(group: Group, seat: Seat) -> Member | None:
    """Playing at the table makes a newcomer a member, but brings back nobody who has gone."""
    assert seat.user is not None
    if member := group.club.members.filter(user=seat.user).first():
        return member
    runners = [each.user_id for each in people.runners(group)]
    if (
        not seat.user.is_active
        or Block.objects.filter(user=seat.user, blocked__in=runners).exists()
        or people.is_shut_out(group, seat.user.pk)
    ):
        return None
    try:
        return people.admit(group, seat.user)
    except Refusal:  # it is full
        return None


def _add(
    group: Group,
    places: Mapping[int, int],
    figures: ByMember,
    at: datetime,
    source: str,
    by: Member | None = None,
) -> Table:
    night = _night_for(group, at)
    table = night.tables.create(
        game_number=night.games, number=1, online=source == Result.Source.ONLINE, published=True
    )
    Chair.objects.bulk_create(Chair(table=table, member_id=member) for member in places)
    lines: lineup.Lines = {member: (place, None) for member, place in places.items()}
    result = lineup.add_version(table, lines, figures, source=source, entered_by=by, entered_at=at)
    lineup.point_at(result, by)
    announce(group.season_id)
    return table


def _night_for(group: Group, at: datetime) -> Night:
    """With its count of games raised by one."""
    sitting = group.season.nights.filter(
        starts_at__range=(at - SAME_SITTING, at), closed=True, games__lt=MAX_GAMES
    )
    night = sitting.last() or Night(
        season=group.season, starts_at=at, closes_at=at, games=0, closed=True, reminded=True
    )
    night.games += 1
    night.closes_at = max(night.closes_at, at + timedelta(minutes=1))
    night.save()
    return night


def add_counted(
    group: Group,
    by: Member,
    players: Sequence[Member | str],
    so_far: Count,
    rounds: Sequence[str],
    *,
    again: bool = False,
) -> Table:
    """A finished game from the lives counter. A player given as a name is new to the group."""
    with changing_club(group.pk) as club:
        ids = [(_named(group, each) if isinstance(each, str) else each).pk for each in players]
        if club.members.filter(pk__in=ids).count() != len(ids):
            raise Refusal("One person cannot be two of the players.", "placed_twice")
        counter = [str(Taps.parse(taps).renamed(dict(enumerate(ids)))) for taps in rounds]
        lately = tables_of(group).filter(
            result__void=False, result__entered_at__gt=timezone.now() - SAME_SITTING
        )
        if not again and counter in lately.values_list("counter", flat=True):
            raise Refusal(
                "A game just like this one, round for round, is on the scoreboard already.",
                "counted_already",
            )
        places = {ids[player]: place for player, place in so_far.ranking().items()}
        figures = {ids[player]: own for player, own in so_far.figures().items()}
        table = _add(group, places, figures, timezone.now(), Result.Source.COUNTER, by)
        table.counter = counter
        table.save(update_fields=["counter"])
        return table


def _named(group: Group, name: str) -> Member:
    check_room(group.club, 1)
    if group.club.members.filter(active=True).count() >= MAX_IN_GROUP:
        raise Refusal(f"There is no room for {name}: the group is full.", "group_full")
    return group.club.members.create(name=name)


def tables_of(group: Group) -> QuerySet[Table]:
    """Newest first."""
    tables = Table.objects.filter(night__season=group.season_id)
    return tables.order_by("-night__starts_at", "-night", "-game_number")


def as_played(table: Table) -> Result:
    """Its result, whether or not that stands."""
    return [result for result in table.results.all() if not result.void][-1]


def may_strike(table: Table, member: Member) -> bool:
    """Whoever entered a game may take it off, but not put back one that someone else took off."""
    last_word = table.result.entered_by_id if table.result else None
    return member.organises or as_played(table).entered_by_id == last_word == member.pk


def set_counts(group: Group, table_id: int, by: Member, *, counts: bool) -> None:
    with changing_club(group.pk):
        table = tables_of(group).get(pk=table_id)
        if not may_strike(table, by):
            raise Refusal("Ask whoever runs the group to change that game.", "not_owner")
        if counts:
            table.result = as_played(table)
            table.save(update_fields=["result"])
        elif table.result and not table.result.void:
            void = lineup.add_version(table, {}, source=Result.Source.CORRECTED, entered_by=by)
            lineup.point_at(void, by)
