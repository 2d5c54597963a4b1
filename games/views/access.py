"""Finding a game for a request, and turning away those who may not see it."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from core import limits
from games.learning import daily
from games.models import Game
from games.services.table import GameTable


def find_table(game_id: str) -> GameTable:
    try:
        return GameTable.load(game_id)
    except Game.DoesNotExist:
        raise Http404 from None


def finished_table(
    request: HttpRequest, game_id: str, too_early: str = "", limit: tuple[int, int] | None = None
) -> GameTable | HttpResponse:
    """The guard of each page that plays a game through again: its table, or the answer to give.

    An unfinished game is refused with `too_early`, or without that leads to its table.
    `limit` is so many in so many seconds, for a page that is not `limited` already.
    """
    if limit and not limits.allow(f"finished-game:{limit}:{limits.asker(request)}", *limit):
        return render(request, "429.html", {"sentence": limits.TRY_LATER}, status=429)
    table = find_table(game_id)
    if not (table.open_to(request.user.pk) or daily.opens(table, request.user.pk)):
        return turned_away(request, table)
    if not table.finished:
        return turned_away(request, table, too_early) if too_early else redirect(table.game)
    return table


def find_player(username: str) -> User:
    if not username.isprintable():
        raise Http404
    people = User.objects.filter(is_active=True).select_related("profile", "rating")
    return get_object_or_404(people, username__iexact=username)


def turned_away(
    request: HttpRequest, table: GameTable, reason: str = "", heading: str = ""
) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if not reason:
        started = "This game has already started, and only its players can see it."
        reason = "Only its players can see this game." if table.finished else started
    return render(
        request, "games/turned_away.html", {"reason": reason, "heading": heading}, status=403
    )
