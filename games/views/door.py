"""What a table's link shows a visitor: who invites them, one field for a name, and a seat."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.models import User
from core import limits
from core.limits import limited
from core.refusal import Refusal
from games.display.words.lists import listed
from games.services import seating
from games.services.table import GameTable
from games.views.access import find_table


def stops(request: HttpRequest, table: GameTable) -> bool:
    """A visitor, or a guest who needs a name or an account before they can sit down."""
    user = request.user
    if not isinstance(user, User):
        return True
    if not (user.guest and table.waiting) or table.game.event_id:
        return False
    known = table.seat_of(user.pk) or user.pk in table.game.barred
    return not known and (table.game.rated or guests.needs_name(request))


def page(
    request: HttpRequest, table: GameTable, form: guests.NameForm | None = None
) -> HttpResponse:
    """Makes no guest and tells the table nothing, since chat apps open links for a preview."""
    if table.finished and table.open_to(None):
        return redirect("game_summary", table.game.id)
    if table.finished or table.game.event_id or guests.must_sign_in(request):
        return redirect_to_login(table.game.get_absolute_url())
    state, host = _state(table), table.seat_of(table.game.host_id)
    context = {"game_id": table.game.id, "state": state, "form": form or guests.NameForm()}
    if table.waiting:
        seated = [seat for seat in table.seats if not seat.reserved]
        others = listed([seat.label for seat in seated if seat != host])
        context |= {"host": host, "seated": seated, "others": others}
    return render(request, "games/door.html", context, status=403 if table.dealt else 200)


def _state(table: GameTable) -> str:
    if not table.waiting:
        return "started" if table.playing else "closed"
    if table.game.rated:
        return "rated"
    return "full" if len(table.seats) >= table.game.size else "open"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@limited(limits.NAMES_AT_THE_DOOR, only="POST")
@guests.or_sign_in
def sit(request: HttpRequest, game_id: str) -> HttpResponse:
    table = find_table(game_id)
    if request.method != "POST" or table.game.event_id:
        return redirect(table.game)
    if _state(table) != "open" or request.user.pk in seating.shut_out(table):
        guests.resume(request)  # a second tap finds the last seat taken by the first
        return redirect(table.game)
    form = guests.NameForm(request.POST)
    if guests.needs_name(request) and not form.is_valid():
        return page(request, table, form)
    try:
        name = form.cleaned_data["name"] if form.is_valid() else ""
        seating.join(game_id, guests.enter(request, name))
    except Refusal as refusal:
        if not request.user.is_authenticated:
            form.add_error(None, str(refusal))
            return page(request, table, form)
        messages.error(request, str(refusal))
    return redirect(table.game)
