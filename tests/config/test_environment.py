import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.server import manage


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path)
    [file] = tmp_path.iterdir()
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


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
    }
    assert expected.items() <= environment.email().items()


def test_a_site_with_an_address_answers_to_no_other(tmp_path):
    code = "from django.conf import settings; print(settings.ALLOWED_HOSTS)"
    result = manage(tmp_path, "shell", "-c", code, THIRTYONE_URL="https://Cards.example.org:8443/")
    assert result.stdout.splitlines()[-1] == "['cards.example.org']"
