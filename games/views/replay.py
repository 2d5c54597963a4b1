"""A finished game, one position at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path


def replay(request: HttpRequest, game_id: str, number: int = 1, move: int = 0) -> HttpResponse:
    return redirect("game", game_id)


urlpatterns = [
    path("games/<slug:game_id>/replay/", replay, name="replay"),
    path("games/<slug:game_id>/replay/<int:number>/<int:move>/", replay, name="replay_at"),
]
