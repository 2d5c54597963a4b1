"""Learn's front page, the coached game, the ladder, insights and the guide."""

from collections.abc import Callable
from itertools import pairwise

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import User
from core import limits
from core.limits import limited
from core.refusal import Refusal
from games.display.words import habits as words
from games.history import review_jobs
from games.learning import coached, guide, insights, ladder, mistakes, starting, today
from games.learning.puzzles import collection, progress
from games.models import Game
from games.review.habits import LEAST_GAMES


@require_safe
@never_cache
@limited(limits.LEARNING)
@guests.or_sign_in
def learn(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    climbed = ladder.climbed(user) if user else 0
    context = {
        "first_timer": user is None or coached.is_first_timer(user),
        "half_taught": user and starting.under_way(user, coached.LESSON).exists(),
        "today": today.of(request.user.pk),
        "rungs": ladder.RUNGS,
        "climbed": climbed,
        "rating": user and user.puzzle_tries.exists() and progress.rating(user.pk),
        "mistakes_due": user and mistakes.due(user.pk).count(),
        "habit": user and next(map(words.headline, insights.of(user.pk).insights), ""),
    }
    return render(request, "games/learning/learn.html", context)


def sit_down(request: HttpRequest, start: Callable[[User], Game]) -> HttpResponse:
    """A visitor becomes a guest."""
    try:
        return redirect(start(guests.enter(request)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("learn")


@require_POST
@limited(limits.LEARNING)
@guests.or_sign_in
def play_coached(request: HttpRequest) -> HttpResponse:
    return sit_down(request, lambda user: coached.play(user, request.POST.get("room", "")))


@require_POST
@limited(limits.LEARNING)
def leave_coached(request: HttpRequest) -> HttpResponse:
    """Skip the rest, if there is any, and go back to where they came from."""
    if not isinstance(request.user, User):
        return redirect("learn")
    try:
        return redirect(coached.leave(request.user, request.POST.get("game", "")) or "learn")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("learn")


@require_POST
@limited(limits.LEARNING)
@guests.or_sign_in
def play_ladder(request: HttpRequest) -> HttpResponse:
    number = {str(each.number): each.number for each in ladder.RUNGS}.get(
        request.POST.get("step", "")
    )
    return sit_down(request, lambda user: ladder.play(user, number))


@require_safe
@never_cache
@limited(limits.LEARNING)
@guests.or_sign_in
def own_insights(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    found = insights.of(user_id) if user_id else insights.Findings(0, [])
    due = set(mistakes.due(user_id).order_by().values_list("habit", flat=True)) if user_id else ()
    context = {
        "games": found.games,
        "least": LEAST_GAMES,
        "waiting": user_id and review_jobs.ask_for(user_id),
        "habits": [
            {
                "code": each.habit,
                "headline": words.headline(each),
                "evidence": words.evidence(each),
                "trend": each.trend,
                "trend_words": words.trend(each),
                "loss": each.total.loss,
                "theme": insights.THEMES[each.habit],
                "theme_name": collection.THEME_NAMES[insights.THEMES[each.habit]],
                "own_due": each.habit in due,
            }
            for each in found.insights
        ],
    }
    return render(request, "games/learning/insights.html", context)


@require_safe
def strategy_guide(request: HttpRequest) -> HttpResponse:
    figures = guide.figures()
    turns, hands = _bands(guide.TURNS), _bands(guide.HANDS)
    context = {
        "guide": figures,
        "sizes": _bands(guide.SIZES),
        "knocks": [
            list(zip(turns, zip(*table, strict=True), strict=True)) for table in figures.knock_with
        ],
        "takes": zip(hands, figures.take_from, figures.take_from_on_last_turn, strict=True),
    }
    return render(request, "games/learning/guide.html", context)


def _bands(starts: tuple[int, ...]) -> list[str]:
    closed = (
        str(low) if high == low + 1 else f"{low}–{high - 1}" for low, high in pairwise(starts)
    )
    return [*closed, f"{starts[-1]}+"]


urlpatterns = [
    path("learn/", learn, name="learn"),
    path("learn/first-game/", play_coached, name="learn_coached"),
    path("learn/first-game/leave/", leave_coached, name="learn_coached_leave"),
    path("learn/ladder/", play_ladder, name="learn_ladder"),
    path("learn/insights/", own_insights, name="insights"),
    path("learn/guide/", strategy_guide, name="guide"),
]
