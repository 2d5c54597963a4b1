"""The table of teams, for the club and for whoever holds the standings' public link."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from core import in_place, limits
from core.limits import limited
from core.spreadsheets import CONTENT_TYPES
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.downloads import spreadsheet
from leagues.models import Member, Night, Season
from leagues.scoring.points import show
from leagues.scoring.teams import TeamRow
from leagues.standings.services.standings import books_of
from leagues.teams.services.lineups import Lineups, team_table

NO_TEAM = "This team is not in the season. If it was before, an organiser has removed it."
FACES = 4


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def season_teams(visit: Visit, pk: int) -> HttpResponse:
    back = reverse("standings", args=[visit.club.slug, pk])
    viewer = {"club": visit.club, "me": visit.me, "organiser": visit.organiser}
    return _respond(visit.request, visit.season(pk), players_address=back, **viewer)


@require_safe
@limited(limits.STANDINGS)
def shared_teams(request: HttpRequest, code: str) -> HttpResponse:
    season = get_object_or_404(Season, share_code=code)
    back = reverse("shared_standings", args=[code])
    with timezone.override(season.club.zone):
        try:
            response = _respond(request, season, players_address=back)
        except gone.Gone:
            response = (
                gone.in_words(NO_TEAM) if in_place.wanted(request) else redirect(request.path)
            )
    response["X-Robots-Tag"] = "noindex"
    return response


def _respond(request: HttpRequest, season: Season, **context: Any) -> HttpResponse:
    """The page, one team's working, or a file, as the address asks."""
    lineups = Lineups(season)
    rows = team_table(books_of(season), lineups) if lineups.teams else []
    scored = {night for row in rows for night in row.nights}
    nights = [night for night in season.nights.all() if night.pk in scored]
    if request.GET.get("format") in CONTENT_TYPES:
        return _download(lineups, rows, nights, request.GET["format"])
    if "team" in request.GET:
        template = "working" if in_place.wanted(request) else "team"
        context |= _working(lineups, rows, nights, request.GET["team"])
    else:
        template = "table"
        context |= {"lines": _lines(lineups, rows, nights, context.get("me")), "nights": nights}
    context |= {"season": season, "best": lineups.best}
    response = render(request, f"leagues/teams/{template}.html", context)
    patch_vary_headers(response, ["HX-Request"])
    return response


def _lines(
    lineups: Lineups, rows: Sequence[TeamRow], nights: Sequence[Night], me: Member | None
) -> list[dict[str, Any]]:
    return [
        {
            "row": row,
            "faces": lineups.players[row.team][:FACES],
            "mine": me is not None and lineups.now.get(me.pk) == row.team,
            "latest": row.nights.get(nights[-1].pk) if nights else None,
        }
        for row in rows
    ]


def _working(
    lineups: Lineups, rows: Sequence[TeamRow], nights: Sequence[Night], team: str
) -> dict[str, Any]:
    row = next((row for row in rows if str(row.team) == team), None)
    if row is None:
        raise gone.Gone(NO_TEAM)
    names = lineups.season.club.labels_by_id

    def named(players: Sequence[tuple[int, Fraction]]) -> list[tuple[str, str]]:
        return [(names[member], show(points)) for member, points in players]

    return {
        "row": row,
        "players": [names[member] for member in lineups.players[row.team]],
        "working": [
            (night, named(taken.counted), named(taken.dropped), taken.points)
            for night in nights
            if (taken := row.nights.get(night.pk))
        ],
        "any_dropped": any(taken.dropped for taken in row.nights.values()),
    }


def _download(
    lineups: Lineups, rows: Sequence[TeamRow], nights: Sequence[Night], kind: str
) -> HttpResponse:
    season, names = lineups.season, lineups.season.club.labels_by_id
    lines: list[list[object]] = [["rank", "team", "players", "points", *map(str, nights)]]
    for row in rows:
        players = ", ".join(names[member] for member in lineups.players[row.team])
        taken = [row.nights.get(night.pk) for night in nights]
        by_night = [each and Decimal(show(each.points)) for each in taken]
        lines.append([row.rank, row.name, players, Decimal(show(row.points)), *by_night])
    return spreadsheet(f"{season.club} {season}", "Teams", lines, kind)
