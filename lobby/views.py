"""The way in: the home page and the rules."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.faces import FACES
from accounts.sessions import signed_in_user
from core import in_place, limits
from core.limits import limited
from games.display.words.house_rules import PRESETS
from lobby import for_you, lists
from lobby.queue import display


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    polling = in_place.wanted(request)
    if not request.user.is_authenticated:
        if polling:
            return HttpResponseClientRefresh()
        return render(request, "lobby/welcome.html", {"faces": FACES})
    user = signed_in_user(request)
    lobby, queue = lists.look(user.pk, user.guest), display.look().note(user.pk)
    queue_note = display.note_html(queue)
    if polling:
        return HttpResponse("".join((*lobby.regions, queue_note)))
    own = for_you.gather(user)
    newcomer = not (own.last_game or lobby.game_ids or own.to_answer or own.nights)
    your_games, *public = lobby.regions
    context = {
        **own._asdict(),
        "your_games": your_games,
        "public": public,
        "queue_note": queue_note,
        "newcomer": newcomer,
        "queue_first": queue.waiting and not (newcomer or user.guest),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@login_required
@never_cache
@limited(limits.INBOX)
def renew(request: HttpRequest) -> HttpResponse:
    """For static/js/home.js."""
    own = for_you.gather(signed_in_user(request))
    return render(request, "lobby/for_you.html", own._asdict())


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules.html", {"presets": PRESETS.values()})
