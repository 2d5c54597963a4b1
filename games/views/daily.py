"""The daily deal's page: an invitation to play, and then the result and the day's table."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from core import limits
from core.limits import limited
from games.history import review_jobs
from games.learning import daily, days_table
from games.models import DailyDeal, DailyEntry
from games.services import lessons
from games.views.learn import sit_down


@require_safe
@never_cache
@limited(limits.LEARNING)
@guests.or_sign_in
def page(request: HttpRequest, day: str = "") -> HttpResponse:
    today, viewer_id = daily.today(), request.user.pk
    try:
        shown = date.fromisoformat(day) if day else today
    except ValueError:
        raise Http404 from None
    deal = DailyDeal.objects.defer("decks").filter(day=shown).first()
    if deal is None and shown != today:
        raise Http404
    entry = daily.entry_of(viewer_id, shown)
    context: dict[str, Any] = {
        "day": shown,
        "is_today": shown == today,
        "over": daily.is_over(shown),
        "next_deal_at": lessons.day_ends(today),
        "rounds": daily.ROUNDS,
        "entry": entry,
        "players": days_table.finishers(shown),
        "day_before": DailyDeal.objects.filter(day__lt=shown).order_by("day").only("day").last(),
    }
    if deal and daily.may_see_cards(shown, viewer_id):
        standing = days_table.standing(shown, viewer_id)
        review_jobs.ask_about(line.entry.seat for line in standing.best + standing.friends)
        context |= _result(deal, entry) | {"standing": standing}
    return render(request, "games/learning/daily.html", context)


def _result(deal: DailyDeal, entry: DailyEntry | None) -> dict[str, Any]:
    own = daily.lost_by_round(entry.seat) if entry and entry.seat.finished_at else []
    return {
        "expert_lost": sum(deal.expert_lost),
        "expert_rounds": deal.expert_lost,
        "own_lost": sum(own),
        "own_rounds": own and [*own, *[None] * (daily.ROUNDS - len(own))],
    }


@require_POST
@limited(limits.LEARNING)
@guests.or_sign_in
def play(request: HttpRequest) -> HttpResponse:
    entry = daily.entry_of(request.user.pk, daily.today())
    if entry and entry.seat.finished_at:
        return redirect("daily")
    return sit_down(request, daily.play)


urlpatterns = [
    path("learn/daily/", page, name="daily"),
    path("learn/daily/play/", play, name="daily_play"),
    path("learn/daily/<slug:day>/", page, name="daily_on"),
]
