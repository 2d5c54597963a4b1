"""The next night at each of a person's clubs, for their home page."""

from typing import NamedTuple

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from leagues.models import Attendance, Chair, Member, Night, Table

MOST = 5


class Upcoming(NamedTuple):
    night: Night
    table: Table | None  # where they are to play next, once the draw is out
    coming: str  # their answer, if they have given one

    @property
    def usual_way(self) -> str:
        return Attendance.Way.ONLINE if self.night.is_window else Attendance.Way.ROOM


def nights_of(user_id: int) -> list[Upcoming]:
    """Soonest first, in three queries at most."""
    nights = list(_next_nights(user_id))
    mine = {"member__user": user_id, "member__active": True}
    said = dict(Attendance.objects.filter(night__in=nights, **mine).values_list("night", "coming"))
    chairs = Chair.objects.filter(
        table__night__in=nights, table__published=True, table__result=None, **mine
    )
    latest_first = chairs.select_related("table").order_by("-table__game_number")
    tables = {chair.table.night_id: chair.table for chair in latest_first}
    for night in nights:
        if table := tables.get(night.pk):
            table.night = night
    return [Upcoming(night, tables.get(night.pk), said.get(night.pk, "")) for night in nights]


def _next_nights(user_id: int) -> QuerySet[Night]:
    clubs = Member.objects.filter(user=user_id, active=True).values("club")
    to_come = Night.objects.filter(
        season__club__in=clubs,
        season__club__deleted_at=None,
        season__deleted_at=None,
        season__closed_at=None,
        closes_at__gt=timezone.now(),
        dated=True,
        cancelled=False,
        closed=False,
    )
    nth = Window(RowNumber(), partition_by=F("season__club"), order_by=("starts_at", "pk"))
    # Ids first, since Django is slow to filter on a window that has many columns beside it.
    first = to_come.annotate(nth=nth).filter(nth=1).values("pk")
    return Night.objects.filter(pk__in=first).select_related("season__club")[:MOST]
