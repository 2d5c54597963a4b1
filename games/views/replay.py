"""A finished game, one position at a time."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from core import limits
from core.limits import limited
from games.history.replay import Position, Viewpoint, neighbours, positions_of, regions
from games.history.reviews import open_seats
from games.services.table import GameTable
from games.views.access import finished_table


@require_safe
@limited(limits.REPLAY_STEPS)
def replay(request: HttpRequest, game_id: str, number: int = 1, move: int = 0) -> HttpResponse:
    too_early = "A replay shows every card, so it opens only once the game has finished."
    table = finished_table(request, game_id, too_early)
    if isinstance(table, HttpResponse):
        return table
    positions, viewpoint = positions_of(game_id), _viewpoint(request, table)
    if "at" in request.GET:  # the slider counts positions from the start of the game
        slid_to = _number_below(request.GET["at"], len(positions))
        return redirect(_address(table, positions[slid_to or 0], viewpoint))
    at = next((at for at, each in enumerate(positions) if each[:2] == (number, move)), None)
    if at is None and (number, move) == (table.round_number, 0):  # dealt only for a resignation
        return redirect(_address(table, positions[-1], viewpoint))
    if at is None:
        raise Http404
    context = _table(table, positions[at], viewpoint) | _controls(table, positions, at, viewpoint)
    near = table.seats[viewpoint.seat]
    if near != table.seat_of(request.user.pk):
        context["hand_label"] = f"{near.label}’s hand"
    return render(request, "games/replay/page.html", context)


def _viewpoint(request: HttpRequest, table: GameTable) -> Viewpoint:
    """Unless the address says otherwise, a player sees what they saw, and anyone else all."""
    seat = _number_below(request.GET.get("seat", ""), len(table.seats))
    if seat is None and (own := table.seat_of(request.user.pk)):
        seat = own.number
    all_cards = seat is None or request.GET.get("cards") == "all"
    return Viewpoint(seat or 0, all_cards, open_seats(table, request.user.pk))


def _number_below(text: str, limit: int) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 and int(text) < limit else None


def _address(table: GameTable, position: Position, viewpoint: Viewpoint) -> str:
    query = {"seat": str(viewpoint.seat)} | ({"cards": "all"} if viewpoint.all_cards else {})
    return reverse("replay_at", args=[table.game.id, position.round, position.move], query=query)


def _table(table: GameTable, position: Position, viewpoint: Viewpoint) -> dict[str, Any]:
    drawn = regions(table, position, viewpoint)
    return {
        "game_id": table.game.id,
        "rules": table.game.rules,
        "round": position.round,
        "move": position.move,
        "mine": table.seats[viewpoint.seat],
        "all_cards": viewpoint.all_cards,
        "reviewed": viewpoint.seat in viewpoint.judged,
        "screen": {"regions": drawn},
        "seats": [drawn[f"seat-{seat.number}"] for seat in table.seats],
    }


def _controls(
    table: GameTable, positions: tuple[Position, ...], at: int, viewpoint: Viewpoint
) -> dict[str, Any]:
    here = positions[at]
    return {
        "at": at,
        "last": len(positions) - 1,
        "rounds": positions[-1].round,
        "steps": [
            (name, name.replace("-", " ").capitalize(), there and _address(table, there, viewpoint))
            for name, there in neighbours(positions, at, viewpoint).items()
        ],
        "other_cards": _address(table, here, viewpoint._replace(all_cards=not viewpoint.all_cards)),
        "chairs": [
            (seat, _address(table, here, viewpoint._replace(seat=seat.number)))
            for seat in table.seats
        ],
    }


urlpatterns = [
    path("games/<slug:game_id>/replay/", replay, name="replay"),
    path("games/<slug:game_id>/replay/<int:number>/<int:move>/", replay, name="replay_at"),
]
