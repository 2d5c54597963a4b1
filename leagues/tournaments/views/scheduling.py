"""Scheduling a tournament, changing it and cancelling it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.sessions import signed_in_user
from accounts.silence import check_may_change, check_may_speak
from core import limits
from core.forms import refusals_on
from core.once import once
from core.refusal import why_not
from leagues.clubs.access import page_or_form
from leagues.models.tournament import Tournament
from leagues.tournaments.access import tournament_view
from leagues.tournaments.forms import ChangeForm, NewForm
from leagues.tournaments.services import entries, scheduling


@login_required
@page_or_form
def new(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NewForm(request.POST or None, scheduling.clubs_of(user), request.GET.get("club", ""))

    def schedule() -> HttpResponse:
        tournament = scheduling.schedule(user, form.terms(), timezone.get_current_timezone_name())
        limits.NEW_TOURNAMENTS.count(user.pk)  # afterwards, so that a refused try costs nothing
        entries.enter(tournament, user)
        messages.success(request, "It is scheduled, and you are entered. Now send people the link.")
        return redirect(tournament)

    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            return once(request, schedule)
    obstacle = why_not(scheduling.check_may_schedule, user) or why_not(check_may_speak, user.pk)
    return render(request, "leagues/tournaments/form.html", {"form": form, "obstacle": obstacle})


@login_required
@page_or_form
@tournament_view(manager=True)
def change(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":  # a late Save is refused on the form, which keeps what was typed
        scheduling.check_coming(tournament)
    form = ChangeForm(request.POST or None, scheduling.terms_of(tournament))
    if form.is_valid():
        with refusals_on(form):
            limits.TOURNAMENT_CHANGES.count(tournament.pk)
            check_may_change(request.user.pk, form.changes())
            scheduling.change(tournament, **form.changes())
            messages.success(request, "The changes are saved.")
            return redirect(tournament)
    context = {"form": form, "tournament": tournament}
    return render(request, "leagues/tournaments/form.html", context)


@require_POST
@login_required
@tournament_view(manager=True)
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if keep_weekly := "keep_weekly" in request.POST:
        limits.NEW_TOURNAMENTS.count(request.user.pk)  # it lays on the next
    scheduling.cancel(tournament, keep_weekly=keep_weekly)
    return redirect(tournament)


@require_POST
@login_required
@tournament_view(manager=True)
def put_back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    limits.TOURNAMENT_CHANGES.count(tournament.pk)
    check_may_speak(request.user.pk)  # staff may have cancelled it for its words
    scheduling.put_back(tournament)
    messages.success(request, f"{tournament} is back on.")
    return redirect(tournament)
