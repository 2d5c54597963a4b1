"""The page that `serve`'s one-time link leads to."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import hooks
from accounts.guests import endings
from accounts.models import USERNAME_TAKEN, User
from core import limits, site
from core.forms import refusals_on
from core.limits import limited
from hosting import first_start
from hosting.forms import FirstStartForm


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@limited(limits.SETTINGS)
def claim(request: HttpRequest, key: str) -> HttpResponse:
    me = request.user if isinstance(request.user, User) else None
    if not first_start.works(key):
        if me and me.is_staff:
            return redirect("host")
        context = {"needed": first_start.needed()}
        return render(request, "hosting/claimed.html", context, status=404)
    has_account = bool(me and not me.guest)
    initial = model_to_dict(site.stored())
    form = FirstStartForm(request.POST or None, has_account=has_account, initial=initial)
    if form.is_valid():
        try:
            with refusals_on(form):
                return _claim(request, key, me, dict(form.cleaned_data))
        except IntegrityError:
            form.add_error("username", USERNAME_TAKEN)
        except hooks.NotSaved as error:
            form.add_error(None, str(error))
    return render(request, "hosting/claim.html", {"form": form, "has_account": has_account})


def _claim(request: HttpRequest, key: str, me: User | None, typed: dict[str, str]) -> HttpResponse:
    username, password = typed.pop("username", ""), typed.pop("password", "")
    hashed = "" if me else make_password(password)  # slow, so before the transaction
    with transaction.atomic():
        if me is None:
            me = User.objects.create(username=username, password=hashed)
        elif me.guest:  # who keeps their games
            me = endings.sign_up(me, username, password, "")
        first_start.claim(key, me, **typed)
    if username:
        login(request, me)
        request.session.set_expiry(None)
    messages.success(request, "The site is yours. This desk is in the menu under your face.")
    return redirect("host")
