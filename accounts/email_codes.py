"""Signing in with a code sent by e-mail. allauth makes the code and ties it to the browser."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import stages
from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.internal.stagekit import clear_login
from allauth.core import context as current
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from accounts import addresses
from accounts.forms import Worded
from accounts.models import User
from accounts.two_factor import code_field
from core import limits, mail

NO_MAIL = "This site doesn’t send e-mail, so it can’t send you a code."
TOO_MANY_WRONG = "That was too many wrong tries, so the code no longer works. Ask for a new one."
RUN_OUT = "That code has run out, or was asked for in another browser. Ask for a new one."


def _owner(email: str) -> User | None:
    owner = addresses.confirmed_by(email)
    return owner if owner and not owner.guest else None


class Stage(stages.LoginByCodeStage):
    def is_resumable(self, request: HttpRequest) -> bool:
        """allauth would hold someone whose code never comes away from the password's page."""
        return False


class AskForm(Worded, allauth_forms.RequestLoginCodeForm):
    labels = {"email": "E-mail"}

    def clean_email(self) -> str:
        """allauth's own would also send a code to an address that nobody has confirmed."""
        email: str = get_adapter().clean_email(self.cleaned_data["email"].lower())
        for limit, who in (
            (limits.CODE_REQUESTS, current.request.META.get("REMOTE_ADDR")),
            (limits.CODES_TO_AN_INBOX, email),
        ):
            if not limit.allows(who):
                raise forms.ValidationError(limit.sentence)
        self._user = _owner(email)
        return email


class CodeForm(allauth_forms.ConfirmLoginCodeForm):
    code = code_field()


class AskView(allauth.RequestLoginCodeView):
    form_class = AskForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if mail.only_printed():
            messages.info(request, NO_MAIL)
            return redirect(self.passthrough_next_url(reverse("account_login")))
        return super().dispatch(request, *args, **kwargs)


class CodeView(allauth.ConfirmLoginCodeView):
    form_class = CodeForm
    refusal = RUN_OUT

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        # allauth sends someone with no code waiting back without a word, or their destination.
        if response.get("Location") == reverse("account_request_login_code"):
            messages.error(request, self.refusal)
            return redirect(self.passthrough_next_url(response["Location"]))
        return response

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        state = self._process.state
        # Counted here, since guesses sent all at once would each find the session's count at 0.
        if not limits.CODE_TRIES.allows(f"{state['email']}:{state['at']}"):
            return self._start_again(TOO_MANY_WRONG)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        if _owner(self._process.state["email"]) != self._process.user:  # it has since been removed
            return self._start_again(RUN_OUT)
        return super().form_valid(form)

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        if not self._process.record_invalid_attempt():
            return self._start_again(TOO_MANY_WRONG)
        form.errors["code"] = form.error_class(["That isn’t the code. Check the newest e-mail."])
        return self.render_to_response(self.get_context_data(form=form))

    def _start_again(self, sentence: str) -> HttpResponse:
        clear_login(self.request)
        self.refusal = sentence
        return redirect("account_request_login_code")
