from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import complete_signup, setup_user_email
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import guests, hooks, joining, passkeys, two_factor
from accounts.guests import endings
from accounts.models import USERNAME_TAKEN, User
from accounts.validators import USERNAME_MAX_LENGTH
from core.refusal import Refusal


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    if cast(User, request.user).guest:
        return render(request, "account/guests/overview.html")
    address = EmailAddress.objects.filter(user=request.user).order_by("-verified").first()
    user = cast(User, request.user)
    context = {
        "address": address,
        "two_factor": two_factor.is_on(user),
        "passkeys": passkeys.of(user).count(),
    }
    return render(request, "account/overview.html", context)


class SignupView(allauth.SignupView):
    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if (guest := guests.waiting_to_sign_in(self.request)) and guest.display_name:
            hint = f"For signing in: up to {USERNAME_MAX_LENGTH} letters (A to Z) or digits."
            form.fields["username"].help_text = hint  # their name at the table stays
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        guest = guests.waiting_to_sign_in(self.request)
        invited = False
        try:
            invited = joining.take_a_place(self.request)
            return self._in_place(guest, form) if guest else super().form_valid(form)
        except (hooks.NotSaved, Refusal) as error:
            form.add_error(None, str(error))
        except IntegrityError:  # two people, or two clicks, asked for the name at once
            form.add_error("username", USERNAME_TAKEN)
        if invited:
            joining.give_back(self.request)
        return self.form_invalid(form)

    def _in_place(self, guest: User, form: Any) -> HttpResponse:
        typed = form.cleaned_data
        user = endings.sign_up(guest, typed["username"], typed["password1"], typed["email"])
        setup_user_email(self.request, user, [])
        messages.success(self.request, "Your account is ready, with all your games.")
        with guests.same_csrf_token(self.request):
            return complete_signup(self.request, user, None, self.get_success_url())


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
