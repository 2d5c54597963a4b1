"""A player's profile, their record against each opponent, and the leaderboard."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import dateformat, timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from core.charts import line_chart
from games.history import history_context
from games.history.leaders import ACTIVE_DAYS, leaders
from games.history.listing import hidden_from
from games.models import HeadToHead, Rating
from games.stats import figures
from games.stats.rating import LISTED_FROM
from games.stats.tally import Tally
from games.views.access import find_player

CHANGES_GRAPHED = 100
ENOUGH_FOR_AVERAGES = 5  # games
TOP_RIVALS, RIVALS_A_PAGE = 5, 50
MOST_LEADERS = 100


@require_safe
@login_required
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    if hidden_from(player, request.user.pk):
        return render(request, "games/players/private.html", {"player": player})
    tallies = {stats.with_bots: stats.tally for stats in player.stats.all()}
    with_bots = _with_bots(request, usually=list(tallies) == [True])
    tally = tallies.get(with_bots, Tally())
    rivals = list(_rivals(request, player, with_bots)[: TOP_RIVALS + 1])
    context = {
        "player": player,
        "own": player == request.user,
        "with_bots": with_bots,
        "people_games": tallies.get(False, Tally()).games,
        "bot_games": tallies.get(True, Tally()).games,
        "games": sum(each.games for each in tallies.values()),
        "wins": sum(each.wins for each in tallies.values()),
        "settled": tally.games >= ENOUGH_FOR_AVERAGES,
        "enough": ENOUGH_FOR_AVERAGES,
        "tally": tally,
        "sizes": figures.wins_by_size(tally),
        "knocks": figures.knocks_by_value(tally),
        "losses": figures.lives_lost(tally),
        "rivals": rivals[:TOP_RIVALS],
        "more_rivals": len(rivals) > TOP_RIVALS,
        **_rating(player),
        **history_context(request, player),
    }
    return render(request, "games/players/profile.html", context)


@require_safe
@login_required
def opponents(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    if hidden_from(player, request.user.pk):
        return render(request, "games/players/private.html", {"player": player})
    with_bots = _with_bots(request)
    pages = Paginator(_rivals(request, player, with_bots), RIVALS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {"player": player, "with_bots": with_bots, "rivals": page}
    return render(request, "games/players/opponents.html", context)


@require_safe
@login_required
def leaderboard(request: HttpRequest) -> HttpResponse:
    mine = Rating.objects.filter(pk=request.user.pk).first()
    context = {
        "leaders": leaders()[:MOST_LEADERS],
        "mine": mine,
        "to_play": max(0, LISTED_FROM - mine.games) if mine else LISTED_FROM,
        "least": LISTED_FROM,
        "most": MOST_LEADERS,
        "days": ACTIVE_DAYS,
    }
    return render(request, "games/players/leaderboard.html", context)


def _with_bots(request: HttpRequest, usually: bool = False) -> bool:
    return {"people": False, "bots": True}.get(request.GET.get("stats", ""), usually)


def _rivals(request: HttpRequest, player: User, with_bots: bool) -> QuerySet[HeadToHead]:
    rows = player.rivalries.filter(with_bots=with_bots)
    if player != request.user:  # a row is the opponent's record too
        rows = rows.exclude(opponent__profile__private=True)
    return (
        rows.select_related("opponent__profile")
        .annotate(level=F("games") - F("ahead") - F("behind"))
        .order_by("-games", "opponent")
    )


def _rating(player: User) -> dict[str, Any]:
    changes = list(player.rating_changes.order_by("-at", "-pk")[:CHANGES_GRAPHED])
    if not changes:
        return {}
    oldest = changes[-1]
    points = [oldest.before, *(change.after for change in reversed(changes))]
    moments = [oldest.at, *(change.at for change in reversed(changes))]
    days = [dateformat.format(timezone.localtime(at), "j M") for at in moments]
    span = "rated game" if len(changes) == 1 else f"{len(changes)} rated games"
    story = (
        f"From {points[0]} to {points[-1]} over the latest {span}. "
        f"Highest {max(points)}, lowest {min(points)}."
    )
    return {"rating_changes": changes, "chart": line_chart(story, days, [("Rating", points)])}


urlpatterns = [
    path("players/<str:username>/", profile, name="player"),
    path("players/<str:username>/opponents/", opponents, name="player_opponents"),
    path("leaderboard/", leaderboard, name="leaderboard"),
]
