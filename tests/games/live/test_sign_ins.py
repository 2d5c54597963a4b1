import pytest
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore
from games.live.sign_ins import signed_in
from tests.factories import UserFactory
from tests.games.tables import session_cookie

pytestmark = pytest.mark.django_db


def key_for(user):
    return session_cookie(user).partition("=")[2]


def rewrite(key, change):
    session = SessionStore(key)
    change(session)
    session.save()


ENDINGS = {
    "expired": lambda _, key: Session.objects.filter(pk=key).update(expire_date=timezone.now()),
    "signed out": lambda _, key: Session.objects.filter(pk=key).delete(),
    "forged": lambda _, key: Session.objects.filter(pk=key).update(session_data="a:b:c"),
    "suspended": lambda user, _: User.objects.filter(pk=user.pk).update(is_active=False),
    "new password": lambda user, _: User.objects.filter(pk=user.pk).update(password="other"),
    "a visitor's": lambda _, key: rewrite(key, lambda session: session.clear()),
    "no hash": lambda _, key: rewrite(key, lambda session: session.pop(HASH_SESSION_KEY)),
    "old backend": lambda _, key: rewrite(key, lambda s: s.update({BACKEND_SESSION_KEY: "gone"})),
}


def test_a_crowd_is_known_in_two_queries(django_assert_num_queries):
    people = {key_for(user): user for user in UserFactory.create_batch(5)}
    with django_assert_num_queries(2):
        found = signed_in([*people, "nobody-has-this"])
        assert all(user.profile for user in found.values())
    assert found == people


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_that_a_page_refuses_is_refused_and_spoils_no_other(ending):
    ann, ben = UserFactory.create_batch(2)
    anns, bens = key_for(ann), key_for(ben)
    ENDINGS[ending](ann, anns)
    assert signed_in([anns, bens]) == {bens: ben}
    page = HttpRequest()
    page.session = SessionStore(anns)
    assert get_user(page).is_anonymous
