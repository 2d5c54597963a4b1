import json
import re
from unittest.mock import Mock

import pytest
from django.test import Client

from accounts import hooks, inbox
from accounts.deletion import delete_account
from accounts.inbox import choices, devices, push
from accounts.inbox.forms import DeviceForm
from accounts.models import InboxChoices, PushDevice, User
from accounts.sessions import sign_out_everywhere
from core.jobs.running import run_due
from core.models import Job
from tests.factories import PASSWORD, GuestFactory, UserFactory
from tests.push import PushService
from tests.server import ROOT, manage


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as running:
        settings.PUSH_SERVICES = [re.escape(running.host)]
        monkeypatch.setenv("SSL_CERT_FILE", str(running.certificate))
        yield running


@pytest.fixture
def phone(client, service):
    assert client.post("/inbox/push/on/", service.subscription()).status_code == 204
    return client


@pytest.fixture
def tell(user, news):
    def tell_and_send(key="one"):
        inbox.tell(news, [user.pk], key)
        run_due()

    return tell_and_send


def test_a_push_is_encrypted_signed_and_sent_once(phone, service, tell, settings):
    settings.SITE_URL = "https://cards.example.org"
    phone.post("/inbox/push/on/", service.subscription())
    tell("Zoë")
    tell("Zoë")
    (sent,) = service.received
    assert sent.message | {"tag": ""} == {
        "title": "News of Zoë",
        "body": "Three cards each",
        "link": "/rules/",
        "tag": "",
    }
    assert b"News" not in sent.body
    site_key = phone.get("/inbox/choices/").context["key"]
    assert sent.claims(site_key)["sub"] == "mailto:postmaster@cards.example.org"
    assert 0 < int(sent.headers["ttl"]) <= 15 * 60


@pytest.mark.parametrize(
    ("status", "posts", "kept"),
    [(404, 1, 0), (410, 1, 0), (403, 1, 1), (307, 1, 1), (429, 2, 1), (503, 2, 1)],
)
def test_the_dead_are_dropped_the_busy_tried_again_and_no_redirect_followed(
    phone, service, tell, later, status, posts, kept
):
    service.replies = [status]
    tell()
    later(minutes=1)
    assert [each.path for each in service.received] == ["/phone"] * posts
    assert PushDevice.objects.count() == kept


@pytest.mark.parametrize("why", ["stale", "late", "off"])
def test_a_push_is_not_tried_again_once_it_is_not_wanted(
    user, phone, service, tell, later, stale, why
):
    service.replies = [503]
    tell()
    stale.add("one" if why == "stale" else "")
    choices.choose(user.pk, {"push-news": why != "off"})
    later(minutes=16 if why == "late" else 1)
    assert len(service.received) == 1


def test_a_service_must_prove_who_it_is(phone, service, tell, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    tell()
    assert (service.received, Job.objects.get().reason) == ([], "SSLCertVerificationError")


@pytest.mark.parametrize("how", ["off", "signed out", "everywhere", "new password", "deleted"])
def test_pushes_end_with_the_sign_in(user, phone, service, tell, how):
    {
        "off": lambda: phone.post("/inbox/push/off/"),
        "signed out": lambda: phone.post("/accounts/logout/"),
        "everywhere": lambda: sign_out_everywhere(user),
        "new password": lambda: User.objects.update(password="another"),
        "deleted": lambda: delete_account(user),
    }[how]()
    tell()
    assert (service.received, PushDevice.objects.count()) == ([], 0)


def test_a_shared_browser_gets_only_its_latest_persons(phone, service, tell):
    other = Client()
    other.force_login(UserFactory())
    other.post("/inbox/push/on/", service.subscription())
    tell()
    assert service.received == []
    assert "Push is off" in phone.get("/inbox/choices/").text
    phone.post("/inbox/push/off/")
    assert "Push is on" in other.get("/inbox/choices/").text


def test_each_of_the_newest_devices_gets_it(user, phone, service, tell, monkeypatch):
    monkeypatch.setattr(devices, "MOST", 2)
    for name in "tablet", "laptop":
        browser = Client()
        browser.force_login(user)
        browser.post("/inbox/push/on/", service.subscription(name))
    tell()
    assert sorted(each.path for each in service.received) == ["/laptop", "/tablet"]


@pytest.fixture
def no_connection(monkeypatch):
    monkeypatch.setattr(push, "HTTPSConnection", connect := Mock(side_effect=AssertionError))
    yield
    connect.assert_not_called()


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.invalid/abc", False),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.invalid/abc", False),
        ("https://fcm.googleapis.com@push.invalid/abc", False),
        ("https://push.invalid/.push.apple.com/abc", False),
        ("https://fcm.googleapis.com/a\r\nb", False),
    ],
)
def test_only_the_browsers_own_services_are_accepted(no_connection, tmp_path, endpoint, known):
    keys = PushService(tmp_path).keys
    assert DeviceForm({"endpoint": endpoint, **keys}).is_valid() == known


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"endpoint": "https://push.invalid/abc"}, "does not send to"),
        ({"endpoint": "a" * 2001}, "could not be read"),
        ({"p256dh": "B" * 87}, "could not be read"),
        ({"auth": "short"}, "could not be read"),
    ],
)
def test_a_bad_subscription_is_refused(no_connection, client, service, wrong, said):
    answer = client.post("/inbox/push/on/", service.subscription() | wrong)
    assert (answer.status_code, PushDevice.objects.count()) == (400, 0)
    assert said in answer.text


def test_an_unknown_host_that_was_stored_is_dropped_unasked(no_connection, phone, tell):
    PushDevice.objects.update(endpoint="https://push.invalid/abc")
    tell()
    assert not PushDevice.objects.exists()


def test_the_download_names_a_device_without_its_keys_and_deleting_forgets(user, phone, service):
    choices.choose(user.pk, {"push-news": False})
    data = json.dumps(
        [part for _, part in hooks.collect_data.send(User, user=user) if "notices" in part],
        default=str,
    )
    assert '"service": "127.0.0.1"' in data
    assert '"push-news": false' in data
    assert not any(secret in data for secret in service.subscription().values())
    delete_account(user)
    assert not InboxChoices.objects.exists()


@pytest.mark.slow
def test_a_site_gets_a_key_even_from_an_old_backup_and_keeps_it_in_new_ones(tmp_path):
    def run(folder, *command):
        done = manage(tmp_path / folder, *command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    show = "shell", "-c", "print(PushKey.objects.get().pem)"
    run("old", "restore", str(ROOT / "tests/release/1.0.0/site.backup"))
    run("old", "backup", str(tmp_path / "site.backup"))
    run("new", "migrate")
    key = run("old", *show)
    assert run("new", *show) != key
    run("new", "restore", str(tmp_path / "site.backup"))
    assert run("new", *show) == key


def test_a_guests_phone_goes_on_getting_pushes_once_they_sign_in(user, service, tell):
    phone = Client()
    phone.force_login(GuestFactory())
    phone.post("/inbox/push/on/", service.subscription())
    phone.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    tell()
    assert len(service.received) == 1
