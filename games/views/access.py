"""Finding a game for a request, and turning away those who may not see it."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.limits import allow
from accounts.models import User
from games.models import Game
from games.services.table import Table

MAX_READS = 60, 60  # of whole games, by one person or one visitor's address, in seconds


def find_table(game_id: str) -> Table:
    try:
        return Table.load(game_id)
    except Game.DoesNotExist:
        raise Http404 from None


def finished_table(
    request: HttpRequest, game_id: str, too_early: str = "", limit: tuple[int, int] = MAX_READS
) -> Table | HttpResponse:
    """The guard of each page that plays a game through again: its table, or the answer to give.

    An unfinished game is refused with `too_early`, or without that leads to its table.
    """
    asker = request.user.pk or request.META.get("REMOTE_ADDR")
    if not allow(f"finished-game:{limit[0]}/{limit[1]}:{asker}", *limit):
        return render(request, "429.html", status=429)
    table = find_table(game_id)
    if not table.open_to(request.user.pk):
        return turned_away(request, table)
    if not table.finished:
        return turned_away(request, table, too_early) if too_early else redirect(table.game)
    return table


def find_player(username: str) -> User:
    if not username.isprintable():
        raise Http404
    people = User.objects.filter(is_active=True).select_related("profile", "rating")
    return get_object_or_404(people, username__iexact=username)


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
