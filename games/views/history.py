"""The list of a player's finished games, and its downloads."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from games.history import exports, history_context
from games.history.filters import FilterForm
from games.history.listing import hidden_from, visible_seats
from games.views import summary
from games.views.access import find_player


@require_safe
@login_required
def history(request: HttpRequest) -> HttpResponse:
    context = history_context(request, signed_in_user(request))
    return render(request, "games/history/page.html", context)


@require_GET
@never_cache
@login_required
@limited(limits.HISTORY_EXPORTS)
def export(request: HttpRequest, username: str, kind: str) -> HttpResponseBase:
    viewer = signed_in_user(request)
    player = find_player(username)
    if hidden_from(player, viewer.pk):
        reason = "This player’s history is private."
        return render(request, "games/turned_away.html", {"reason": reason}, status=403)
    form = FilterForm(request.GET, player, viewer.pk)
    if not form.is_valid():
        return render(request, "games/history/bad_export.html", {"form": form}, status=400)
    seats = visible_seats(player, viewer.pk).filter(form.condition())
    if kind == "csv":
        site = request.build_absolute_uri("/").removesuffix("/")
        lines = exports.spreadsheet(seats, timezone.get_current_timezone(), site)
        content_type = "text/csv; charset=utf-8"
    else:
        lines, content_type = exports.records(seats), "application/x-ndjson"
    disposition = content_disposition_header(True, f"thirtyone-{player.username}.{kind}")
    return StreamingHttpResponse(
        lines, content_type=content_type, headers={"Content-Disposition": disposition}
    )


urlpatterns = [
    path("history/", history, name="history"),
    path("players/<str:username>/games.csv", export, {"kind": "csv"}, name="history_csv"),
    path("players/<str:username>/games.jsonl", export, {"kind": "jsonl"}, name="history_records"),
    path("games/<slug:game_id>/summary/", summary.summary, name="game_summary"),
    path("games/<slug:game_id>/again/", summary.again, name="game_again"),
    path("games/<slug:game_id>/share/", summary.share, name="game_share"),
]
