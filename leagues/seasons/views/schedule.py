"""A season's calendar: adding and moving nights, the final, answers and reminders."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from core.forms import refusals_on
from core.once import once
from core.refusal import why_not
from leagues.clubs.access import Level, Visit, back, club_view
from leagues.clubs.services import clubs, members
from leagues.models import Season
from leagues.seasons.forms.schedule import (
    AddNightsForm,
    FinalistsForm,
    MoveNightForm,
    NightForm,
    as_it_stands,
)
from leagues.seasons.services import calendar, finals, reminders, schedule
from leagues.standings.services.standings import making_the_cut


def _site(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


def _scheduled(visit: Visit, season: Season, message: str) -> HttpResponse:
    clubs.change_settings(visit.club, address=_site(visit.request)[:300])
    visit.done(message)
    return redirect(season)


def _a_week_on(season: Season) -> dict[str, object]:
    last = season.nights.filter(cancelled=False, dated=True).last()
    if last is None:
        return {"day": timezone.localdate()}
    like = as_it_stands(last)
    return like | {"name": "", "day": max(like["day"] + timedelta(weeks=1), timezone.localdate())}


@club_view(Level.ORGANISER, "GET POST")
def add_nights(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    once_for_a_cup = {"weeks": 0} if season.is_cup else {}
    form = AddNightsForm(visit.request.POST or None, initial=_a_week_on(season) | once_for_a_cup)
    if form.is_valid():
        with refusals_on(form):
            return once(visit.request, lambda: _add_nights(visit, season, form))
    return visit.page("clubs/form", season=season, form=form, heading="Add nights", action="Add")


def _add_nights(visit: Visit, season: Season, form: AddNightsForm) -> HttpResponse:
    weeks, count = form.cleaned_data["weeks"], form.cleaned_data["count"]
    starts = schedule.recurring(form.start(), weeks, count if weeks else 1)
    added = len(schedule.add_nights(season.pk, starts, **form.details()))
    news = "1 night added." if added == 1 else f"{added} nights added."
    if added < len(starts):
        news += " The other dates had a night at that time already."
    return _scheduled(visit, season, news)


@club_view(Level.ORGANISER, "GET POST")
def edit_night(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    form = MoveNightForm(visit.request.POST or None, initial=as_it_stands(night))
    if form.is_valid():
        with refusals_on(form):
            moves = form.counter("moves", night.moves)
            schedule.change_night(night, moves, form.start(), **form.details())
            night.refresh_from_db()
            closed = "Night saved. It is still closed: you can reopen it on its own page."
            return _scheduled(visit, night.season, closed if night.closed else "Night saved.")
    check = schedule.check_restoring if night.cancelled else schedule.check_cancelling
    return visit.page(
        "seasons/night_edit",
        season=night.season,
        night=night,
        form=form,
        obstacle=why_not(check, night),
    )


@club_view(Level.ORGANISER, "POST")
def cancel_night(visit: Visit, pk: int) -> HttpResponse:
    night, cancelled = visit.night(pk), "restore" not in visit.request.POST
    schedule.set_cancelled(night, cancelled=cancelled)
    news = f"{night} is cancelled." if cancelled else f"{night} is back on."
    return _scheduled(visit, night.season, news)


@club_view(Level.ORGANISER, "GET POST")
def final(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    form = _final_form(visit.request.POST or None, season)

    def add() -> HttpResponse:
        schedule.add_nights(pk, [form.start()], final=True, **form.details())
        return _scheduled(visit, season, "The final is in the calendar.")

    if form.is_valid():
        with refusals_on(form):
            return once(visit.request, add)
    return _final_page(visit, season, form, None)


def _final_form(data: QueryDict | None, season: Season) -> NightForm:
    return NightForm(data, initial=_a_week_on(season) | {"games": 1})


def _final_page(
    visit: Visit, season: Season, form: NightForm, picks: FinalistsForm | None
) -> HttpResponse:
    rows = finals.contenders(season)
    picks = picks or FinalistsForm(None, rows, finals.finalists(season))
    return visit.page(
        "seasons/final",
        season=season,
        form=form,
        picks=picks,
        final=season.nights.filter(final=True, cancelled=False).first(),
        rows=rows,
        tied=len(making_the_cut(season, rows)) > season.final_size,
        ticked={str(pk) for pk in picks["member"].value()},
        settled=why_not(finals.check_not_seated, season),
        picked=season.finalists.exists(),
    )


@club_view(Level.ORGANISER, "POST")
def pick_finalists(visit: Visit, pk: int) -> HttpResponse:
    season, posted = visit.season(pk), visit.request.POST
    picks = FinalistsForm(posted, finals.contenders(season), finals.finalists(season))
    if "follow" in posted or picks.is_valid():
        with refusals_on(picks):
            finals.pick_finalists(pk, [] if "follow" in posted else picks.cleaned_data["member"])
            visit.done("Finalists saved.")
            return redirect("season_final", visit.club.slug, pk)
    return _final_page(visit, season, _final_form(None, season), picks)


@club_view(Level.MEMBER, "POST")
def answer(visit: Visit, pk: int) -> HttpResponse:
    schedule.answer(visit.night(pk), visit.member, visit.request.POST.get("coming", ""))
    return back(visit)


@require_safe
def calendar_feed(request: HttpRequest, code: str) -> HttpResponse:
    season = get_object_or_404(Season, members_code=code)
    feed = calendar.feed(season, _site(request))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


@csrf_exempt  # the signed link is the proof, and mail apps post to it with no cookie
@require_http_methods(["GET", "HEAD", "POST"])
def reminders_off(request: HttpRequest, token: str) -> HttpResponse:
    member = reminders.member_for(token)
    if member is None:
        return render(request, "leagues/clubs/dead_link.html", status=404)
    if request.method == "POST":
        member.reminders = "on" in request.POST
        members.change_details(member, reminders=member.reminders)
    return render(request, "leagues/seasons/reminders.html", {"member": member})
