"""Saying something at the table. The line comes back with the table, like a move."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.services import chat
from games.services.table import Refusal
from games.views.access import find_table


@require_POST
def say(request: HttpRequest, game_id: str) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None or not find_table(game_id).seat_of(user_id):
        return _refuse("Only the players can talk at this table.", 403)
    try:
        chat.say(game_id, user_id, request.POST.get("text", ""))
    except Refusal as refusal:
        return _refuse(str(refusal), 400)
    return HttpResponse(status=204)


def _refuse(sentence: str, status: int) -> HttpResponse:
    return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")
