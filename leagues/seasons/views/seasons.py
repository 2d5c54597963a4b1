"""A season's nights, its settings, and its end."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from core.forms import refusals_on
from core.once import once
from games.display.words.house_rules import in_words
from leagues.clubs.access import Level, Visit, club_view
from leagues.formats.forms import FormatForm
from leagues.models import Season
from leagues.scoring.standings import TIE_BREAKS
from leagues.seasons.forms.seasons import SeasonForm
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
        sequel=seasons.sequel_of(season),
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
    posted = visit.request.POST.copy()
    posted.pop("shown", None)  # the other form's
    choice = FormatForm(posted or None, visit.club, Season())
    if form.is_valid() and choice.is_valid():
        with refusals_on(form):
            start = partial(seasons.start_season, visit.club, **form.settings() | choice.settings())
            return once(visit.request, lambda: redirect(start()))
    return visit.page("seasons/settings", form=form, choice=choice)


@club_view(Level.ORGANISER, "GET POST")
def season_settings(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    form = SeasonForm(visit.request.POST or None, season)
    if form.is_valid():
        with refusals_on(form):
            seasons.change_settings(pk, **form.settings())
            visit.done("Settings saved.")
            return redirect(season)
    return visit.page("seasons/settings", season=season, form=form)


@club_view(Level.ORGANISER, "POST")
def renew_members_code(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    seasons.renew_members_code(season)
    messages.success(visit.request, "The calendar and the big screen have new addresses.")
    return redirect(season)


@club_view(Level.ORGANISER, "GET POST")
def close(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    if visit.request.method == "POST":
        if not season.closed_at:
            seasons.close_season(pk)
        visit.done(
            f"{season} is closed.", undo=reverse("season_reopen", args=[visit.club.slug, pk])
        )
    if visit.request.method == "POST" or season.closed_at:
        return redirect(season)
    return visit.page(
        "seasons/close",
        season=season,
        champions=finals.champions(season),
        by_final=bool(finals.final_winners(season)),
        unfinished=seasons.unfinished_tables(season),
    )


@club_view(Level.ORGANISER, "POST")
def reopen(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    if season.closed_at:
        seasons.reopen_season(season)
    visit.done(f"{season} is open again. The title is decided when you close it.")
    return redirect(season)
