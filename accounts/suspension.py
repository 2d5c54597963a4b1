"""Keeping a person out until staff let them back. Their games and results are left alone."""

from django import forms
from django.db import transaction

from accounts.models import REASON_MAX_LENGTH, User
from accounts.sessions import sign_out_everywhere


class SuspensionForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_MAX_LENGTH,
        widget=forms.Textarea({"rows": 3, "style": "width: 95%; max-width: 40rem"}),
    )


def suspend(user: User, reason: str) -> None:
    User.objects.filter(pk=user.pk).update(is_active=False, suspended_for=reason)
    transaction.on_commit(lambda: sign_out_everywhere(user))


def lift(user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True, suspended_for="")
