"""Who is in which division, this season and next."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from core.forms import refusals_on
from core.once import once
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Season
from leagues.seasons.forms.seasons import DivisionsForm, NextSeasonForm, posted_divisions
from leagues.seasons.services import seasons

UNDECIDED = "?"


def _members(visit: Visit) -> dict[int, str]:
    return {member.pk: label for member, label in visit.club.labels.items() if member.active}


def _top_first(season: Season, rows: list[dict[str, Any]], key: str) -> list[dict[str, Any]]:
    level = {name: at for at, name in enumerate(season.divisions)}
    return sorted(rows, key=lambda row: level.get(row[key], len(level))) if level else []


@club_view(Level.ORGANISER, "GET POST")
def divisions(visit: Visit, pk: int) -> HttpResponse:
    season, members = visit.season(pk), _members(visit)
    now = dict(season.entries.values_list("member", "division"))
    form = DivisionsForm(visit.request.POST or None, season, members, now)
    if form.is_valid():
        with refusals_on(form):
            seasons.set_divisions(pk, form.counter("version", season.version), form.moves())
            visit.done("Divisions saved.")
            return redirect(season)
    chosen = posted_divisions(form.data, {member: now.get(member, "") for member in members})
    rows = [
        {"pk": pk, "name": name, "in": chosen[pk], "errors": form.errors.get(f"member-{pk}")}
        for pk, name in members.items()
    ]
    return visit.page(
        "seasons/divisions", season=season, form=form, rows=_top_first(season, rows, "in")
    )


@club_view(Level.ORGANISER, "GET POST")
def next_season(visit: Visit, pk: int) -> HttpResponse:
    season, members, data = visit.season(pk), _members(visit), visit.request.POST
    promotion = seasons.promotion_in(season)
    tied = {row.member for tie in promotion.ties for row in tie.rows}
    proposed = {member: promotion.divisions.get(member, "") for member in members}
    chosen = posted_divisions(data, proposed if data else proposed | dict.fromkeys(tied, UNDECIDED))
    form = NextSeasonForm(data or None)
    if data and UNDECIDED in chosen.values():
        form.add_error(None, "Choose a division for each player who is level.")
    if form.is_valid():
        with refusals_on(form):
            start = partial(seasons.start_next, season, form.cleaned_data["name"], chosen)
            return once(visit.request, lambda: redirect(start()))
    was = _finished_in(season, promotion.rows)
    order = {name: at for at, name in enumerate(season.divisions)}
    rows = [
        {
            "pk": member,
            "name": members[member],
            "in": chosen[member],
            "was": was.get(member),
            "row": promotion.rows.get(member),
            "tied": member in tied,
            "move": _way(order.get(was.get(member)), order.get(chosen[member])),
        }
        for member in dict.fromkeys([*promotion.rows, *members])
        if member in members
    ]
    return visit.page(
        "seasons/next",
        season=season,
        form=form,
        rows=_top_first(season, rows, "was"),
        ties=promotion.ties,
        sequel=seasons.sequel_of(season),
    )


def _finished_in(season: Season, members: Mapping[int, object]) -> dict[int, str]:
    entered = dict(
        season.entries.filter(division__in=season.divisions).values_list("member", "division")
    )
    return {member: entered.get(member) or season.divisions[-1] for member in members}


def _way(was: int | None, now: int | None) -> str:
    return "" if was is None or now is None or was == now else "up" if now < was else "down"
