import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_out

from accounts.deletion import delete_account
from accounts.models import User
from tests.factories import UserFactory


@pytest.fixture
def suspend(staff_action, django_capture_on_commit_callbacks):
    def post(user, reason="Rude <b>chat</b>"):
        with django_capture_on_commit_callbacks(execute=True):
            return staff_action("suspend", user, reason=reason)

    return post


def test_staff_must_give_a_reason(ann, staff_action, suspend):
    assert "Suspend Ann" in staff_action("suspend", ann).text
    assert "required" in suspend(ann, " ").text
    assert "at most 200" in suspend(ann, "x" * 201).text
    assert not User.objects.filter(is_active=False).exists()


def test_only_the_right_password_reveals_the_reason(client, ann, suspend, sign_in):
    suspend(ann)
    assert "Rude" not in sign_in("Ann", "a guess").text
    assert "Rude &lt;b&gt;chat" in sign_in("Ann").text
    assert get_user(client).is_anonymous


def test_lifting_lets_them_sign_in_and_revives_no_session(
    client, ann, suspend, staff_action, sign_in
):
    sign_in("Ann")
    suspend(ann)
    staff_action("lift_suspension", ann)
    assert client.get("/accounts/").status_code == 302
    sign_in("Ann")
    assert get_user(client).suspended_for == ""
    assert LogEntry.objects.count() == 2


def test_staff_suspend_neither_themselves_nor_each_other(admin_client, admin_user, suspend):
    assert "Only a superuser" in suspend(UserFactory(is_staff=True)).text
    form = {"action": "suspend", "_selected_action": admin_user.pk, "reason": "Oops"}
    assert "yourself" in admin_client.post("/admin/accounts/user/", form, follow=True).text
    assert not User.objects.filter(is_active=False).exists()


def test_it_holds_when_the_sockets_cannot_be_told(ann, suspend, sign_in):
    def layer_is_down(**_):
        raise ConnectionError

    sign_in("Ann")
    user_logged_out.connect(layer_is_down)
    try:
        assert "Ann is suspended" in suspend(ann).text
    finally:
        user_logged_out.disconnect(layer_is_down)


def test_deleting_the_account_erases_the_reason(ann, suspend):
    suspend(ann)
    delete_account(ann)
    assert User.objects.get(pk=ann.pk).suspended_for == ""
    assert LogEntry.objects.get().change_message == ""
