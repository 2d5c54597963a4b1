"""A night's hub, checking in, and its seating on paper."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from core import in_place
from core.refusal import Refusal
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.limits import MAX_NAME
from leagues.models import Chair, Member, Night
from leagues.models.club import by_name
from leagues.nights.cards import for_cards
from leagues.nights.forms.nights import CheckInForm, NewcomerForm
from leagues.nights.live_page import stamp_of
from leagues.nights.services import check_in
from leagues.nights.views.next_step import next_step
from leagues.standings.services.results import with_members


@dataclass
class CheckInRow:
    """One member on the check-in list."""

    member: Member
    said: str = ""
    way: str = ""

    @property
    def plays(self) -> str:
        """Where to seat them: as checked in, or else as they said."""
        away = (self.way or self.said) == check_in.Way.ONLINE and self.member.user_id
        return check_in.Way.ONLINE if away else check_in.Way.ROOM


@club_view(Level.VISITOR)
def hub(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    stamp = stamp_of(night, visit.organiser)  # first, so that it is never newer than the page
    tables = for_cards(night.tables.filter(published=True))
    me = visit.me.pk if visit.me else None
    mine = [table for table in tables if any(c.member_id == me for c in table.chairs.all())]
    context: dict[str, Any] = {
        "stamp": stamp,
        "part": "part" in visit.request.GET,
        "running": is_running(night),
        "tables": tables,
        "mine": mine,
        "others": [table for table in tables if table not in mine],
        "unfinished": sum(table.result_id is None for table in tables),
    }
    if visit.organiser and context["running"]:
        step = next_step(night)
        lines = _lines(night, step["unseated"])
        said_yes = [line for line in lines if line.said in check_in.PRESENT]
        context |= {"said_yes": said_yes, "expected": sum(not line.way for line in said_yes)}
        context |= {"lines": lines, "longest_name": MAX_NAME, **step}
    return visit.page("nights/hub", night=night, season=night.season, **context)


def is_running(night: Night) -> bool:
    return not (night.closed or night.cancelled or night.season.closed_at)


def line_of(night: Night, member: Member) -> CheckInRow:
    known = night.attendance.filter(member=member).values_list("coming", "checked_in").first()
    return CheckInRow(member, *(known or ()))


def _lines(night: Night, unseated: set[Member]) -> list[CheckInRow]:
    """Those with no seat at the published tables come first, and then those who said yes."""
    known = {
        pk: rest for pk, *rest in night.attendance.values_list("member", "coming", "checked_in")
    }
    members = by_name(night.season.club.members.filter(active=True))
    lines = [CheckInRow(member, *known.get(member.pk, ())) for member in members]
    return sorted(
        lines, key=lambda line: (line.member not in unseated, line.said not in check_in.PRESENT)
    )


@club_view(Level.ORGANISER, "POST")
def check_in_one(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    night = visit.night(pk)
    member = gone.found(visit.club.members.filter(pk=member_pk, active=True), gone.NOT_IN_CLUB)
    form = CheckInForm(visit.request.POST)
    return change_row(
        visit, night, member, lambda: check_in.check_in(night, member, form.values()["way"])
    )


def change_row(
    visit: Visit, night: Night, member: Member, change: Callable[[], object]
) -> HttpResponse:
    """Answer a button on the check-in list: with its row, refusal and all, or by going back."""
    one_row, problem = in_place.wanted(visit.request), ""
    try:
        change()
    except Refusal as refusal:
        if not one_row:
            raise
        problem = str(refusal)
    if not one_row:
        return redirect(f"{night.get_absolute_url()}#member-{member.pk}")
    line = line_of(night, member)
    return visit.page(
        "nights/checked_in", night=night, line=line, problem=problem, **next_step(night)
    )


@club_view(Level.ORGANISER, "POST")
def check_in_expected(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    count = check_in.check_in_expected(night)
    visit.done(f"Checked in {count} who said yes.")
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def newcomer(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    member = check_in.add_newcomer(night, NewcomerForm(visit.request.POST).values()["name"])
    visit.done(f"{member} has joined the club and is checked in.")
    return redirect(night)


@club_view(Level.MEMBER)
def on_paper(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    tables = list(
        night.tables.filter(published=True).prefetch_related(with_members("chairs", Chair))
    )
    seats: dict[Member, dict[int, Any]] = {}
    for table in tables:
        for chair in table.chairs.all():
            seats.setdefault(chair.member, {})[table.game_number] = table
    games = sorted({table.game_number for table in tables})
    return visit.page(
        "nights/print",
        night=night,
        season=night.season,
        games=games,
        rows=[(member, [seats[member].get(game) for game in games]) for member in by_name(seats)],
        slips=[table for table in tables if not table.online],
        lives=range(night.season.rules.lives),
    )
