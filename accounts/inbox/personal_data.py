"""What becomes of a person's inbox when they download, delete or merge their account."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import Exists, OuterRef, Q

from accounts import hooks
from accounts.inbox import choices, telling
from accounts.models import InboxChoices, Notice, Presence, PushDevice, User


def join_hooks() -> None:
    hooks.collect_data.connect(_collect)
    hooks.account_deleted.connect(_forget)
    hooks.guest_merged.connect(_bring_along)


def _collect(user: User, **_: Any) -> dict[str, Any]:
    notices = Notice.objects.filter(user=user).order_by("pk")
    chosen = choices.of(user.pk)
    return {
        "notices": list(notices.values("kind", "key", "created_at", "read_at")),
        "notice_choices": chosen.chosen,
        "site_address": chosen.site,
        "push_devices": [
            {"service": urlsplit(device.endpoint).hostname, "created_at": device.created_at}
            for device in PushDevice.objects.filter(user=user).order_by("pk")
        ],
        "last_here": Presence.objects.filter(user=user).values_list("seen_at", flat=True).first(),
    }


def _forget(user: User, **_: Any) -> None:
    telling.remove(Notice.objects.filter(Q(user=user) | Q(sender=user)))
    for model in (Presence, InboxChoices, PushDevice):
        model.objects.filter(user=user).delete()


def _bring_along(user: User, guest: User, **_: Any) -> None:
    told_too = Notice.objects.filter(user=user, kind=OuterRef("kind"), key=OuterRef("key"))
    theirs = Notice.objects.filter(user=guest).exclude(sender=user).exclude(Exists(told_too))
    if theirs.update(user=user):
        telling.changed([user.pk])
    Notice.objects.filter(sender=guest).exclude(user=user).update(sender=user)
    PushDevice.objects.filter(user=guest).update(user=user)
    if chosen := choices.of(guest.pk).chosen:
        choices.choose(user.pk, chosen | choices.of(user.pk).chosen)
