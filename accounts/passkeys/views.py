"""Adding, naming and removing passkeys, and using one.

A page that talks to the browser's passkeys answers a request for JSON with a fresh challenge, so
that one left open still works. static/accounts/passkeys.js is the other half.
"""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.mixins import NextRedirectMixin
from allauth.account.models import Login
from allauth.mfa.webauthn import views as allauth
from allauth.mfa.webauthn.internal import auth, flows
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import passkeys, two_factor
from accounts.passkeys import forms
from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited
from core.once import once
from core.refusal import why_not


def _wants_challenge(request: HttpRequest) -> bool:
    return request.method == "GET" and get_adapter().is_ajax(request)


def _say_why(request: HttpRequest, form: Form) -> None:
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "passkeys": passkeys.of(user),
        "cannot_add": why_not(passkeys.check_can_add, request, user),
        "two_factor": two_factor.is_on(user),
    }
    return render(request, "account/passkeys/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@limited(limits.PASSKEY_CHANGES, only="POST")
def add(request: HttpRequest) -> HttpResponse:
    if why_not(passkeys.check_can_add, request, signed_in_user(request)):
        return redirect("passkeys")  # which says why
    return _add(request)


@reauthentication_required(app="allauth.mfa")
def _add(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if _wants_challenge(request):
        return JsonResponse(auth.begin_registration(user, passwordless=True))
    if request.method != "POST":
        return render(request, "account/passkeys/add.html", {"form": forms.AddForm(user=user)})

    def save() -> HttpResponse:
        form = forms.AddForm(request.POST, user=user)
        if not (user.lock_if_active() and form.is_valid()):
            _say_why(request, form)
            return redirect("passkey_add")
        form.save()
        messages.success(request, "Your passkey is added. You can sign in with it from now on.")
        return redirect("passkeys")

    return once(request, save)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@limited(limits.PASSKEY_CHANGES, only="POST")
def change(request: HttpRequest, passkey_id: int) -> HttpResponse:
    """With no password, so that someone who has lost a phone can always remove its passkey."""
    chosen = passkeys.of(signed_in_user(request)).filter(pk=passkey_id)
    passkey = chosen.first()
    if passkey is None:
        messages.info(request, "That passkey is not on your account. It may have been removed.")
        return redirect("passkeys")
    if "remove" in request.POST:
        chosen.delete()
        messages.success(request, f"“{passkey}” is removed, and no longer signs you in.")
        return redirect("passkeys")
    sent = request.POST if request.method == "POST" else None
    form = forms.RenameForm(sent, initial={"name": str(passkey)})
    if not form.is_valid():
        return render(request, "account/passkeys/change.html", {"form": form, "passkey": passkey})
    chosen.update(data=passkey.data | {"name": form.cleaned_data["name"]})
    messages.success(request, "Your passkey’s name is saved.")
    return redirect("passkeys")


class SignInView(NextRedirectMixin, allauth.LoginWebAuthnView):
    """allauth's own forgets where the person was going."""

    form_class = forms.SignInForm

    @limited(limits.PASSKEY_CHALLENGES)
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if _wants_challenge(request):
            return JsonResponse(auth.begin_authentication())
        return self._back()

    def form_valid(self, form: Form) -> HttpResponse:
        passkey = form.cleaned_data["credential"]
        login = Login(user=passkey.user, redirect_url=self.get_next_url())
        return flows.perform_passwordless_login(self.request, passkey, login)

    def form_invalid(self, form: Form) -> HttpResponse:
        _say_why(self.request, form)
        return self._back()

    def _back(self) -> HttpResponse:
        return redirect(self.passthrough_next_url(reverse("account_login")))


class ConfirmView(allauth.ReauthenticateWebAuthnView):
    """In place of the password, where a page asks for it again."""

    form_class = forms.ConfirmForm
    template_name = "account/passkeys/confirm.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if _wants_challenge(request):
            return JsonResponse(auth.begin_authentication(signed_in_user(request)))
        return super().get(request, *args, **kwargs)

    def form_invalid(self, form: Form) -> HttpResponse:
        _say_why(self.request, form)
        return redirect(self.passthrough_next_url(self.request.path))
