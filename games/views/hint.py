"""Asking for a hint. It changes nothing, and only the asker sees it."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.limits import allow
from games.services import hints
from games.services.table import Refusal
from games.views.access import find_table

MAX_HINTS = 60, 60  # by one person, in seconds


@require_safe
@never_cache
def hint(request: HttpRequest, game_id: str) -> JsonResponse:
    user_id = request.user.pk
    if user_id is None:
        return JsonResponse({"why": "Sign in to ask for a hint."}, status=403)
    if not allow(f"hint:{user_id}", *MAX_HINTS):
        return JsonResponse({"why": "That is a lot of hints. Try again in a minute."}, status=429)
    try:
        given = hints.hint(find_table(game_id), user_id, request.GET.get("version", ""))
    except Refusal as refusal:
        return JsonResponse({"why": str(refusal)}, status=403)
    return JsonResponse(given._asdict())
