"""Finding the tournament that a request is about."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from core import limits
from core.refusal import Refusal
from leagues.models.tournament import Tournament
from leagues.tournaments.services import entries, scheduling
from leagues.tournaments.services.change import whole

View = Callable[[HttpRequest, Tournament], HttpResponse]
Routed = Callable[[HttpRequest, str], HttpResponse]


def tournament_view(*, manager: bool = False) -> Callable[[View], Routed]:
    """For those who may see it, or only its managers. A Refusal is shown on its page."""

    def guard(view: View) -> Routed:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str) -> HttpResponse:
            tournament = get_object_or_404(whole(), club__slug=slug)
            if not entries.may_see(tournament, request.user):
                return _for_members(request, tournament)
            if manager and not scheduling.may_manage(tournament, request.user):
                raise PermissionDenied
            if request.method == "POST":
                limits.CLUB_CHANGES.count(limits.asker(request))
            try:
                return view(request, tournament)
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return redirect(tournament)

        return never_cache(guarded)

    return guard


def _for_members(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(tournament.get_absolute_url())
    return render(request, "leagues/tournaments/for_members.html", status=404)
