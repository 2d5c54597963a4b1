import threading
from concurrent.futures import ThreadPoolExecutor

import argon2
import pytest
from django.contrib.auth import get_user, hashers
from django.db import connection
from django.test import Client

from accounts import passwords
from accounts.models import User
from config.settings import PASSWORD_HASHERS
from tests.factories import PASSWORD

NEW = {"password1": "ace king queen", "password2": "ace king queen"}
# As the release stored it, with fewer rounds.
OLD_HASH = hashers.PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=10)


@pytest.fixture(autouse=True)
def _real_hashers(settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS


@pytest.fixture
def tablet(ann):
    """Signed in while Ann's password was still stored the old way."""
    ann.password = OLD_HASH
    ann.save()
    client = Client()
    client.force_login(ann)
    return client


def test_an_old_password_works_and_is_upgraded_with_nobody_signed_out(client, sign_in, ann, tablet):
    sign_in("Ann", "wrong")
    assert User.objects.get().password == OLD_HASH
    sign_in("Ann")
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    phone = Client()
    phone.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert get_user(client) == get_user(tablet) == get_user(phone) == ann


def test_a_second_upgrade_signs_nobody_out_either(ann, tablet, monkeypatch):
    assert ann.check_password(PASSWORD)
    monkeypatch.setattr(passwords.Argon2, "time_cost", 3)
    assert ann.check_password(PASSWORD)
    assert ",t=3," in User.objects.get().password
    assert get_user(tablet) == ann


def test_a_new_password_after_an_upgrade_still_signs_others_out(client, sign_in, ann, tablet):
    sign_in("Ann")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert get_user(client) == ann
    assert get_user(tablet).is_anonymous


def test_two_devices_may_upgrade_at_once(client, ann, tablet):
    first, second = User.objects.get(), User.objects.get()
    assert first.check_password(PASSWORD)
    assert second.check_password(PASSWORD)
    client.force_login(second)
    assert get_user(client) == get_user(tablet) == ann


def test_an_upgrade_does_not_undo_a_new_password(ann, tablet):
    signing_in = User.objects.get()
    ann.set_password("ace king queen")
    ann.save()
    signing_in.check_password(PASSWORD)
    assert User.objects.get().check_password("ace king queen")


def test_every_hash_is_made_on_one_thread(monkeypatch):
    threads = []

    def watch(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, **k: threads.append(threading.get_ident()) or real(*a, **k)
        )

    watch(hashers, "pbkdf2")
    watch(argon2.low_level, "hash_secret")
    with ThreadPoolExecutor(6) as crowd:
        for _ in range(3):
            crowd.submit(User(password=OLD_HASH).check_password, "wrong")
            crowd.submit(User().set_password, PASSWORD)
    assert (len(threads), len(set(threads))) == (6, 1)


def test_no_page_hashes_inside_a_transaction(client, staff, ann, mailed_link, monkeypatch):
    ours, depth, inside = threading.current_thread(), len(connection.atomic_blocks), []
    in_turn = passwords._in_turn

    def watched(*args):
        if threading.current_thread() is ours:
            inside.append(len(connection.atomic_blocks) > depth)
        return in_turn(*args)

    def post(browser, path, **form):
        inside.clear()
        assert browser.post(path, form).status_code == 302, path
        assert set(inside) == {False}, path

    monkeypatch.setattr(passwords, "_in_turn", watched)
    post(Client(), "/accounts/signup/", username="Gran", password1=PASSWORD)
    post(client, "/accounts/login/", login="Ann", password=PASSWORD)
    post(client, "/accounts/password/change/", oldpassword=PASSWORD, **NEW)
    browser = Client()
    browser.post("/accounts/password/reset/", {"email": ann.email})
    post(browser, browser.get(mailed_link()).url, **NEW)
    post(browser, "/accounts/delete/", password=NEW["password1"])
    post(staff, "/admin/accounts/user/add/", username="Ben", **NEW)
    ben = User.objects.get(username="Ben")
    assert ben.check_password(NEW["password1"])
    post(staff, f"/admin/accounts/user/{ben.pk}/password/", **NEW)


def test_staff_can_add_someone_with_no_password(staff):
    staff.post("/admin/accounts/user/add/", {"username": "Ben", "usable_password": "false", **NEW})
    assert not User.objects.get(username="Ben").has_usable_password()
