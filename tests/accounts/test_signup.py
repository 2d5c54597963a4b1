import html
import re

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import Profile, User
from core.jobs.running import run_due
from tests.factories import PASSWORD, UserFactory


def sign_up(client, username="Gran", password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": username, "password1": password, **more})


def link(response, text):
    return html.unescape(re.search(f'href="([^"]+)">{text}<', response.text).group(1))


def test_a_username_and_one_password_are_enough(client, mailoutbox):
    assert sign_up(client).url == "/"
    assert get_user(client).name == "Gran"
    run_due()
    assert mailoutbox == []


def test_every_user_has_a_profile_however_created(client):
    sign_up(client)
    UserFactory().save()
    call_command("createsuperuser", interactive=False, username="host", email="", verbosity=0)
    assert Profile.objects.count() == User.objects.count() == 3


@pytest.mark.parametrize(
    "username", ["", "a", "a b", "a/b", "..", "-a", "a@b.org", "<b>", "Änn", "a" * 21, "Admin"]
)
def test_a_username_must_be_plain_enough_for_a_link(client, username):
    assert list(sign_up(client, username).context["form"].errors) == ["username"]
    assert not User.objects.exists()


def test_a_username_is_taken_in_any_case_and_the_password_stays_typed(client, ann):
    page = sign_up(client, "aNN").text
    assert "Someone already has that username" in page
    assert f'value="{PASSWORD}"' in page


def test_the_database_too_refuses_a_name_that_differs_only_in_case(ann):
    with pytest.raises(IntegrityError):
        UserFactory(username="ANN")


def test_the_loser_of_a_race_for_a_name_is_told(client, ann, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, **kwargs: name)
    assert "Someone already has that username" in sign_up(client, "ann").text


@pytest.mark.parametrize(
    ("password", "complaint"),
    [
        ("1234", "too short"),
        ("password", "too easy"),
        ("grandmother31", "other than your username"),
        ("x" * 201, "too long"),
    ],
)
def test_a_poor_password_gets_one_plain_complaint(client, password, complaint):
    [error] = sign_up(client, "Grandmother31", password).context["form"].errors["password1"]
    assert complaint in error


@pytest.mark.parametrize("email", ["nonsense", "a" * 250 + "@example.org", "ANN@example.org"])
def test_a_malformed_overlong_or_taken_address_is_refused(client, ann, email):
    assert list(sign_up(client, email=email).context["form"].errors) == ["email"]


def test_an_invitation_survives_switching_between_sign_in_and_sign_up(client):
    page = client.get("/accounts/login/?next=/games/abc/")
    page = client.get(link(page, "Create an account"))
    page = client.get(link(page, "Sign in"))
    page = client.get(link(page, "Create an account"))
    assert 'name="next" value="/games/abc/"' in page.text
    assert sign_up(client, next="/games/abc/").url == "/games/abc/"


def test_next_cannot_lead_to_another_site(client):
    assert sign_up(client, next="https://elsewhere.example/").url == "/"


def test_thirty_people_on_one_wifi_sign_up_after_a_false_start_each():
    for number in range(30):
        sign_up(Client(), f"member{number}", "short")
        sign_up(Client(), f"member{number}")
    assert User.objects.count() == 30


def test_a_flood_of_sign_ups_is_stopped(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/m/ip"}
    *_, last = [sign_up(client, "") for _ in range(3)]
    assert last.status_code == 429
    assert "Not so fast" in last.text
