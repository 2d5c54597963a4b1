"""A game's own pages: the waiting room and the table, with its chat, hints and record."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.sessions import signed_in_user
from core import in_place, limits
from core.limits import TooFast, limited
from core.refusal import Refusal
from games.display import frames, hints
from games.display.table import picture_of
from games.learning import coached
from games.live import commands
from games.models import Game
from games.services import chat, presence, records, seating
from games.services.rematch import rematch as ask_for_rematch
from games.services.rematch import standing_table
from games.services.table import GameTable
from games.views import door
from games.views.access import find_table, finished_table, turned_away


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    table = find_table(game_id)
    if request.user.pk in seating.shut_out(table):
        table.game.status = Game.Status.CLOSED  # only as it is shown to them
    if door.stops(request, table):
        return door.page(request, table)
    if table.waiting and request.user.pk in table.game.barred:
        return turned_away(request, table, seating.why_barred(table))
    if table.playing and request.user.pk in table.arrivals and not table.game.spectators:
        late = "The host started before you had taken a seat. Ask them for the next game’s link."
        return turned_away(request, table, late, heading="The game has started")
    screen = frames.screen_for(picture_of(table), request.user.pk)
    if screen is None or not table.open_to(request.user.pk):
        return turned_away(request, table)
    table.game.snapshot = None  # so that no template can reach a hidden card
    context = {
        "game": table.game,
        "mine": table.seat_of(request.user.pk),
        "others": [seat for seat in table.people if seat.user_id != request.user.pk],
        "rematch": table.waiting and table.rematch_awaited,
        "offer_coach": table.waiting and _new_to_the_game(request, table),
        "phrases": chat.SET_PHRASES.items(),
        "reactions": chat.REACTIONS,
        "max_chat": chat.MAX_LENGTH,
        "screen": screen,
        "stamp": mark_safe(frames.stamp(screen)),
        "seats": [screen.regions.get(f"seat-{seat.number}") for seat in table.seats],
        "log": mark_safe("".join(reversed(screen.log))),
    }
    return render(request, f"games/{screen.stage}/page.html", context)


def _new_to_the_game(request: HttpRequest, table: GameTable) -> bool:
    """Not where leaving the page would hold up the start, or lose them their seat."""
    casual = not (table.game.rated or table.game.event_id or table.game.host_id == request.user.pk)
    return casual and coached.is_first_timer(signed_in_user(request))


@require_POST
def act(request: HttpRequest, game_id: str) -> HttpResponse:
    """A button pressed with no socket open, or with no script at all."""
    table = find_table(game_id)
    if not request.user.is_authenticated:
        return redirect_to_login(table.game.get_absolute_url())
    if not table.open_to(request.user.pk):
        return turned_away(request, table)
    presence.here(table, request.user.pk)
    refusal = commands.perform(game_id, signed_in_user(request), request.POST.get("command"))
    if in_place.wanted(request):
        return _whole_table(request, find_table(game_id), refusal)
    if refusal:
        messages.error(request, refusal)
    return redirect(table.game)


@require_safe
@never_cache
@limited(limits.POLLS)
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """For a page with no socket: the whole table, or nothing if it is as the page has it."""
    table = find_table(game_id)
    if not request.user.is_authenticated or not table.open_to(request.user.pk):
        return HttpResponse(status=403)
    presence.here(table, request.user.pk)
    if request.GET.get("revision") == str(table.game.revision):
        return HttpResponse(status=204)
    return _whole_table(request, table)


def _whole_table(request: HttpRequest, table: GameTable, refusal: str = "") -> HttpResponse:
    screen = frames.screen_for(picture_of(table), request.user.pk)
    if screen is None:
        return turned_away(request, table)
    return HttpResponse(frames.frame(screen) + (refusal and frames.notice(refusal)))


@require_POST
@login_required(redirect_field_name=None)
def leave(request: HttpRequest, game_id: str) -> HttpResponse:
    table = find_table(game_id)
    if not table.open_to(request.user.pk):
        return turned_away(request, table)
    try:
        seating.leave(game_id, signed_in_user(request).pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(table.game)
    return redirect("home")


@require_POST
@login_required(redirect_field_name=None)
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    table = find_table(game_id)
    if not table.open_to(request.user.pk):
        return turned_away(request, table)
    try:
        user = signed_in_user(request)
        return redirect(standing_table(table, user) or ask_for_rematch(game_id, user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(table.game)


@require_safe
@limited(limits.FINISHED_GAMES)
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    too_early = "A game’s record shows every card, so it can be downloaded only after the end."
    table = finished_table(request, game_id, too_early)
    if isinstance(table, HttpResponse):
        return table
    response = JsonResponse(records.record_of(table))
    response["Content-Disposition"] = f'attachment; filename="thirtyone-{table.game.id}.json"'
    return response


@require_POST
def say(request: HttpRequest, game_id: str) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None:
        return _refuse("That was not sent, since you are signed out. Sign in again.", 403)
    if not find_table(game_id).seat_of(user_id):
        return _refuse("Only the players can talk at this table.", 403)
    try:
        text, phrase = request.POST.get("text", ""), request.POST.get("phrase", "")
        chat.say(game_id, user_id, text, phrase=phrase, key=request.POST.get("key", ""))
    except Refusal as refusal:
        return _refuse(str(refusal), 400)
    return HttpResponse(status=204)


def _refuse(sentence: str, status: int) -> HttpResponse:
    return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")


@require_safe
@never_cache
def hint(request: HttpRequest, game_id: str) -> JsonResponse:
    if not request.user.is_authenticated:
        return JsonResponse({"why": "Sign in to ask for a hint."}, status=403)
    try:
        given = _hint(request, game_id)
    except Refusal as refusal:
        return JsonResponse(
            {"why": str(refusal)}, status=429 if isinstance(refusal, TooFast) else 403
        )
    return JsonResponse(given._asdict())


@limited(limits.HINTS)
def _hint(request: HttpRequest, game_id: str) -> hints.Hint:
    user_id, version = signed_in_user(request).pk, request.GET.get("version", "")
    return hints.hint(find_table(game_id), user_id, version)
