"""The standings, for the club and for whoever holds the public link."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.dateformat import format as format_date
from django.utils.text import get_text_list
from django.views.decorators.http import require_safe

from core import in_place, limits
from core.charts import line_chart
from core.limits import limited
from core.spreadsheets import CONTENT_TYPES
from games.models import Game
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Member, Season, Table
from leagues.scoring.points import show
from leagues.scoring.standings import TIE_BREAKS, Row
from leagues.standings.services import corrections, figures
from leagues.standings.services.by_night import ByNight, rows_of
from leagues.standings.services.reckoning import reckoning_of
from leagues.standings.views.downloads import download
from leagues.standings.views.ranking import rankings

IN_THE_CHART = 5
RIVALS_NAMED = 5
LACKING_NAMED = 12


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def standings(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    link = visit.request.build_absolute_uri(reverse("shared_standings", args=[season.share_code]))
    return _respond(
        visit.request,
        season,
        club=visit.club,
        me=visit.me,
        organiser=visit.organiser,
        public_link=link if visit.me else "",
    )


@require_safe
@limited(limits.STANDINGS)
def shared_standings(request: HttpRequest, code: str) -> HttpResponse:
    season = get_object_or_404(Season, share_code=code)
    with timezone.override(season.club.zone):
        response = _respond(request, season)
    response["X-Robots-Tag"] = "noindex"
    return response


@club_view(Level.ORGANISER, "POST")
def renew_link(visit: Visit, pk: int) -> HttpResponse:
    corrections.renew_link(visit.season(pk))
    messages.success(visit.request, "There is a new public link. The old one no longer works.")
    return redirect("standings", visit.club.slug, pk)


def _respond(request: HttpRequest, season: Season, **context: Any) -> HttpResponse:
    """The page, one member's explanation, or a file, as the address asks."""
    progress = ByNight(season)
    if request.GET.get("format") in CONTENT_TYPES:
        return download(progress, request.GET["format"])
    if "member" in request.GET:
        template = "explanation" if in_place.wanted(request) else "member"
        context |= _explanation(progress, request.GET["member"])
    else:
        template = "page"
        context |= _overview(progress, context.get("me"))
    response = render(request, f"leagues/standings/{template}.html", context | {"season": season})
    patch_vary_headers(response, ["HX-Request"])
    return response


def _overview(progress: ByNight, me: Member | None) -> dict[str, Any]:
    divisions = [
        division | _chart(progress, division["rows"][:IN_THE_CHART])
        for division in rankings(progress, me)
    ]
    tie_breaks = [TIE_BREAKS[name] for name in progress.season.tie_breaks]
    lacking = figures.lacking(progress.season)
    latest = Table.objects.filter(pk__in=sorted(lacking)[-LACKING_NAMED:]).order_by(
        "night__starts_at", "game_number", "number"
    )
    return {
        "divisions": divisions,
        "nights": progress.nights,
        "tie_breaks": tie_breaks,
        "lacking": len(lacking),
        "to_complete": latest.select_related("night__season__club"),
    }


def _level_with(row: Row, progress: ByNight) -> str:
    """By name if they are few enough, and otherwise by number."""
    if (others := len(row.sharing) - 1) > RIVALS_NAMED:
        return f"{others} others"
    return get_text_list(
        [progress.books.labels[pk] for pk in row.sharing if pk != row.member], "and"
    )


def _chart(progress: ByNight, leaders: list[Row]) -> dict[str, Any]:
    if len(progress.nights) < 2:
        return {}
    labels = [
        format_date(timezone.localtime(night.starts_at), "j M") if night.dated else night.title[:8]
        for night in progress.nights
    ]
    series = progress.running_totals(leaders)
    chart = line_chart(
        "The leaders’ points after each night. The figures follow in a table.",
        labels,
        [(name, [float(total) for total in totals]) for name, totals in series],
    )
    by_night = [
        (str(night), [show(totals[at]) for _, totals in series])
        for at, night in enumerate(progress.nights)
    ]
    return {"chart": chart, "figures": by_night}


def _explanation(progress: ByNight, member: str) -> dict[str, Any]:
    rows = rows_of(progress.books)
    row = next((row for row in rows.values() if str(row.member) == member), None)
    if row is None:
        raise Http404
    nights = {night.pk: night for night in progress.nights}
    online = Table.objects.filter(
        pk__in=[score.table for score in row.scores], game__status=Game.Status.FINISHED
    )
    replays = dict(online.values_list("pk", "game"))
    rivals = [rows[other] for other in row.figures if other != row.member]
    rivals.sort(key=lambda rival: abs(rival.rank - row.rank))
    reckoning = reckoning_of(row, progress.season)
    return {
        "row": row,
        "reckoning": reckoning,
        "games": [
            (
                nights.get(score.night),
                score,
                score.table in row.dropped,
                replays.get(score.table),
                parts,
            )
            for score, parts in reckoning.games
        ],
        "adjustments": [each for each in progress.adjustments if each.member_id == row.member],
        "level_with": _level_with(row, progress),
        "tie_break": TIE_BREAKS.get(row.decided_by),
        "figures": [(each.name, row.figures[each.member]) for each in [row, *rivals[:RIVALS_NAMED]]]
        if rivals
        else [],
        "unnamed": len(rivals[RIVALS_NAMED:]),
    }
