import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import backends, environment
from tests.server import manage


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path)
    [file] = tmp_path.iterdir()
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


def test_a_given_secret_key_is_used_and_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("THIRTYONE_SECRET_KEY", "thirty-one" * 5)
    assert environment.secret_key(tmp_path) == "thirty-one" * 5
    assert list(tmp_path.iterdir()) == []


def test_the_usual_port_is_left_out_as_a_browser_leaves_it(monkeypatch):
    monkeypatch.setenv("THIRTYONE_URL", "https://cards.example.org:443/")
    assert environment.site_url() == "https://cards.example.org"


def test_a_public_site_cannot_be_in_debug(monkeypatch):
    monkeypatch.setenv("THIRTYONE_DEBUG", "1")
    with pytest.raises(ImproperlyConfigured, match="cannot be on"):
        environment.debug(https=True)


def test_a_damaged_secret_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="damaged"):
        environment.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("THIRTYONE_BOT_DELAY", "soon"),
        ("THIRTYONE_BOT_DELAY", "-1"),
        ("THIRTYONE_BOT_DELAY", "nan"),
        ("THIRTYONE_DEBUG", "maybe"),
        ("THIRTYONE_URL", "cards.example.org"),
        ("THIRTYONE_URL", "https://ann:hunter2@cards.example.org"),
        ("THIRTYONE_URL", "https://cards.example.org:70000"),
        ("THIRTYONE_SECRET_KEY", "hunter2"),
        ("THIRTYONE_PROXIES", "nginx"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://ann:31/hunter2@127.0.0.1/site"),
        ("REDIS_URL", "hunter2@127.0.0.1"),
        ("THIRTYONE_DATA_DIR", __file__),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://ann:hunter2@mail.example.org:port"),
        ("EMAIL_FROM", "Ann"),
    ],
)
def test_a_wrong_setting_stops_start_up_with_a_sentence(tmp_path, name, value):
    result = manage(tmp_path, "check", **{name: value})
    [sentence] = result.stderr.splitlines()
    assert result.returncode == 1
    assert name in sentence
    assert "hunter2" not in sentence


def test_email_url_gives_the_mail_server_and_its_usual_port(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://ann%40example.org:p%2Fw@mail.example.org")
    expected = {
        "EMAIL_HOST": "mail.example.org",
        "EMAIL_PORT": 587,
        "EMAIL_HOST_USER": "ann@example.org",
        "EMAIL_HOST_PASSWORD": "p/w",
        "EMAIL_USE_TLS": True,
        "EMAIL_BACKEND": "core.smtp.Backend",
    }
    assert expected.items() <= environment.email().items()


@pytest.mark.parametrize("password", ["h%FCnter2", "h\udcfcnter2"])
def test_a_mail_password_that_is_not_utf_8_is_refused_unquoted(monkeypatch, password):
    monkeypatch.setenv("EMAIL_URL", f"smtp://ann:{password}@mail.example.org")
    with pytest.raises(ImproperlyConfigured, match="UTF-8") as refusal:
        environment.email()
    assert "nter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "sender",
    ["a@x.org, b@x.org", "A <a@x.org>, B <b@x.org>", "Cards a@x.org", "A <a@x.org", "a@", "<>"],
)
def test_a_sender_is_one_address(monkeypatch, sender):
    monkeypatch.setenv("EMAIL_FROM", sender)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_FROM"):
        environment.sender()


@pytest.mark.parametrize(
    "url", ["postgres://ann@%2Frun%2FMy%20Db/site", "postgres://%2frun%2fMy%20Db:5433/site"]
)
def test_a_socket_folder_is_decoded(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert backends.database(tmp_path)["HOST"] == "/run/My Db"


def test_a_site_with_an_address_answers_to_no_other(tmp_path):
    code = "from django.conf import settings; print(settings.ALLOWED_HOSTS)"
    result = manage(tmp_path, "shell", "-c", code, THIRTYONE_URL="https://Cards.example.org:8443/")
    assert result.stdout.splitlines()[-1] == "['cards.example.org']"
