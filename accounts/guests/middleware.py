"""What differs in a guest's requests: their sign-in renews itself, and they have no password."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import KEPT_UNUSED
from accounts.models import User

RENEW_AFTER = timedelta(days=1)
# allauth sends away anyone who is signed in, so these routes see a guest as a visitor.
WAYS_IN = frozenset(
    {
        "account_signup",
        "account_login",
        "account_request_login_code",
        "account_confirm_login_code",
        "passkey_sign_in",
        "mfa_authenticate",
        "account_confirm_email",
        "account_reset_password",
        "account_reset_password_done",
        "account_reset_password_from_key",
        "account_reset_password_from_key_done",
    }
)
# By how their names begin, so that a route which allauth adds is shut too.
FOR_ACCOUNTS = ("account_", "mfa_", "passkey")
FOR_GUESTS_TOO = frozenset(
    {"account_settings", "account_download", "account_delete", "account_logout"}
)

OPEN_TO_THE_SUSPENDED = WAYS_IN - {"account_signup"} | {"about", "privacy", "terms", "manifest"}


class Guests(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        guest = request.user
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        if not isinstance(guest, User):
            return None if route in OPEN_TO_THE_SUSPENDED else _if_suspended(request)
        if not guest.guest:
            return None
        _renew(request, guest)
        if route in WAYS_IN:
            vars(request).update(guest=guest, user=AnonymousUser())
        elif route.startswith(FOR_ACCOUNTS) and route not in FOR_GUESTS_TOO:
            messages.info(request, "A guest has no password or e-mail. Create an account first.")
            return redirect("account")
        return None


def _if_suspended(request: HttpRequest) -> HttpResponse | None:
    """A guest never gives a password, which is when anyone else reads the reason."""
    user_id = request.session.get(SESSION_KEY)
    suspended = User.objects.filter(guest=True, is_active=False).exclude(suspended_for="")
    if not (user_id and (guest := suspended.filter(pk=user_id).first())):
        return None
    context = {"reason": guest.suspended_for, "until": guest.suspended_until}
    return render(request, "account/account_inactive.html", context, status=403)


def _renew(request: HttpRequest, guest: User) -> None:
    """They cannot sign in again, so the sign-in lasts for as long as they keep coming."""
    now = timezone.now()
    if guest.last_login is None or guest.last_login < now - RENEW_AFTER:
        User.objects.filter(pk=guest.pk, is_active=True).update(last_login=now)
        request.session.set_expiry(int(KEPT_UNUSED.total_seconds()))
