"""The way in: the home page, the rules, and opening a table."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.limits import allow
from accounts.models import User
from games.forms import NewTableForm
from games.live import lobby
from games.services import seating
from games.services.table import Refusal
from games.views.access import signed_in_user
from games.words.house_rules import PRESETS

MAX_NEW_TABLES = 30, 600  # by one person, in seconds
TOO_MANY = "That is a lot of new tables. Play at one you have, or try again in ten minutes."


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    polling = "HX-Request" in request.headers
    if not request.user.is_authenticated:
        if polling:
            return HttpResponseClientRefresh()
        return render(request, "games/lobby/welcome.html")
    regions = lobby.look(signed_in_user(request).pk).regions
    if polling:
        return HttpResponse("".join(regions))
    return render(request, "games/lobby/lobby.html", {"regions": regions})


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/lobby/rules.html", {"presets": PRESETS.values()})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    profile = signed_in_user(request).profile
    posted = request.method == "POST"
    form = NewTableForm(request.POST) if posted else NewTableForm.as_last_time(profile.last_table)
    if form.is_valid():
        try:
            game = seating.open_table(_host(request), **form.table_options())
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            profile.last_table = form.set_up()
            profile.save(update_fields=["last_table"])
            return redirect(game)
    return render(request, "games/lobby/new_table.html", {"form": form})


@require_POST
@login_required(redirect_field_name=None)
def play_bots(request: HttpRequest) -> HttpResponse:
    profile = signed_in_user(request).profile
    level = request.POST.get("level", profile.bot_level)
    try:
        game = seating.play_bots(_host(request), (level,) * 3)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    profile.bot_level = level
    profile.save(update_fields=["bot_level"])
    return redirect(game)


def _host(request: HttpRequest) -> User:
    """The person asking for a new table, unless they have asked too often."""
    user = signed_in_user(request)
    if not allow(f"new-table:{user.pk}", *MAX_NEW_TABLES):
        raise Refusal(TOO_MANY)
    return user
