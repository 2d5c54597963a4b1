import json
from io import StringIO
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.deletion import delete_account
from accounts.models import Profile, User
from core import limits
from games.engine import record
from games.live import broadcast
from games.models import Rating
from games.services import absence, chat
from tests.factories import PASSWORD, UserFactory
from tests.games.tables import HIGH, LOW, finished, load, started, waiting_room

DOWNLOAD, DELETE, USERS = "/accounts/download/", "/accounts/delete/", "/admin/accounts/user/"


def rated_game(loser, winner):
    game = started(LOW, HIGH, players=[loser, winner], rated=True, turn_seconds=30)
    absence.resign(game.id, loser.pk, 1)
    return game


@async_to_sync
async def body_of(response):
    return b"".join([piece async for piece in response.streaming_content]).decode()


def whole_database():
    dump = StringIO()
    call_command("dumpdata", stdout=dump)
    return dump.getvalue()


@pytest.mark.parametrize("address", [DOWNLOAD, DELETE, "/accounts/settings/"])
def test_a_visitor_is_asked_to_sign_in(client, address):
    assert client.post(address).url.startswith("/accounts/login/")


def test_the_download_has_ones_own_data_and_no_running_game(client, ann, user):
    over, running = rated_game(ann, user), started(LOW, HIGH, players=[ann, user])
    chat.say(running.id, ann.pk, "Mine")
    chat.say(running.id, user.pk, "Theirs")
    client.force_login(ann)
    body = body_of(client.post(DOWNLOAD))
    data = json.loads(body)
    assert data["emails"][0]["email"] == "ann@example.org"
    assert data["preferences"]["sounds"] is True
    assert data["preferences"]["bot_level"] == "steady"
    assert data["rating"]["points"] == data["rating_changes"][0]["after"]
    assert data["chat"] == [{"game": running.id, "text": "Mine"}]
    assert [game["id"] for game in data["games"]] == [over.id]
    assert record.complete(data["games"][0]["record"])["places"] == [2, 1]
    assert ann.password not in body


@pytest.mark.parametrize(
    ("address", "limit"), [(DOWNLOAD, limits.DOWNLOADS.rate[0]), (DELETE, limits.DELETIONS.rate[0])]
)
def test_downloads_and_wrong_passwords_are_limited_in_rate(client, ann, address, limit):
    client.force_login(ann)
    answers = [client.post(address, {"password": "wrong"}).status_code for _ in range(limit + 1)]
    assert answers[-2:] == [200, 429]
    assert not User.objects.get(pk=ann.pk).deleted


@pytest.mark.parametrize("by", ["owner", "admin", "admin's list"])
def test_deleting_leaves_nothing_personal(client, admin_client, user, by):
    leaver = UserFactory(username="Wilhelmina", display_name="Granny W", email="w@private.test")
    leaver.emailaddress_set.create(email="second@private.test")
    Profile.objects.filter(user=leaver).update(time_zone="Asia/Tokyo")
    game = finished(players=[leaver, user])
    chat.say(game.id, leaver.pk, "My secret")
    chat.say(game.id, user.pk, "Good game")
    admin_client.post(USERS, {"action": "issue_reset_link", "_selected_action": leaver.pk})
    client.force_login(leaver)
    Client().force_login(leaver)
    if by == "owner":
        client.post(DELETE, {"password": PASSWORD})
    elif by == "admin":
        admin_client.post(f"{USERS}{leaver.pk}/delete/", {"post": "yes"})
    else:
        chosen = {"action": "delete_selected", "_selected_action": leaver.pk, "post": "yes"}
        admin_client.post(USERS, chosen)
    stored = whole_database()
    personal = ("Wilhelmina", "Granny W", "private.test", "Tokyo", "My secret", leaver.password)
    assert [text for text in personal if text in stored] == []
    assert Session.objects.count() == 1  # the administrator's
    assert load(game).names == ("Deleted player", user.name)
    assert [chat.words_of(line) for line in load(game).game.chat] == ["Good game"]
    leaver.refresh_from_db()
    assert (leaver.deleted, leaver.is_active, leaver.has_usable_password()) == (True, False, False)
    assert leaver.username not in admin_client.get(USERS).text
    assert UserFactory(username="Wilhelmina").seats.count() == 0


def test_deleting_resigns_games_and_closes_sockets(ann, user, django_capture_on_commit_callbacks):
    running, room = started(LOW, HIGH, players=[ann, user]), waiting_room(ann, user)
    with patch.object(broadcast, "send") as send, django_capture_on_commit_callbacks(execute=True):
        delete_account(ann)
    assert [seat.place for seat in load(running).seats] == [2, 1]
    assert load(room).names == (user.name,)
    send.assert_any_call(
        f"person.{ann.pk}", {"type": "person.signed_out", "session": "", "others": True}
    )


def test_a_rebuild_gives_the_others_the_same_ratings_after_a_deletion(ann, user):
    rated_game(ann, user)
    rated_game(user, ann)
    before = Rating.objects.get(user=user).skill
    delete_account(ann)
    call_command("rebuild", stdout=StringIO())
    assert Rating.objects.get(user=user).skill == before


def test_staff_cannot_delete_a_superuser_from_the_list(client, admin_user):
    staff = UserFactory(is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    chosen = {"action": "delete_selected", "_selected_action": admin_user.pk, "post": "yes"}
    assert client.post(USERS, chosen).status_code == 403
