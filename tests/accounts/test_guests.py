import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import guests
from tests.factories import GuestFactory


@pytest.mark.parametrize("name", ["Jürgen", "李明", "Женя", "علی\u200cرضا", "प्रिया", "ශ්\u200dරී"])  # noqa: RUF001
def test_a_name_may_be_in_any_script(name):
    form = guests.NameForm({"name": name})
    assert form.is_valid()
    assert form.cleaned_data["name"] == name


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 31, "ANN", "A.n.n", "Аnn", "An\u200cn", "Jo (guest)", "a\0", "\u202eJo"],  # noqa: RUF001
)
def test_a_name_is_visible_and_not_a_members(ann, name):
    assert not guests.NameForm({"name": name}).is_valid()


def test_a_new_phones_link_works_once_by_a_post_and_signs_the_old_phone_out():
    guest = GuestFactory()
    old, new, third = Client(), Client(), Client()
    old.force_login(guest)
    link = guests.new_phone_link(guest)
    assert "Are you Jürgen?" in new.get(link).text
    assert get_user(old) == guest
    new.post(link)
    assert get_user(new) == guest
    assert not get_user(old).is_authenticated
    assert third.post(link).status_code == 404
    assert not get_user(third).is_authenticated
