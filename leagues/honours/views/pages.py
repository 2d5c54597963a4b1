"""The honours board, the all-time table and a member's page, for all who may see the club."""

from collections.abc import Sequence
from decimal import Decimal

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from core import limits
from core.limits import limited
from core.spreadsheets import CONTENT_TYPES
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.downloads import spreadsheet
from leagues.honours.services.annals import Annals, Career
from leagues.honours.services.head_to_head import rivalries
from leagues.honours.services.rankings import ORDERS, all_time, records
from leagues.models import Member
from leagues.scoring.points import show

PER_PAGE = 100
COLUMNS = {
    "titles": "Titles",
    "cups": "Cups",
    "played": "Played",
    "wins": "Won",
    "points": "Points",
}


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def board(visit: Visit) -> HttpResponse:
    annals = Annals(visit.club)
    if visit.request.GET.get("format") in CONTENT_TYPES:
        lines = [
            [title.year, title.label, title.name, title.team, winner.name]
            for title in annals.titles
            for winner in title.winners
        ]
        return _file(visit, "Honours", [["year", "honour", "name", "team", "winner"], *lines])
    return visit.page("honours/board", titles=annals.titles, records=records(annals))


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def table(visit: Visit) -> HttpResponse:
    asked = visit.request.GET
    by = asked["by"] if asked.get("by") in ORDERS else "titles"
    rows = all_time(Annals(visit.club), by)
    if asked.get("format") in CONTENT_TYPES:
        lines = [
            [rank, c.name, c.titles, c.cups, c.played, c.wins, Decimal(show(c.points))]
            for rank, c in rows
        ]
        return _file(visit, "All-time table", [["rank", "name", *COLUMNS], *lines])
    page = Paginator(rows, PER_PAGE).get_page(asked.get("page"))
    return visit.page("honours/all_time", rows=page, by=by, columns=COLUMNS.items())


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def career(visit: Visit, pk: int) -> HttpResponse:
    """A visitor sees only those whom the standings or the board already name."""
    member = gone.found(Member.with_deleted.filter(club=visit.club, pk=pk), gone.NO_MEMBER)
    if member.merged_into_id:
        return redirect("member_career", visit.club.slug, member.merged_into_id)
    annals = Annals(visit.club)
    if not visit.me and pk not in annals.careers:
        raise gone.Gone("There are no results or titles to show here.")
    found = annals.careers.get(pk) or Career(visit.club.label(member), pk)
    rivals = rivalries(annals, pk)
    response = visit.page(
        "honours/career",
        member=member,
        career=found,
        seasons=[(season, annals.summaries[season], finish) for season, finish in found.seasons],
        rivals=Paginator(rivals, PER_PAGE).get_page(visit.request.GET.get("page")),
        with_me=next((each for each in rivals if visit.me and each.member == visit.me.pk), None),
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def _file(visit: Visit, title: str, lines: Sequence[Sequence[object]]) -> HttpResponse:
    return spreadsheet(str(visit.club), title, lines, visit.request.GET["format"])
