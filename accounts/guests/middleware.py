"""What differs in a guest's requests: their sign-in renews itself, and they have no password."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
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


class Guests(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        guest = request.user
        if not (isinstance(guest, User) and guest.guest):
            return None
        _renew(request, guest)
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        if route in WAYS_IN:
            vars(request).update(guest=guest, user=AnonymousUser())
        elif route.startswith(FOR_ACCOUNTS) and route not in FOR_GUESTS_TOO:
            messages.info(request, "A guest has no password or e-mail. Create an account first.")
            return redirect("account")
        return None


def _renew(request: HttpRequest, guest: User) -> None:
    """They cannot sign in again, so the sign-in lasts for as long as they keep coming."""
    now = timezone.now()
    if guest.last_login is None or guest.last_login < now - RENEW_AFTER:
        User.objects.filter(pk=guest.pk, is_active=True).update(last_login=now)
        request.session.set_expiry(int(KEPT_UNUSED.total_seconds()))
