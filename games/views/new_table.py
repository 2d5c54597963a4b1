"""Opening a table, or dealing straight in against bots."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.models import User
from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from core.once import once
from core.refusal import Refusal
from games.forms import NewTableForm
from games.services import seating


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    host, posted = signed_in_user(request), request.method == "POST"
    profile = host.profile
    form = NewTableForm(request.POST) if posted else NewTableForm.as_last_time(profile.last_table)
    form.offer_rating = not host.guest
    naming = (
        guests.NameForm(request.POST if posted else None) if guests.needs_name(request) else None
    )
    if form.is_valid() and (naming is None or naming.is_valid()):
        try:
            if naming:
                guests.enter(request, naming.cleaned_data["name"])
            to_the_table = once(
                request,
                lambda: redirect(seating.open_table(_host(request), **form.table_options())),
            )
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            profile.last_table = form.set_up()
            profile.save(update_fields=["last_table"])
            return to_the_table
    return render(request, "games/new_table.html", {"form": form, "naming": naming})


@require_POST
@guests.or_sign_in
def play_bots(request: HttpRequest) -> HttpResponse:
    """A visitor becomes a guest."""
    try:
        profile = guests.enter(request).profile
        level = request.POST.get("level", profile.bot_level)
        to_the_table = once(
            request, lambda: redirect(seating.play_bots(_host(request), (level,) * 3))
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    profile.bot_level = level
    profile.save(update_fields=["bot_level"])
    return to_the_table


@limited(limits.NEW_TABLES)
def _host(request: HttpRequest) -> User:
    """The person asking for a new table, unless they have asked too often."""
    return signed_in_user(request)
