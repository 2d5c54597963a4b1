from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.contrib.auth.decorators import login_required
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
