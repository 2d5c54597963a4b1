"""Whose a new socket is. Those that come together share two queries."""

from collections.abc import Collection
from importlib import import_module
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.live.batches import Batches


def with_user(inner: Any) -> Any:
    """Channels' own stack would also stand in the way of every frame, to save the session."""
    sign_ins: Batches[str, User] = Batches(database_sync_to_async(signed_in))

    async def application(scope: Any, receive: Any, send: Any) -> None:
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        store = import_module(settings.SESSION_ENGINE).SessionStore
        scope["session"] = store(cookies.get(settings.SESSION_COOKIE_NAME))
        if "user" not in scope:
            key = scope["session"].session_key
            # Channels deals with all the rest, and ends a session whose password has changed.
            scope["user"] = (key and await sign_ins.ask(key)) or await get_user(scope)
        await inner(scope, receive, send)

    return application


def signed_in(session_keys: Collection[str]) -> dict[str, User]:
    """Only those whom a page would let in too, and as `accounts.backends` would load them."""
    live = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions = {session.pk: session.get_decoded() for session in live}
    ids = [data[SESSION_KEY] for data in sessions.values() if SESSION_KEY in data]
    active = User.objects.select_related("profile").filter(pk__in=ids, is_active=True)
    users = {str(user.pk): user for user in active}
    return {
        key: user
        for key, data in sessions.items()
        if (user := users.get(data.get(SESSION_KEY, ""))) and _still_good(data, user)
    }


def _still_good(session: dict[str, Any], user: User) -> bool:
    return session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS and (
        constant_time_compare(session.get(HASH_SESSION_KEY) or "", user.get_session_auth_hash())
    )
