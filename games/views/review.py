"""A finished game's decisions judged, its mistakes as puzzles, and accuracy over time."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils import dateformat, timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import limits
from core.charts import line_chart
from core.limits import limited
from games.display.words.advice import move_made, move_name, why
from games.display.words.review import MARK_NAMES, luck_story
from games.history import puzzle, review_jobs, reviews
from games.history.listing import visible_seats
from games.models import Seat
from games.models.game import SET_ROUNDS
from games.review import summary
from games.review.advice import approximate
from games.review.judging import Judgement
from games.services.table import GameTable
from games.views.access import find_player, finished_table

TOO_EARLY = "A review shows hidden cards, so it opens only once the game has finished."
GAMES_GRAPHED = 30


@require_safe
@never_cache
@limited(limits.FINISHED_GAMES)
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    table = finished_table(request, game_id, TOO_EARLY)
    if isinstance(table, HttpResponse):
        return table
    shown = reviews.open_seats(table, request.user.pk)
    seat = _seat(request, table, shown)
    own = seat == table.seat_of(request.user.pk)
    context = {
        "game": table.game,
        "seat": seat,
        "own": own,
        "others": [each for each in table.seats if each.number in shown and each != seat],
    }
    if seat.number not in shown:
        return render(request, "games/review/private.html", context)
    review_jobs.ask_about([seat])
    found = reviews.review(table, seat)
    judgements = found.judgements
    marks, puzzles = Counter(each.mark for each in judgements), reviews.puzzles(judgements)
    context |= {
        "approximate": approximate(table.state),
        "stand_in_turns": found.stand_in_turns,
        "accuracy": summary.accuracy(judgements),
        "marks": [(mark, name, marks[mark]) for mark, name in MARK_NAMES.items()],
        "costliest": [_decision(table, each, puzzles) for each in summary.costliest(judgements)],
        "luck": not table.game.set_rounds and _luck(found, seat, own=own),
        "rounds": _rounds(table, judgements, puzzles),
        **_chances(table, found),
    }
    return render(request, "games/review/page.html", context)


@require_safe
@never_cache
@limited(limits.FINISHED_GAMES)
def try_again(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    table = finished_table(request, game_id, TOO_EARLY)
    if isinstance(table, HttpResponse):
        return table
    shown = reviews.open_seats(table, request.user.pk)
    seat = _seat(request, table, shown)
    if seat.number not in shown:
        return redirect(reverse("review", args=[game_id], query={"seat": seat.number}))
    puzzles = reviews.puzzles(reviews.review(table, seat).judgements)
    context = {"game": table.game, "mine": seat, "number": number, "count": len(puzzles)}
    if not puzzles:
        return render(request, "games/review/no_puzzles.html", context)
    if not 1 <= number <= len(puzzles):
        raise Http404
    asked, command = puzzles[number - 1], request.GET.get("command", "")
    if answer := puzzle.answer_in(command, asked.view):
        drawn = puzzle.outcome(table, asked, answer)
        drawn["actions"] = render_to_string("games/review/onward.html", context)
    else:
        drawn = puzzle.question(table, asked, misread=bool(command))
    context |= {
        "approximate": approximate(table.state),
        "round": asked.view.round_number,
        "screen": {"regions": drawn},
        "seats": [drawn[f"seat-{each.number}"] for each in table.seats],
    }
    return render(request, "games/review/puzzle.html", context)


@require_safe
@never_cache
@login_required
@limited(limits.ACCURACY_GRAPHS)
def accuracy(request: HttpRequest, username: str) -> HttpResponse:
    """A part of the profile, which fetches it again while games are waiting for their reviews."""
    player = find_player(username)
    latest = visible_seats(player, request.user.pk).defer("game__snapshot", "game__chat")
    shown = list(latest.exclude(game__lesson__in=SET_ROUNDS)[:GAMES_GRAPHED])
    seats = [seat for seat in shown if seat.accuracy is not None]
    waiting = review_jobs.ask_about(shown)
    context = {
        "seats": seats,
        "waiting": waiting,
        **(_accuracy_chart(seats[::-1]) if seats else {}),
    }
    return render(request, "games/review/accuracy.html", context)


def _seat(request: HttpRequest, table: GameTable, shown: set[int]) -> Seat:
    by_number = {str(seat.number): seat for seat in table.seats}
    chosen = by_number.get(request.GET.get("seat", ""))
    return chosen or table.seat_of(request.user.pk) or table.seats[min(shown, default=0)]


def _luck(found: reviews.Review, seat: Seat, *, own: bool) -> str:
    start, end = found.chances[0][seat.number], found.chances[-1][seat.number]
    luck, name = reviews.luck(found, seat.number), None if own else seat.label
    return luck_story(start, end, luck, name, found.cut, stood_in=found.stand_in_turns > 0)


def _rounds(
    table: GameTable, judgements: list[Judgement], puzzles: list[Judgement]
) -> list[dict[str, Any]]:
    rounds = []
    for number, group in groupby(judgements, lambda each: each.view.round_number):
        made = list(group)
        decisions = [_decision(table, each, puzzles) for each in made]
        slips = sum(each.marked for each in made)
        rounds.append({"number": number, "decisions": decisions, "slips": slips})
    return rounds


def _decision(table: GameTable, judged: Judgement, puzzles: list[Judgement]) -> dict[str, Any]:
    view, advice = judged.view, judged.advice
    return {
        "view": view,
        "move": judged.move,
        "puzzle": puzzles.index(judged) + 1 if judged in puzzles else None,
        "mark": judged.mark,
        "mark_name": MARK_NAMES[judged.mark],
        "played": move_made(judged.played, view),
        "cost": 100 * judged.cost,
        "knocker": "" if view.knocker is None else table.names[view.knocker],
        "why": why(view, advice, judged.played, table.names),
        "options": [
            (move_name(choice, view), 100 * choice.chance, choice == judged.played)
            for choice in advice.choices
        ],
    }


def _chances(table: GameTable, found: reviews.Review) -> dict[str, Any]:
    by_round, end = found.chances, ["End"] * found.ended_between_rounds
    rounds = [str(number) for number in range(1, len(by_round) - len(end))]
    labels, moments = ["Start", *rounds, *end], [*(f"Round {each}" for each in rounds), *end]
    series = [
        (seat.label, [round(100 * row[seat.number]) for row in by_round]) for seat in table.seats
    ]
    story = "Each player’s chance of winning, in per cent, after each round."
    return {"chances": series, "moments": moments, "chart": line_chart(story, labels, series)}


def _accuracy_chart(seats: list[Seat]) -> dict[str, Any]:
    scores = [round(seat.accuracy or 0) for seat in seats]
    days = [dateformat.format(timezone.localtime(seat.finished_at), "j M") for seat in seats]
    mean = round(sum(scores) / len(scores))
    story = f"{mean}% on average over the latest {len(seats)} games, and {max(scores)}% at best."
    if len(seats) == 1:
        story = "One game so far: the line starts with the next."
    levels = {level: f"{level}%" for level in range(min(*scores, 75) // 25 * 25, 101, 25)}
    return {"mean": mean, "chart": line_chart(story, days, [("Accuracy", scores)], levels=levels)}


urlpatterns = [
    path("games/<slug:game_id>/review/", review, name="review"),
    path("games/<slug:game_id>/review/again/<int:number>/", try_again, name="try_again"),
    path("players/<str:username>/accuracy/", accuracy, name="player_accuracy"),
]
