"""A season's hub, its settings, and its end."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from core.forms import refusals_on
from games.display.words.house_rules import in_words
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Season
from leagues.models.club import told_apart
from leagues.scoring.standings import TIE_BREAKS
from leagues.seasons.forms.seasons import NextSeasonForm, SeasonForm, VersionForm, posted_divisions
from leagues.seasons.services import finals, seasons
from leagues.standings.services.standings import books_of


@club_view(Level.VISITOR)
def hub(visit: Visit, pk: int) -> HttpResponse:
    season, now = visit.season(pk), timezone.now()
    nights = list(season.nights.all())
    ahead = [night for night in nights if not night.closed and night.closes_at > now]
    past = [night for night in reversed(nights) if night not in ahead]
    # Closing a season cancels its last dates, which would otherwise head the list.
    played = set(season.nights.filter(tables__result__void=False).distinct())
    unplayed = [night for night in past if season.closed_at and night not in played]
    feed = visit.request.build_absolute_uri(reverse("season_calendar", args=[season.members_code]))
    return visit.page(
        "seasons/hub",
        season=season,
        ahead=ahead,
        past=[night for night in past if night not in unplayed],
        unplayed=unplayed,
        next_night=next((night for night in ahead if not night.cancelled), None),
        divisions=books_of(season).divisions(),
        rules=in_words(season.rules),
        tie_breaks=[TIE_BREAKS[key] for key in season.tie_breaks],
        subscribe="webcal:" + feed.partition(":")[2],
    )


@club_view(Level.ORGANISER, "GET POST")
def new_season(visit: Visit) -> HttpResponse:
    form = SeasonForm(visit.request.POST or None, Season())
    if form.is_valid():
        with refusals_on(form):
            return redirect(seasons.start_season(visit.club, **form.settings()))
    return visit.page("seasons/settings", form=form)


@club_view(Level.ORGANISER, "GET POST")
def season_settings(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    form = SeasonForm(visit.request.POST or None, season)
    if form.is_valid():
        with refusals_on(form):
            seasons.change_settings(pk, **form.settings())
            messages.success(visit.request, "Settings saved.")
            return redirect(season)
    return visit.page("seasons/settings", season=season, form=form)


@club_view(Level.ORGANISER, "POST")
def renew_members_code(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    seasons.renew_members_code(season)
    messages.success(visit.request, "The calendar and the big screen have new addresses.")
    return redirect(season)


def _division_rows(
    visit: Visit, season: Season, chosen: Mapping[int, str], before: Mapping[int, str]
) -> list[dict[str, object]]:
    """Top division first, each with the way that it would move."""
    level = {name: at for at, name in enumerate(season.divisions)}
    labels = told_apart(visit.club.members.filter(active=True).select_related("user"))
    rows: list[dict[str, object]] = []
    for member in sorted(labels, key=lambda each: level.get(chosen.get(each.pk), len(level))):
        now, was = level.get(chosen.get(member.pk)), level.get(before.get(member.pk))
        move = "" if now is None or was in (None, now) else "up" if now < (was or 0) else "down"
        rows.append(
            {"pk": member.pk, "name": labels[member], "in": chosen.get(member.pk), "move": move}
        )
    return rows if level else []


def _as_posted(visit: Visit, divisions: Mapping[int, str]) -> dict[int, str]:
    active = visit.club.members.filter(active=True).values_list("pk", flat=True)
    return posted_divisions(visit.request.POST, {pk: divisions.get(pk, "") for pk in active})


@club_view(Level.ORGANISER, "GET POST")
def divisions(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    chosen = _as_posted(visit, dict(season.entries.values_list("member", "division")))
    form = VersionForm(visit.request.POST or None, initial={"version": season.version})
    if form.is_valid():
        with refusals_on(form):
            seasons.set_divisions(pk, form.cleaned_data["version"], chosen)
            messages.success(visit.request, "Divisions saved.")
            return redirect(season)
    rows = _division_rows(visit, season, chosen, {})
    return visit.page("seasons/divisions", season=season, form=form, rows=rows)


@club_view(Level.ORGANISER, "GET POST")
def close(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    if visit.request.method == "POST":
        seasons.close_season(pk)
    if visit.request.method == "POST" or season.closed_at:
        return redirect(season)
    return visit.page(
        "seasons/close",
        season=season,
        champions=finals.champions(season),
        by_final=bool(finals.final_winners(season)),
        unfinished=seasons.unfinished_tables(season),
    )


@club_view(Level.ORGANISER, "GET POST")
def next_season(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    chosen = _as_posted(visit, seasons.propose_divisions(season))
    form = NextSeasonForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(seasons.start_next(season, form.cleaned_data["name"], chosen))
    books = books_of(season)
    rows = _division_rows(visit, season, chosen, {pk: books.division_of(pk) for pk in chosen})
    return visit.page("seasons/next", season=season, form=form, rows=rows)
