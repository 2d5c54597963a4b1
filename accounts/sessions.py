"""The browsers in which a person is signed in."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SignIn, User
from core import jobs

CLEARED_AT_ONCE = 200


class SessionStore(db.SessionStore):
    """A cookie that holds a NUL signs nobody in, where PostgreSQL would refuse to look it up."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(None if "\0" in (session_key or "") else session_key)


def signed_in_user(request: HttpRequest) -> User:
    """For a view that has already required a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def note_owner(instance: Session, **_: Any) -> None:
    """In the transaction that saves a session."""
    if user_id := instance.get_decoded().get(SESSION_KEY):
        SignIn.objects.bulk_create(
            [SignIn(session=instance, user_id=user_id)],
            update_conflicts=True,
            unique_fields=["session"],
            update_fields=["user"],
        )


def sessions_of(user: User) -> list[str]:
    return list(SignIn.objects.filter(user=user).values_list("session", flat=True))


def sign_out_everywhere(user: User, *, but: str | None = None) -> None:
    """As if each browser had signed out, which also closes its sockets."""
    keys = [key for key in sessions_of(user) if key != but]
    Session.objects.filter(pk__in=keys).delete()
    close_sockets(user, keys)


def close_sockets(user: User, keys: list[str]) -> None:
    for key in keys:
        browser = HttpRequest()
        browser.session = SessionStore(key)
        user_logged_out.send_robust(User, request=browser, user=user)


@jobs.task(atomic=True)
def clear_expired() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if Session.objects.filter(pk__in=expired.values("pk")[:CLEARED_AT_ONCE]).delete()[0]:
        jobs.enqueue(clear_expired, key="more")
