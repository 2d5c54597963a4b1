"""The browsers in which a person is signed in."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from accounts.models import User


class SessionStore(db.SessionStore):
    """A cookie that holds a NUL signs nobody in, where PostgreSQL would refuse to look it up."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(None if "\0" in (session_key or "") else session_key)


def signed_in_user(request: HttpRequest) -> User:
    """For a view that has already required a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def sessions_of(user: User) -> list[str]:
    """Slow, since it reads every session: call it outside a transaction."""
    sessions = Session.objects.iterator()
    return [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]


def sign_out_everywhere(user: User) -> None:
    """As if each browser had signed out, which also closes its sockets."""
    keys = sessions_of(user)
    Session.objects.filter(pk__in=keys).delete()
    for key in keys:
        browser = HttpRequest()
        browser.session = SessionStore(key)
        user_logged_out.send_robust(User, request=browser, user=user)
