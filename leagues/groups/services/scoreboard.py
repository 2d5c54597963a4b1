"""Who has won most at a group's table, added up afresh from the results that stand."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from games.display.words.lists import listed
from leagues.models import Group, Member, Placing
from leagues.models.club import name_order


class Period(StrEnum):
    MONTH = "month"
    YEAR = "year"
    ALL = "all"


class Score(NamedTuple):
    rank: int
    member: Member
    wins: int
    played: int


def start_of(period: Period, group: Group) -> datetime | None:
    today = timezone.localdate(timezone=group.club.zone)
    month = today.month if period == Period.MONTH else 1
    return None if period == Period.ALL else datetime(today.year, month, 1, tzinfo=group.club.zone)


def scoreboard(group: Group, period: Period = Period.ALL) -> list[Score]:
    return scoreboards([group.pk], start_of(period, group))[group.pk]


def scoreboards(
    group_ids: Collection[int], since: datetime | None = None
) -> defaultdict[int, list[Score]]:
    """By group id, in two queries. Those level on wins share a rank."""
    placings = Placing.objects.filter(member__club__in=group_ids, result__stands_at__isnull=False)
    if since:
        placings = placings.filter(result__entered_at__gte=since)
    sums = placings.order_by().values_list("member")
    totals = {
        member: (wins, played)
        for member, wins, played in sums.annotate(
            wins=Count("pk", filter=Q(place=1)), played=Count("pk")
        )
    }
    members = Member.objects.filter(pk__in=totals).select_related("user")
    boards: defaultdict[int, list[Score]] = defaultdict(list)
    for member in sorted(members, key=lambda m: (-totals[m.pk][0], totals[m.pk][1], name_order(m))):
        board, (wins, played) = boards[member.club_id], totals[member.pk]
        rank = board[-1].rank if board and board[-1].wins == wins else len(board) + 1
        board.append(Score(rank, member, wins, played))
    return boards


def headline(board: list[Score], viewer_id: int | None = None) -> str:
    if not board:
        return "No games on the scoreboard yet"
    leaders = [score for score in board if score.rank == 1]
    _, first, wins, played = leaders[0]
    if not wins:
        return "Nobody in the group has won yet"
    won = "1 win" if wins == 1 else f"{wins} wins"
    if len(leaders) > 3:
        return f"{len(leaders)} players share the lead with {won} each"
    if len(leaders) > 1:
        return f"{listed([str(each.member) for each in leaders])} share the lead with {won} each"
    if viewer_id and first.user_id == viewer_id:
        return f"You lead with {won} from {played}"
    return f"{first} leads with {won} from {played}"
