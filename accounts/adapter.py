"""Where the site differs from allauth's defaults."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context as current
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import addresses, guests, hooks, joining, passkeys
from accounts.guests import endings
from accounts.models import USERNAME_TAKEN, User
from core import mail, site

EMAIL_MAX_LENGTH = 254
MISMATCH = "That name and password don’t match. Check both and try again."
MAIL_FAILED = (
    "We’ll try to send your e-mail, but some have not got through lately. "
    "If it doesn’t come, ask whoever runs this site."
)
MAIL_PRINTED = (
    "This site doesn’t send e-mail. "
    "If you need the link that it would have sent, ask whoever runs it."
)
NOT_BROUGHT_ALONG = "Your games here could not be moved, so you are still a guest. Sign in again."
MAIL_SENT_TEMPLATE = "account/messages/email_confirmation_sent.txt"
CODE_MAIL, NO_ACCOUNT_MAIL = "account/email/login_code", "account/email/unknown_account"
OWN_STAGES = {
    "allauth.account.stages.LoginByCodeStage": "accounts.email_codes.Stage",
    "allauth.mfa.stages.AuthenticateStage": "accounts.two_factor.Stage",
}


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": "That address is already on your account.",
        "email_password_mismatch": MISMATCH,
        "email_taken": "Another account has that address. Use a different one, or leave it empty.",
        "enter_current_password": "That isn’t your current password.",
        "incorrect_password": "That isn’t your password.",
        "too_many_login_attempts": "Too many wrong tries. Wait ten minutes and try again.",
        "username_blacklisted": "That username is reserved. Try another.",
        "username_password_mismatch": MISMATCH,
        "username_taken": USERNAME_TAKEN,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return joining.may_join(request)

    def clean_email(self, email: str) -> str:
        if len(email) > EMAIL_MAX_LENGTH:
            raise ValidationError(f"An address has {EMAIL_MAX_LENGTH} characters at most.")
        return email

    def validate_unique_email(self, email: str) -> str:
        if addresses.confirmed_by(email):
            raise self.validation_error("email_taken")
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return True

    def get_login_stages(self) -> list[str]:
        return [OWN_STAGES.get(stage, stage) for stage in super().get_login_stages()]

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        return [
            method
            for method in super().get_reauthentication_methods(user)
            if method["id"] != "mfa_reauthenticate:webauthn" or passkeys.work_at(current.request)
        ]

    def login(self, request: HttpRequest, user: User) -> None:
        if not user.is_active:  # suspended between the password and the code
            raise ImmediateHttpResponse(self.respond_user_inactive(request, user))
        if guest := guests.waiting_to_sign_in(request):
            try:
                endings.hand_over(request, guest, user)
            except hooks.NotSaved:
                messages.error(request, NOT_BROUGHT_ALONG)
                raise ImmediateHttpResponse(redirect("account_login")) from None
        super().login(request, user)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """In answer to the right password, code or passkey, so nobody else learns the reason."""
        context = {"reason": user.suspended_for, "until": user.suspended_until}
        return render(request, "account/account_inactive.html", context, status=403)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request, user = current.request, context.get("user")
        stale_after = mail.STALE_AFTER
        if template_prefix == CODE_MAIL:  # allauth does not say whose it is
            user = context["user"] = addresses.confirmed_by(email)
            stale_after = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)
        elif template_prefix == NO_ACCOUNT_MAIL and _asks_for_code(request):
            template_prefix = "account/email/no_code"
        usual = {"request": request, "email": email, "current_site": get_current_site(request)}
        usual["this_site"] = site.current()
        if mail.only_printed():
            _not_delivered(messages.INFO, MAIL_PRINTED)
        elif mail.failing():
            _not_delivered(messages.ERROR, MAIL_FAILED)
        message = self.render_mail(template_prefix, email, usual | context)
        mail.send(message, owner=user.pk if user else None, stale_after=stale_after)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == MAIL_SENT_TEMPLATE and hasattr(request, "mail_not_delivered"):
            return
        super().add_message(request, level, message_template, *args, **kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts per Host header too, which a guesser is free to vary. It has no
        # public way to say otherwise that a reset, which lifts the lock, would also follow.
        # The prefix keeps a username from matching the key that counts someone's wrong codes.
        return f"password:{credentials.get('email', credentials.get('username', ''))}".lower()


def lift_lock(request: HttpRequest, user: User, **_: Any) -> None:
    """After a reset, allauth lifts only the lock on signing in by address."""
    AccountAdapter(request)._delete_login_attempts_cached_email(request, username=user.username)


def end_old_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    """The reset has ended it. Left to the next request, it would take the new one along."""
    if request.user.pk == user.pk:
        logout(request)


def _asks_for_code(request: HttpRequest) -> bool:
    return getattr(request.resolver_match, "url_name", "") == "account_request_login_code"


def _not_delivered(level: int, sentence: str) -> None:
    if not hasattr(current.request, "mail_not_delivered"):
        current.request.mail_not_delivered = True
        messages.add_message(current.request, level, sentence + site.current().contact_line)
