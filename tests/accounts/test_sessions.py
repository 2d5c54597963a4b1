from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import sessions
from accounts.models import SignIn
from accounts.sessions import SessionStore, sessions_of, sign_out_everywhere
from core.jobs import running
from tests.factories import PASSWORD

migration = import_module("accounts.migrations.0006_sign_ins")


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def test_a_session_is_found_through_each_change_of_its_key(client, sign_in, ann, user):
    browser_of(user)
    sign_in("Ann")
    first = client.session.session_key
    assert sessions_of(ann) == [first]
    new = {"password1": "ace king queen", "password2": "ace king queen"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert sessions_of(ann) == [client.session.session_key] != [first]
    client.post("/accounts/logout/")
    assert sessions_of(ann) == []


def test_signing_someone_out_decodes_nobody_elses_session(ann, user, monkeypatch):
    hers, his = browser_of(ann), browser_of(user)
    with monkeypatch.context() as patch:
        patch.setattr(SessionStore, "decode", None)
        sign_out_everywhere(ann)
    assert (get_user(hers).is_anonymous, get_user(his)) == (True, user)


def test_sessions_from_before_are_indexed_whatever_key_signed_them(ann, user, settings):
    hers = browser_of(ann)
    SessionStore().create()
    expiry = timezone.now() + timedelta(days=1)
    with_another_key = SessionStore()
    key, settings.SECRET_KEY = settings.SECRET_KEY, "the key of a backup"
    short = with_another_key.encode({"_auth_user_id": str(user.pk)})
    settings.SECRET_KEY = key
    rows = {"short": short, "damaged": ".é:x:y", "empty": ""}
    Session.objects.bulk_create(Session(name, data, expiry) for name, data in rows.items())
    SignIn.objects.all().delete()
    migration.note_owners(apps, None)
    assert (sessions_of(ann), sessions_of(user)) == ([hers.session.session_key], ["short"])
    assert (SignIn.objects.count(), get_user(hers)) == (2, ann)


def test_expired_sessions_are_cleared_daily_a_few_at_a_time(ann, monkeypatch, time_machine):
    monkeypatch.setattr(sessions, "CLEARED_AT_ONCE", 2)
    running.plan_recurring()
    running.run_due()
    for _ in range(5):
        browser_of(ann)
    time_machine.move_to(timezone.now() + timedelta(days=91))
    lasting, left = browser_of(ann), set()
    while job := running.claim():
        running.run(job)
        left.add(Session.objects.count())
    assert left - {6} == {4, 2, 1}
    assert sessions_of(ann) == [lasting.session.session_key]
