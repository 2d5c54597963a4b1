from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import two_factor
from accounts.models import USERNAME_TAKEN, User


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    address = EmailAddress.objects.filter(user=request.user).order_by("-verified").first()
    context = {"address": address, "two_factor": two_factor.is_on(cast(User, request.user))}
    return render(request, "account/overview.html", context)


class SignupView(allauth.SignupView):
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:  # two people, or two clicks, asked for the name at once
            form.add_error("username", USERNAME_TAKEN)
            return self.form_invalid(form)


def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """The link proves the inbox, and the sign-in that the inbox's owner owns the account."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation is None:
        return render(request, "account/email_confirm.html")
    if not request.user.is_authenticated:
        messages.info(request, "Sign in to confirm your address.")
        return redirect_to_login(request.path)
    if confirmation.email_address.user_id != request.user.pk:
        return render(request, "account/email_confirm.html", {"for_another": True}, status=403)
    return allauth.confirm_email(request, key=key)
