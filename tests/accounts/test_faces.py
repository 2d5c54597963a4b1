import json

import pytest
from django.urls import reverse

from accounts import faces
from accounts.deletion import delete_account
from games.models import Seat
from tests.accounts.test_your_data import body_of
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.factories import MemberFactory

pytestmark = pytest.mark.django_db


def test_a_full_table_of_newcomers_all_look_different():
    assert len({user.avatar for user in UserFactory.create_batch(12)}) == 12


def test_a_chosen_face_reaches_past_games_and_clubs_and_goes_with_the_account(client, user):
    tables.finished(players=[user, UserFactory()])
    member = MemberFactory(user=user)
    client.force_login(user)

    client.post(reverse("account_settings"), {"face": "rocket"})
    member.refresh_from_db()
    assert Seat.objects.get(user=user).avatar == member.avatar == faces.FACES["rocket"]
    assert 'data-face="🚀"' in client.get("/").text

    delete_account(user)
    member.refresh_from_db()
    seat = Seat.objects.get(user=user)
    assert (seat.face, seat.avatar, member.avatar) == ("", faces.NOBODY, faces.NOBODY)


def test_only_a_face_from_the_set_can_be_chosen(client, user):
    client.force_login(user)
    assert client.post(reverse("account_settings"), {"face": "<b>"}).context["form"].errors
    user.refresh_from_db()
    assert user.face == ""


def test_large_print_is_a_preference_for_every_page(client, user):
    client.force_login(user)
    assert 'class="large-print"' not in client.get(reverse("rules")).text
    client.post(reverse("preferences"), {"large_print": "on"})
    assert 'class="large-print"' in client.get(reverse("rules")).text


def test_saving_other_settings_leaves_every_table_alone(client, user):
    room = tables.waiting_room(user)
    before = tables.load(room).game.revision
    client.force_login(user)
    unchanged = faces.code_for("", user.pk)
    saved = client.post(reverse("account_settings"), {"face": unchanged, "private": "on"})
    assert (saved.status_code, tables.load(room).game.revision) == (302, before)


def test_the_download_has_a_chosen_face_and_large_print(client, user):
    client.force_login(user)
    client.post(reverse("account_settings"), {"face": "rocket"})
    client.post(reverse("preferences"), {"large_print": "on"})
    data = json.loads(body_of(client.post(reverse("account_download"))))
    assert (data["account"]["face"], data["preferences"]["large_print"]) == ("rocket", True)
