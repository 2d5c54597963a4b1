"""A finished game's own page, playing it again, and sharing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from core.once import once
from core.refusal import Refusal, why_not
from games.history.summary import summary_context
from games.models import Game
from games.services.rematch import play_again, standing_table
from games.services.sharing import check_day_is_over, set_shared
from games.views.access import find_table, finished_table, turned_away


@require_safe
@never_cache
@limited(limits.FINISHED_GAMES)
def summary(request: HttpRequest, game_id: str) -> HttpResponse:
    table = finished_table(request, game_id)
    if isinstance(table, HttpResponse):
        return table
    context = {
        "game": table.game,
        "mine": table.seat_of(request.user.pk),
        "link": request.build_absolute_uri(request.path),
        "why_not_share": table.game.lesson == Game.Lesson.DAILY
        and why_not(check_day_is_over, table.game),
        **summary_context(table, request.user.pk),
    }
    return render(request, "games/history/summary.html", context)


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.NEW_TABLES)
def again(request: HttpRequest, game_id: str) -> HttpResponse:
    table, user = find_table(game_id), signed_in_user(request)
    if not table.seat_of(user.pk):
        return turned_away(request, table, "Only its players can play this game again.")
    try:
        if standing := standing_table(table, user):
            return redirect(standing)
        return once(request, lambda: redirect(play_again(game_id, user)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("game_summary", game_id)


@require_POST
@login_required(redirect_field_name=None)
@limited(limits.SHARES)
def share(request: HttpRequest, game_id: str) -> HttpResponse:
    table, user = find_table(game_id), signed_in_user(request)
    if not table.seat_of(user.pk):
        return turned_away(request, table, "Only its players can choose who sees this game.")
    shared = request.POST.get("shared") == "yes"
    try:
        set_shared(game_id, user.pk, shared=shared)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        who = "Anyone" if shared else "Only its players"
        messages.success(request, f"{who} can see this game now.")
    return redirect("game_summary", game_id)
