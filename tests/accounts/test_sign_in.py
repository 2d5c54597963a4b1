import pytest
from django.contrib.auth import get_user
from django.test import Client

from tests.factories import PASSWORD, UserFactory


@pytest.mark.parametrize("login", ["Ann", "ann", " ANN ", "Ann@Example.org"])
def test_sign_in_by_username_or_email_in_any_case(client, sign_in, ann, login):
    sign_in(login)
    assert get_user(client) == ann


@pytest.mark.parametrize("login", ["Ann", "nobody", "x" * 5000])
def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(sign_in, ann, login):
    assert "That name and password don’t match" in sign_in(login, "wrong").text


def test_thirty_people_on_one_wifi_sign_in_after_a_typo_each():
    for user in UserFactory.create_batch(30):
        client = Client()
        for password in ("typo", PASSWORD):
            client.post("/accounts/login/", {"login": user.username, "password": password})
        assert get_user(client) == user


def test_ten_wrong_guesses_lock_the_name_wherever_they_come_from(client, sign_in, ann):
    for number in range(10):
        sign_in("ann", "guess", REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"h{number}.example")
    assert "Too many wrong tries" in sign_in("Ann").text
    assert get_user(client).is_anonymous


def test_a_reset_lifts_the_lock_under_any_host_name(client, sign_in, ann, mailed_link):
    """With the test above, this fails if allauth stops asking our adapter for the lock's key."""
    for _ in range(10):
        sign_in(ann.email, "guess", HTTP_HOST="other.example")
    assert "Too many wrong tries" in sign_in(ann.email).text
    browser = Client()
    browser.post("/accounts/password/reset/", {"email": ann.email})
    new = {"password1": "ace king queen", "password2": "ace king queen"}
    browser.post(browser.get(mailed_link()).url, new)
    sign_in(ann.email, "ace king queen", HTTP_HOST="other.example")
    assert get_user(client) == ann


def test_a_suspended_account_cannot_sign_in(client, sign_in):
    UserFactory(username="Gone", is_active=False)
    assert "suspended" in sign_in("Gone", follow=True).text
    assert get_user(client).is_anonymous


def test_signing_out_takes_a_post(client, ann):
    client.force_login(ann)
    client.get("/accounts/logout/")
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_the_account_page_shows_only_your_own(client, ann, user):
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"
    client.force_login(user)
    assert ann.email not in client.get("/accounts/").text
    client.force_login(ann)
    assert ann.email in client.get("/accounts/").text


def test_changing_the_password_signs_out_other_devices(client, ann):
    tablet = Client()
    tablet.force_login(ann)
    client.force_login(ann)
    new = {"password1": "ace king queen", "password2": "ace king queen"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert get_user(client).check_password("ace king queen")
    assert get_user(tablet).is_anonymous


@pytest.mark.parametrize("signed_in", [True, False])
@pytest.mark.parametrize(
    "page",
    [
        "confirm-email",
        "confirm-email/wrong",
        "email",
        "login/code/confirm",
        "password/change",
        "password/reset",
        "password/reset/key/1-wrong",
        "password/reset/key/zzzzzzzzzzzzzzzzzzzz-wrong",
        "password/reset/key/done",
        "password/set",
        "reauthenticate",
        "reauthenticate/code/confirm",
    ],
)
def test_every_account_page_is_in_the_sites_frame(client, ann, signed_in, page):
    if signed_in:
        client.force_login(ann)
    response = client.get(f"/accounts/{page}/", follow=True)
    assert response.status_code == 200
    assert "css/site.css" in response.text
