import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from tests.factories import PASSWORD, UserFactory

USERS = "/admin/accounts/user/"
NEW_PASSWORD = {"password1": "ace king queen", "password2": "ace king queen"}


def issue_link(client, *users):
    chosen = [user.pk for user in users]
    return client.post(
        USERS, {"action": "issue_reset_link", "_selected_action": chosen}, follow=True
    )


def test_staff_sign_in_where_guessing_is_limited(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith("/accounts/login/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("page", [USERS, "/admin/accounts/profile/"])
def test_people_are_listed_whatever_their_capitals(admin_client, page):
    for name in "Zed", "bea", "Cy":
        UserFactory(username=name)
    text = admin_client.get(page).text
    assert text.index(">bea") < text.index(">Cy") < text.index(">Zed")


def test_staff_cannot_become_someone_else_through_the_admins_own_form(staff, admin_user):
    staff.post("/admin/login/", {"username": "admin", "password": "password"})
    assert get_user(staff) != admin_user


def test_a_player_is_kept_out(client, user):
    client.force_login(user)
    assert client.get(USERS, follow=True).status_code == 403


def test_staff_issue_a_link_that_works_once_for_someone_without_email(client, staff, user):
    link = issue_link(staff, user).context["link"]
    client.post(client.get(link).url, NEW_PASSWORD)
    assert get_user(client) == user
    assert get_user(client).check_password("ace king queen")
    assert "no longer works" in Client().get(link).text
    assert LogEntry.objects.get().change_message == "Issued a password reset link."


@pytest.mark.parametrize("power", ["is_staff", "is_superuser"])
def test_staff_cannot_take_over_an_account_with_powers(staff, power):
    target = UserFactory(**{power: True})
    assert "Only a superuser" in issue_link(staff, target).text
    for page in ("password", "change", "delete"):
        assert staff.post(f"{USERS}{target.pk}/{page}/", NEW_PASSWORD).status_code == 403
    assert staff.get("/admin/account/emailaddress/").status_code == 404


def test_staff_cannot_hand_out_powers(staff, user):
    staff.post(f"{USERS}{user.pk}/change/", {"username": "Renamed", "is_superuser": "on"})
    user.refresh_from_db()
    assert (user.username, user.is_superuser) == ("Renamed", False)


def test_a_superuser_issues_links_for_staff(admin_client):
    assert "/reset/key/" in issue_link(admin_client, UserFactory(is_staff=True)).text


def test_a_link_is_for_one_active_person(staff, ann, user):
    assert "one person at a time" in issue_link(staff, ann, user).text
    assert "Lift the suspension first" in issue_link(staff, UserFactory(is_active=False)).text


def test_a_profile_comes_and_goes_with_its_user(admin_client):
    form = {"username": "Gran", "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post(f"{USERS}add/", form)
    gran = User.objects.get(username="Gran")
    assert "Gran" in admin_client.get(f"/admin/accounts/profile/{gran.pk}/change/").text
    assert admin_client.get(f"/admin/accounts/profile/{gran.pk}/delete/").status_code == 403
    admin_client.post(f"{USERS}{gran.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(username="Gran").exists()
