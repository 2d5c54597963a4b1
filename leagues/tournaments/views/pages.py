"""The list of tournaments, a tournament's page, and entering it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.sessions import signed_in_user
from accounts.silence import check_may_speak
from core import limits
from core.limits import limited
from core.refusal import why_not
from games.display.words.house_rules import in_words, rules_name
from leagues.models.tournament import Tournament
from leagues.tournaments.access import tournament_view
from leagues.tournaments.services import board, entries, overview, running, scheduling

A_PAGE = 20


@require_safe
@limited(limits.STANDINGS)
def tournament_list(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    past = Paginator(overview.past(user_id), A_PAGE).get_page(request.GET.get("past"))
    context = {
        "coming": Paginator(overview.coming(user_id), A_PAGE).get_page(request.GET.get("page")),
        "past": past,
        "finished": overview.with_winners(past),
        "cancelled": overview.cancelled_by(user_id),
    }
    return render(request, "leagues/tournaments/list.html", context)


@require_safe
@limited(limits.STANDINGS)
@tournament_view()
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _show(request, tournament, guests.NameForm() if guests.needs_name(request) else None)


def _show(request: HttpRequest, tournament: Tournament, form: forms.Form | None) -> HttpResponse:
    user, rules = request.user, tournament.season.rules
    context = {
        "tournament": tournament,
        "club": tournament.club,
        "board": board.Board(tournament, user.pk),
        "form": form,
        "obstacle": why_not(entries.check_may_enter, tournament, user),
        "manages": scheduling.may_manage(tournament, user),
        "rules_name": rules_name(rules),
        "rules": in_words(rules),
        "fewest": running.FEWEST,
        "called_off_at": tournament.night.starts_at + running.WAITS_FOR_MORE,
    }
    if tournament.state == Tournament.State.CANCELLED:
        too_late = why_not(scheduling.check_may_put_back, tournament)
        context["no_putting_back"] = too_late or why_not(check_may_speak, user.pk)
    name = "live" if "part" in request.GET else "page"
    return render(request, f"leagues/tournaments/{name}.html", context)


@require_POST
@guests.or_sign_in
@tournament_view()
def enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    name = ""
    if guests.needs_name(request):
        if not (form := guests.NameForm(request.POST)).is_valid():
            return _show(request, tournament, form)
        entries.check_may_enter(tournament, request.user)  # before a guest is made for nothing
        name = form.cleaned_data["name"]
    entries.enter(tournament, guests.enter(request, name))
    return redirect(tournament)


@require_POST
@login_required
@tournament_view()
def withdraw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = signed_in_user(request)
    entries.withdraw(tournament, user, only_before_start="before_start" in request.POST)
    said = f"You have withdrawn from {tournament}."
    if user.pk in board.open_games(tournament):
        said += " Your game in this round still counts."
    messages.success(request, said)
    return redirect(tournament if entries.may_see(tournament, user) else "tournaments")
