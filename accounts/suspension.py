"""Keeping a person out for a time or for good. Their games and results are left alone."""

from datetime import datetime

from django import forms
from django.db import transaction
from django.utils import timezone

from accounts.models import REASON_MAX_LENGTH, User
from accounts.sessions import close_sockets, sessions_of, sign_out_everywhere
from core import jobs

LIFTED = {"is_active": True, "suspended_for": "", "suspended_until": None}


class SuspensionForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_MAX_LENGTH,
        widget=forms.Textarea({"rows": 3, "style": "width: 95%; max-width: 40rem"}),
    )


def suspend(user: User, reason: str, until: datetime | None = None) -> None:
    them = User.objects.filter(pk=user.pk)
    them.update(is_active=False, suspended_for=reason, suspended_until=until)
    if until:
        jobs.enqueue(lift_if_served, due_at=until, key=str(user.pk), owner=user.pk, user_id=user.pk)
    if user.guest:  # whose sign-in is their only way back, and opens nothing meanwhile
        transaction.on_commit(lambda: close_sockets(user, sessions_of(user)))
    else:
        transaction.on_commit(lambda: sign_out_everywhere(user))


def lift(user: User) -> None:
    User.objects.filter(pk=user.pk).update(**LIFTED)


@jobs.task(atomic=True, urgent=True)
def lift_if_served(user_id: int) -> None:
    User.objects.filter(pk=user_id, suspended_until__lte=timezone.now()).update(**LIFTED)
