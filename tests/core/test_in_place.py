"""What a page's own requests are told when they cannot be served."""

import pytest
from django.test import Client
from django.urls import reverse

from core import limits
from tests.games.tables import finished
from tests.leagues.factories import MemberFactory, NightFactory

HTMX = {"HX-Request": "true"}
HERE = {"way": "room"}


@pytest.fixture
def night(db):
    return NightFactory()


@pytest.fixture
def check_in(night, user):
    member = MemberFactory(club=night.season.club, user=user, role="owner")
    return reverse("night_check_in", args=[member.club.slug, night.pk, member.pk])


def test_an_expired_sign_in_is_a_401_and_no_page(client, check_in, user):
    for response in (
        client.post(check_in, HERE, headers=HTMX),
        client.get(reverse("replay", args=[finished().id]), headers=HTMX),
        client.get(reverse("player_accuracy", args=[user.username]), headers=HTMX),
    ):
        assert (response.status_code, response.text) == (401, "")


def test_a_browser_itself_is_still_sent_to_sign_in(client, check_in):
    assert client.post(check_in, HERE).url.startswith("/accounts/login/?next=")


def test_other_redirects_are_left_alone(client, db):
    slid = client.get(reverse("replay", args=[finished(public=True).id]), {"at": 1}, headers=HTMX)
    assert "/replay/1/1/" in slid.url


def test_a_stale_token_saves_nothing_and_is_replaced_by_one_that_works(check_in, night, user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    refused = client.post(check_in, HERE | {"csrfmiddlewaretoken": "x" * 64}, headers=HTMX)
    assert (refused.status_code, night.attendance.count()) == (403, 0)
    client.post(check_in, HERE | {"csrfmiddlewaretoken": refused["X-CSRFToken"]}, headers=HTMX)
    assert night.attendance.get().checked_in == "room"


def test_with_no_cookies_at_all_the_trouble_is_the_sign_in(check_in):
    assert Client(enforce_csrf_checks=True).post(check_in, HERE, headers=HTMX).status_code == 401


def test_an_ordinary_form_with_a_stale_token_gets_a_page_and_no_token(check_in):
    response = Client(enforce_csrf_checks=True).post(check_in, HERE)
    assert "That page had gone stale" in response.text
    assert "X-CSRFToken" not in response


def test_a_refusal_is_its_sentence_and_no_page(client, check_in, user, monkeypatch):
    monkeypatch.setattr(limits.CLUB_CHANGES, "rate", (0, 60))
    client.force_login(user)
    response = client.post(check_in, HERE, headers=HTMX)
    assert (response.status_code, response.text) == (429, limits.CLUB_CHANGES.sentence)
