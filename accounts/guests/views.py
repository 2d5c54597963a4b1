"""A guest's own pages."""

from allauth.account import views as allauth
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests, hooks
from accounts.guests import endings
from accounts.models import User


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_phone(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST uses the link up, since chat apps open links to draw a preview."""
    guest = guests.guest_of_link(key)
    is_member = isinstance(request.user, User) and not request.user.guest
    if guest and request.method == "POST" and not is_member and _move_in(request, guest):
        return redirect("home")
    context = {"guest": guest, "is_member": is_member}
    return render(request, "account/new_phone.html", context, status=200 if guest else 404)


def _move_in(request: HttpRequest, guest: User) -> bool:
    """Whoever was already a guest on this device is the same person."""
    try:
        with transaction.atomic():
            if not guests.use_link(guest):
                return False
            if isinstance(request.user, User):
                endings.hand_over(request, request.user, guest)
    except hooks.NotSaved as error:
        messages.error(request, str(error))
        return False
    guests.sign_in(request, guest)
    return True


def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest cannot sign in again, so is warned first, whichever button they pressed."""
    if isinstance(request.user, User) and request.user.guest and "sure" not in request.POST:
        return render(request, "account/guests/sign_out.html")
    return allauth.logout(request)
