"""For someone who is signed in, perhaps by a code or a passkey, and is asked for their password."""

from allauth.account.internal.flows.reauthentication import did_recently_reauthenticate
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts import passkeys
from accounts.forms import NewPasswordForm
from accounts.sessions import signed_in_user
from core import limits
from core.limits import limited


@require_safe
@login_required
def ways_forward(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "has_passkey": passkeys.work_at(request) and passkeys.of(user).exists(),
        "address": EmailAddress.objects.filter(user=user, verified=True).first(),
    }
    return render(request, "account/password_forgotten.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required
@limited(limits.NEW_PASSWORDS, only="POST")
def new_password(request: HttpRequest) -> HttpResponse:
    # allauth's decorator would keep the form, new password and all, in the session meanwhile.
    if not did_recently_reauthenticate(request):
        return redirect_to_login(request.path, "mfa_reauthenticate_webauthn")
    user = signed_in_user(request)
    form = NewPasswordForm(data=request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "account/password_new.html", {"form": form})
    form.save()
    update_session_auth_hash(request, user)
    messages.success(request, "Your new password is saved.")
    return redirect("account")
