"""Finding a game for a request, and turning away those who may not see it."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from games.models import Game
from games.services.table import Table


def find_table(game_id: str) -> Table:
    try:
        return Table.load(game_id)
    except Game.DoesNotExist:
        raise Http404 from None


def signed_in_user(request: HttpRequest) -> User:
    """For a view that has already required a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def turned_away(request: HttpRequest, table: Table, reason: str = "") -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if not reason:
        started = "This game has already started, and only its players can see it."
        reason = "Only its players can see this game." if table.finished else started
    return render(request, "games/turned_away.html", {"reason": reason}, status=403)
