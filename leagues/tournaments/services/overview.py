"""Lists of tournaments: the main one, the home page's, a club's, and a player's trophies."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from leagues.models import Attendance, Club
from leagues.models.tournament import Tournament, Trophy
from leagues.tournaments.services import entries
from leagues.tournaments.services.change import whole

State, Way = Tournament.State, Attendance.Way
LIVE = (State.COMING, *Tournament.UNDER_WAY)
AT_A_GLANCE = 3
NEWS_FOR = timedelta(days=7)
MOST_TROPHIES = 24


def with_entries(tournaments: QuerySet[Tournament], user_id: int | None) -> QuerySet[Tournament]:
    """Each gains `entered`, whether this person has, and `size`."""
    theirs = Attendance.objects.filter(
        night=OuterRef("night"), coming=Way.ONLINE, member__user__pk__in=[user_id]
    )
    counted = Q(night__attendance__coming=Way.ONLINE, night__attendance__member__active=True)
    return tournaments.annotate(
        entered=Exists(theirs), size=Count("night__attendance", filter=counted)
    )


def coming(user_id: int | None) -> QuerySet[Tournament]:
    """Or under way. Their own come first."""
    live = with_entries(entries.listed_for(user_id).filter(state__in=LIVE), user_id)
    return live.order_by("-entered", "night__starts_at", "pk")


def at_a_glance(user_id: int) -> list[Tournament]:
    return list(coming(user_id)[:AT_A_GLANCE])


def past(user_id: int | None) -> QuerySet[Tournament]:
    finished = entries.listed_for(user_id).filter(state=State.FINISHED)
    return finished.order_by("-night__starts_at", "-pk")


def with_winners(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, list[Trophy]]]:
    winners = defaultdict(list)
    firsts = Trophy.objects.filter(tournament__in=[each.pk for each in tournaments], place=1)
    for trophy in firsts.select_related("user").order_by("pk"):
        winners[trophy.tournament_id].append(trophy)
    return [(each, winners[each.pk]) for each in tournaments]


def cancelled_by(user_id: int | None) -> list[Tournament]:
    """Those of this maker that could still be put back on."""
    theirs = whole().filter(maker__pk__in=[user_id], state=State.CANCELLED)
    ahead = theirs.filter(night__starts_at__gt=timezone.now())
    return list(ahead.order_by("night__starts_at")[: 2 * AT_A_GLANCE])


def of_club(club: Club, user_id: int | None) -> list[Tournament]:
    """Those to come, and any that it has just played."""
    ours = with_entries(entries.listed_for(user_id).filter(for_club=club), user_id)
    lately = Q(state=State.FINISHED, night__starts_at__gt=timezone.now() - NEWS_FOR)
    shown = ours.filter(Q(state__in=LIVE) | lately)
    return list(shown.order_by("night__starts_at")[: 2 * AT_A_GLANCE])


class Shelf(NamedTuple):
    trophies: list[tuple[Trophy, bool]]  # and whether the viewer may see its tournament
    more: int


def trophies_of(player: User, viewer_id: int | None) -> Shelf:
    """The best first. For a profile that the viewer may see."""
    theirs = player.trophies.select_related("tournament__club", "tournament__night")
    shown = list(theirs.order_by("place", "-tournament__night__starts_at")[:MOST_TROPHIES])
    if not shown:
        return Shelf([], 0)
    visible = entries.visible_to(viewer_id).filter(pk__in=[each.tournament_id for each in shown])
    known = set(visible.values_list("pk", flat=True))
    more = theirs.count() - len(shown) if len(shown) == MOST_TROPHIES else 0
    return Shelf([(each, each.tournament_id in known) for each in shown], more)
