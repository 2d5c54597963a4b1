"""Puzzles, and one's own mistakes set as puzzles."""

import secrets
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from accounts.models import User
from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from core.refusal import Refusal
from games.display.regions import Regions
from games.engine import Action
from games.history import puzzle as setting
from games.history import review_jobs
from games.learning import mistakes
from games.learning.puzzles import board, collection, progress
from games.learning.puzzles.collection import THEME_NAMES, Puzzle, Theme
from games.models import PuzzleTry
from games.review.advice import advise, approximate
from games.review.habits import Habit
from games.review.judging import Judgement
from games.services.table import GameTable

rng = secrets.SystemRandom()
NEXT = mark_safe('<button class="action" form="onward">Next</button>')
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
@limited(limits.LEARNING)
@guests.or_sign_in
def puzzles(request: HttpRequest) -> HttpResponse:
    user_id, everything = request.user.pk, collection.puzzles()
    tries = dict(PuzzleTry.objects.filter(user=user_id or 0).values_list("puzzle", "right"))
    by_theme: dict[str, list[bool]] = {theme: [] for theme in Theme}
    for key in tries.keys() & everything.keys():
        by_theme[everything[key].theme].append(tries[key])
    context = {
        "rating": progress.rating(user_id),
        "tried": len(tries),
        "right": sum(tries.values()),
        "streak": progress.streak(user_id),
        "themes": [
            (theme, name, sum(by_theme[theme]), len(by_theme[theme]))
            for theme, name in THEME_NAMES.items()
        ],
        "waiting": user_id and review_jobs.ask_for(user_id),
        "mistakes": mistakes.of(user_id or 0).aggregate(
            due=Count("pk", filter=Q(due_at__lte=timezone.now())),
            learnt=Count("pk", filter=Q(due_at=None)),
            next_at=Min("due_at"),
        ),
    }
    return render(request, "games/learning/puzzles.html", context)


@require_safe
@never_cache
@limited(limits.LEARNING)
def next_puzzle(request: HttpRequest) -> HttpResponse:
    chosen = progress.next_puzzle(request.user.pk, _kept(request).get("theme", ""), rng)
    return redirect(reverse("puzzle", args=[chosen.id], query=_kept(request)))


@require_safe
@never_cache
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    done, todays = progress.streak(request.user.pk).done_today, _todays()
    return redirect("puzzle_answer" if done else "puzzle", todays.id)


@get_or_post
@never_cache
@limited(limits.LEARNING)
@guests.or_sign_in
def one_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = _find(puzzle_id)
    table, asked = _set_out(request, puzzle, puzzle.answer)
    if action := _answer_sent(request, asked):
        try:
            progress.answer(guests.enter(request), puzzle, action)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(reverse("puzzle_answer", args=[puzzle_id], query=_kept(request)))
    drawn = setting.question(table, asked, misread=request.method == "POST")
    return _page(request, table, drawn, _about(request, puzzle))


