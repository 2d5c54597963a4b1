import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import presence
from accounts.models import Presence
from lobby.people import finding, friends
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import HIGH, LOW, finished, started, waiting_room
from tests.lobby.people.acting import befriend, browser, listed, page, press, set_profile


def test_search_puts_the_closest_name_first_and_leaves_out_oneself(ann):
    for name in "Joanna", "Annabel":
        UserFactory(username=name)
    UserFactory(username="other", display_name="Ann")
    assert listed(ann, "/players/", q=" aNN ") == ["other", "Annabel", "Joanna"]
    assert "<small>other</small>" in page(ann, "/players/", q="ann")


@pytest.mark.parametrize(("name", "typed"), [("Émile", "émi"), ("Ольга", "ольга"), ("美咲", "咲")])
def test_search_reads_any_script(ann, name, typed):
    UserFactory(username="found", display_name=name)
    assert listed(ann, "/players/", q=typed) == ["found"]


def test_odd_searches_get_a_sentence(ann, bob):
    answers = {"%": "Nobody found", "<b>": "“&lt;b&gt;”", "a" * 31: "at most 30", "\0": "Null"}
    for typed, words in answers.items():
        assert words in page(ann, "/players/", q=typed)


def test_a_guest_is_listed_only_for_their_friends(ann, bob):
    guest = GuestFactory()
    befriend(ann, guest)
    presence.renew([guest.pk])
    assert listed(ann, "/players/", q="jür") == 2 * [guest.username]
    assert listed(bob, "/players/", q="jür") == []


def test_a_private_profile_is_not_found_suggested_or_here(ann, bob):
    finished(players=[ann, bob])
    room = f"{waiting_room(ann).get_absolute_url()}to-invite/"
    presence.renew([bob.pk])
    assert listed(ann, "/players/", q="Bob") == 3 * ["Bob"]
    assert listed(ann, room) == ["Bob"]
    set_profile(bob, private=True)
    for address in "/players/", "/friends/", room:
        assert listed(ann, address) == listed(ann, address, q="Bob") == []

    befriend(ann, bob)
    assert listed(ann, "/players/", q="Bob") == friends.here(ann.pk) == []
    assert listed(ann, "/friends/") == ["Bob"]
    assert "Here now" not in page(ann, "/friends/") + page(ann, "/players/Bob/")


def test_appearing_online_is_a_setting(ann, bob):
    presence.renew([bob.pk])
    assert listed(ann, "/players/") == ["Bob"]
    browser(bob).post("/accounts/settings/", {"display_name": "", "time_zone": ""})
    assert listed(ann, "/players/") == []
    assert "Others cannot see that you are here" in page(bob, "/players/")
    assert listed(ann, "/players/", q="Bob") == ["Bob"]


def test_someone_who_has_gone_is_not_here(ann, bob):
    Presence.objects.create(user=bob, seen_at=timezone.now() - presence.LASTS)
    assert "Nobody else is showing as here" in page(ann, "/players/")


def test_friends_come_first_among_those_here_and_the_rest_are_counted(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(finding, "MOST_HERE", 1)
    befriend(ann, bob)
    presence.renew([ann.pk, bob.pk, cat.pk])
    assert listed(ann, "/players/") == ["Bob"]
    assert "And 1 more" in page(ann, "/players/")


def test_recent_opponents_are_suggested_until_asked_or_blocked(ann, bob, cat):
    finished(players=[ann, bob])
    finished(players=[cat, ann])
    assert [person.user for person in finding.suggested(ann)] == [cat, bob]
    press(ann, "friend_ask", bob)
    press(ann, "block", cat)
    assert finding.suggested(ann) == []


@pytest.mark.parametrize("public", [True, False])
def test_only_friends_see_who_is_playing_and_no_secret_link_is_given(ann, bob, cat, public):
    game = started(LOW, HIGH, players=[bob, "steady"], public=public, spectators=True)
    game.seats.update(seen_at=timezone.now())
    befriend(ann, bob)
    presence.renew([bob.pk])
    assert "<small>Playing</small>" in page(ann, "/players/")
    assert (game.id in page(ann, "/players/")) == public
    assert "<small>Here now</small>" in page(cat, "/players/")
    assert game.id not in page(cat, "/players/")


@pytest.mark.parametrize("address", ["/players/?q=player", "/friends/", "/blocked/"])
def test_more_people_take_no_more_queries(ann, address):
    client, counts = browser(ann), []
    for _ in range(2):
        friend, opponent, asker = people = UserFactory.create_batch(3)
        befriend(ann, friend)
        finished(players=[ann, opponent])
        friends.ask(asker, ann)
        ann.notices.all().delete()
        presence.renew([each.pk for each in people])
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_home_lists_the_friends_who_are_here(ann, bob, cat):
    befriend(ann, bob, UserFactory())
    presence.renew([bob.pk, cat.pk])
    assert listed(ann, "/") == ["Bob"]
