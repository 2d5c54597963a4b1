"""Guests: people who play with no password, on one device.

form = guests.NameForm(request.POST)
if form.is_valid():
    user = guests.enter(request, form.cleaned_data["name"])
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import hooks
from accounts.display_names import clean_display_name
from accounts.models import DISPLAY_NAME_MAX_LENGTH, GUEST_PREFIX, User
from accounts.sessions import sign_out_everywhere
from accounts.silence import check_may_speak
from core import limits, once, site
from core.refusal import NOT_SAVED, Refusal, why_not

LINK_LASTS = timedelta(days=7)
# From one Christmas to the next, and within the 400 days for which browsers keep a cookie.
KEPT_UNUSED = timedelta(days=397)
_links = signing.TimestampSigner(salt="accounts.guests.new_phone")


class NameForm(forms.Form):
    name = forms.CharField(
        label="What shall we call you?",
        max_length=DISPLAY_NAME_MAX_LENGTH,
        widget=forms.TextInput({"autocomplete": "given-name", "dir": "auto"}),
        error_messages={"required": "Type a name, so that the others know who you are."},
    )

    def clean_name(self) -> str:
        return clean_display_name(self.cleaned_data["name"], User())


def needs_name(request: HttpRequest) -> bool:
    """A visitor, or a guest who came in by the one tap."""
    user = request.user
    return not isinstance(user, User) or (user.guest and not user.display_name)


def waiting_to_sign_in(request: HttpRequest) -> User | None:
    """The device's guest, on the pages that treat them as a visitor so that they can sign in."""
    return getattr(request, "guest", None)


def enter(request: HttpRequest, name: str = "") -> User:
    """Whoever is signed in, or else a new guest, who then is. May raise a Refusal.

    Only for a POST. Call it outside a transaction that may be undone, and before `once`.
    """
    assert request.method == "POST"
    if not isinstance(request.user, User):
        if not site.current().guests:
            raise Refusal("This site has no guests. Sign in first.", "no_guests")
        sign_in(request, _make(request, name))
    elif name and needs_name(request):
        _rename(request.user, name)
    assert isinstance(request.user, User)
    return request.user


def must_sign_in(request: HttpRequest) -> bool:
    return not (request.user.is_authenticated or site.current().guests)


def or_sign_in(view: limits.View) -> limits.View:
    """For a view that would make a visitor a guest, or offer to, on a site that may have none."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if must_sign_in(request):
            page = request.get_full_path() if request.method != "POST" else reverse("home")
            return redirect_to_login(page)
        return view(request, *args, **kwargs)

    return cast(limits.View, guarded)


def resume(request: HttpRequest) -> None:
    """For a POST that makes no guest: signs in the one that this very form has just made."""
    sent = request.POST.get("csrfmiddlewaretoken")
    if sent and not isinstance(request.user, User):
        lately = User.objects.filter(is_active=True, date_joined__gt=timezone.now() - once.WITHIN)
        if guest := lately.filter(username=_username(sent)).first():
            sign_in(request, guest)


@contextmanager
def same_csrf_token(request: HttpRequest) -> Iterator[None]:
    """Signing in changes it, and a second tap and the pages already open would be refused."""
    token = request.META.get("CSRF_COOKIE")
    yield
    if token:
        request.META["CSRF_COOKIE"] = token


def sign_in(request: HttpRequest, guest: User) -> None:
    with same_csrf_token(request):
        login(request, guest)
    request.session.set_expiry(int(KEPT_UNUSED.total_seconds()))


@transaction.atomic
def _make(request: HttpRequest, name: str) -> User:
    """The username comes from the form's own token, so that a double tap finds the same guest."""
    sent = request.POST.get("csrfmiddlewaretoken") or secrets.token_hex()
    fields = {"guest": True, "display_name": name, "password": make_password(None)}
    guest, is_new = User.objects.get_or_create(username=_username(sent), defaults=fields)
    if not is_new and guest.is_active and guest.date_joined > timezone.now() - once.WITHIN:
        return guest
    limits.NEW_GUESTS.count(limits.asker(request))
    return guest if is_new else User.objects.create(username=_username(), **fields)


def _username(seed: str = "") -> str:
    digest = salted_hmac("accounts.guests.username", (seed or secrets.token_hex()).encode())
    return GUEST_PREFIX + digest.hexdigest()[:14]


def _rename(guest: User, name: str) -> None:
    if why_not(check_may_speak, guest.pk):  # they play on under their face's name
        return
    try:
        with transaction.atomic():
            if User.objects.filter(pk=guest.pk, is_active=True).update(display_name=name):
                guest.display_name = name
                hooks.renamed.send(User, user=guest)
    except hooks.NotSaved:
        raise Refusal(NOT_SAVED, "not_saved") from None


def new_phone_link(guest: User, voucher: str = "") -> str:
    """A path that signs its holder in as this guest, once and within `LINK_LASTS`.

    With a `voucher`, which anyone may read, it works only while `hooks.new_phone_vouched` says so.
    """
    if not (guest.guest and guest.is_active):
        raise Refusal("Only a guest can be sent a link for a new phone.", "not_a_guest")
    key = _links.sign(f"{guest.pk}-{lock_of(guest)}-{voucher}")
    return reverse("guest_new_phone", args=[key])


def guest_of_link(key: str) -> User | None:
    try:
        user_id, lock, voucher = _links.unsign(key, max_age=LINK_LASTS).split("-", 2)
    except signing.BadSignature:
        return None
    guest = User.objects.filter(pk=user_id, guest=True, is_active=True).first()
    if guest is None or lock_of(guest) != lock:
        return None
    answers = hooks.new_phone_vouched.send(User, user=guest, voucher=voucher) if voucher else ()
    return guest if not voucher or any(vouched for _, vouched in answers) else None


def use_link(guest: User) -> bool:
    """Ends all their links and signs the old phone out. False if another use came first."""
    unused = User.objects.filter(pk=guest.pk, password=guest.password, is_active=True)
    guest.set_unusable_password()
    if not unused.update(password=guest.password):
        return False
    sign_out_everywhere(guest)
    return True


def lock_of(guest: User) -> str:
    """A guest's password is random and opens nothing, so it serves as the links' secret.

    It changes when a link is used.
    """
    return salted_hmac("accounts.guests.lock", guest.password).hexdigest()[:16]