@require_safe
@never_cache
@limited(limits.LEARNING)
def puzzle_answer(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle, user_id = _find(puzzle_id), request.user.pk
    tried = PuzzleTry.objects.filter(user=user_id or 0, puzzle=puzzle_id).first()
    if tried is None:
        return redirect(reverse("puzzle", args=[puzzle_id], query=_kept(request)))
    action = Action.parse(tried.answer)
    table, judged = _set_out(request, puzzle, action)
    context = _about(request, puzzle) | {
        "tried": tried,
        "change": tried.after - tried.before,
        "streak": progress.streak(user_id).days if puzzle == _todays() else 0,
        "onward": reverse("puzzle_next"),
    }
    return _page(
        request, table, board.solution(table, judged, right=action == puzzle.answer), context
    )


@require_safe
@never_cache
@login_required
@limited(limits.LEARNING)
def next_mistake(request: HttpRequest) -> HttpResponse:
    due, kept = mistakes.due(signed_in_user(request).pk), _kept(request)
    if found := due.filter(**({"habit": kept["habit"]} if "habit" in kept else {})).first():
        return redirect(reverse("mistake", args=[found.pk], query=kept))
    of_a_kind = "No more mistakes of that kind are due just now."
    messages.success(
        request, of_a_kind if "habit" in kept else "No more mistakes are due just now."
    )
    return redirect("puzzles")


@get_or_post
@never_cache
@login_required
@limited(limits.LEARNING)
def one_mistake(request: HttpRequest, number: int) -> HttpResponse:
    own = mistakes.of(signed_in_user(request).pk).select_related("seat")
    mistake = get_object_or_404(own, pk=number)
    table, judged = mistakes.position(mistake)
    if action := _answer_sent(request, judged):
        mistakes.answer(mistake, judged, action)
        return redirect(request.get_full_path())
    context = {
        "title": "Your mistake",
        "mistake": mistake,
        "needed": len(mistakes.RESTS),
        "mine": mistake.seat,
        "approximate": approximate(judged.view),
    }
    if mistakes.is_due(mistake) or not mistake.answer:
        drawn = setting.question(table, judged, misread=request.method == "POST")
        return _page(request, table, drawn, context)
    tried = judged.instead(Action.parse(mistake.answer))
    context["onward"] = reverse("mistake_next")
    return _page(request, table, board.solution(table, tried, right=not tried.marked), context)


def _find(puzzle_id: str) -> Puzzle:
    if puzzle_id not in collection.puzzles():
        raise Http404
    return collection.puzzles()[puzzle_id]


def _todays() -> Puzzle:
    return collection.of_the_day(timezone.localdate())


def _kept(request: HttpRequest) -> dict[str, str]:
    """The choice of theme or habit, which goes from one puzzle to the next."""
    known: dict[str, list[str]] = {"theme": list(Theme), "habit": list(Habit)}
    return {name: request.GET[name] for name in known if request.GET.get(name) in known[name]}


def _answer_sent(request: HttpRequest, asked: Judgement) -> Action | None:
    return setting.answer_in(request.POST.get("command", ""), asked.view)


def _set_out(request: HttpRequest, puzzle: Puzzle, action: Action) -> tuple[GameTable, Judgement]:
    view, user = puzzle.view, request.user if isinstance(request.user, User) else None
    advice = advise(view)
    return puzzle.table(user), Judgement(view, len(puzzle.moves) + 1, advice, advice.choice(action))


def _about(request: HttpRequest, puzzle: Puzzle) -> dict[str, Any]:
    """The theme is named only to someone who chose it, since it is half a hint."""
    chosen = _kept(request).get("theme") == puzzle.theme
    title = THEME_NAMES[Theme(puzzle.theme)] if chosen else "Puzzle"
    return {"title": "Today’s puzzle" if puzzle == _todays() else title}


def _page(
    request: HttpRequest, table: GameTable, drawn: Regions, context: dict[str, Any]
) -> HttpResponse:
    if "onward" in context:
        drawn["prompt"] = render_to_string("games/learning/outcome.html", drawn | context)
        drawn["actions"] = NEXT
    shared = {
        "mine": table.seats[0],
        "kept": _kept(request).items(),
        "rules": table.game.rules,
        "screen": {"regions": drawn},
        "seats": [drawn[f"seat-{seat.number}"] for seat in table.seats],
    }
    return render(request, "games/learning/puzzle.html", shared | context)


urlpatterns = [
    path("learn/puzzles/", puzzles, name="puzzles"),
    path("learn/puzzles/next/", next_puzzle, name="puzzle_next"),
    path("learn/puzzles/today/", todays_puzzle, name="puzzle_today"),
    path("learn/puzzles/<slug:puzzle_id>/", one_puzzle, name="puzzle"),
    path("learn/puzzles/<slug:puzzle_id>/answer/", puzzle_answer, name="puzzle_answer"),
    path("learn/mistakes/", next_mistake, name="mistake_next"),
    path("learn/mistakes/<int:number>/", one_mistake, name="mistake"),
]
