"""The browsers that a person gets pushes on.

A browser's session names its device, so however a sign-in ends, its pushes end too.
"""

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import PushDevice, User
from accounts.sessions import sessions_of

MOST = 10
IN_SESSION = "push_device"


@transaction.atomic
def add(user: User, session: SessionBase, endpoint: str, **keys: str) -> None:
    """It takes the place of this browser's last one, and of their oldest if they have too many."""
    device, _ = PushDevice.objects.update_or_create(
        endpoint=endpoint, defaults={"user": user, "created_at": timezone.now(), **keys}
    )
    others = PushDevice.objects.filter(user=user).exclude(pk=device.pk)
    others.filter(pk=session.get(IN_SESSION, 0)).delete()
    others.filter(pk__in=others.order_by("-created_at").values("pk")[MOST - 1 :]).delete()
    session[IN_SESSION] = device.pk


def remove(user: User, session: SessionBase) -> None:
    PushDevice.objects.filter(user=user, pk=session.pop(IN_SESSION, 0)).delete()


def signed_in(user: User) -> set[int]:
    """The ids of their devices on which they are still signed in."""
    live = Session.objects.filter(pk__in=sessions_of(user), expire_date__gt=timezone.now())
    held, password = (each.get_decoded() for each in live), user.get_session_auth_hash()
    named = {data.get(IN_SESSION, 0) for data in held if data.get(HASH_SESSION_KEY) == password}
    return set(PushDevice.objects.filter(user=user, pk__in=named).values_list("pk", flat=True))
