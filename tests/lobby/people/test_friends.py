import pytest
from django.urls import reverse

from accounts import hooks
from accounts.deletion import delete_account
from accounts.models import Block, User
from accounts.suspension import suspend
from lobby.models import Friendship
from lobby.people import friends, personal_data
from lobby.people.friends import Tie
from tests.factories import GuestFactory
from tests.lobby.people.acting import befriend, listed, page, post, press, told


def test_it_takes_both_to_be_friends(ann, bob):
    assert press(ann, "friend_ask", bob) == "You have asked Bob to be friends."
    assert "no longer asking" in press(ann, "friend_accept", bob)
    assert not friends.are_friends(ann.pk, bob.pk)
    assert told(bob) == ["Ann asks to be friends"]

    assert press(bob, "friend_accept", ann) == "You and Ann are now friends."
    assert friends.are_friends(ann.pk, bob.pk)
    assert (told(ann), told(bob)) == (["You and Bob are now friends"], [])


def test_double_taps_and_crossed_requests_make_one_friendship(ann, bob):
    for one, route, other in 2 * [(ann, "friend_ask", bob)] + 2 * [(bob, "friend_ask", ann)]:
        press(one, route, other)
    assert press(bob, "friend_accept", ann) == "You and Ann are now friends."
    assert Friendship.objects.get().state == "friends"
    assert len(told(ann)) == 1


def test_a_declined_request_looks_unanswered_and_can_be_thought_better_of(ann, bob):
    press(ann, "friend_ask", bob)
    before = page(ann, "/friends/")
    press(bob, "friend_decline", ann)
    press(ann, "friend_ask", bob)
    assert page(ann, "/friends/") == before
    assert (told(bob), listed(bob, "/friends/")) == ([], [])
    assert press(bob, "friend_ask", ann) == "You and Ann are now friends."


def test_a_withdrawn_request_cannot_be_accepted_from_an_old_page(ann, bob):
    press(ann, "friend_ask", bob)
    press(ann, "friend_withdraw", bob)
    assert told(bob) == []
    assert press(bob, "friend_accept", ann) == "Ann is no longer asking to be friends."
    assert not Friendship.objects.exists()


def test_an_old_page_does_not_end_a_friendship_but_unfriending_does(ann, bob):
    befriend(ann, bob)
    assert "already accepted" in press(ann, "friend_withdraw", bob)
    assert "already friends" in press(bob, "friend_decline", ann)
    assert listed(ann, "/friends/") == ["Bob"]
    press(bob, "unfriend", ann)
    assert "No friends here yet" in page(ann, "/friends/")


def test_nobody_can_be_asked_again_and_again(ann, bob):
    for _ in range(2):
        press(ann, "friend_ask", bob)
        press(ann, "friend_withdraw", bob)
    assert "twice lately" in press(ann, "friend_ask", bob)
    assert told(bob) == []


def test_there_is_a_most_friends_and_a_most_waiting(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    monkeypatch.setattr(friends, "MOST_WAITING", 1)
    press(ann, "friend_ask", bob)
    assert "Withdraw one first" in press(ann, "friend_ask", cat)
    befriend(cat, ann)
    assert press(bob, "friend_accept", ann) == "Ann has no room for more friends."
    assert "which is the most" in press(cat, "friend_ask", bob)


def test_a_guest_can_accept_but_not_ask(ann):
    guest = GuestFactory()
    assert "need an account" in press(guest, "friend_ask", ann)
    assert "Add friend" not in page(guest, "/players/", q="Ann")
    press(ann, "friend_ask", guest)
    assert press(guest, "friend_accept", ann) == "You and Ann are now friends."


@pytest.mark.parametrize("route", ["friend_ask", "block", "invite_player"])
def test_oneself_and_nobody_are_refused(ann, route):
    assert press(ann, route, ann) == "That is your own account."
    assert "no longer active" in press(ann, route, User(username="no\0body"))


def test_a_button_leads_back_only_to_a_page_of_this_site(ann, bob):
    address = reverse("unfriend", args=["Bob"])
    assert post(ann, address, next="/players/?q=b").url == "/players/?q=b"
    for elsewhere in "//example.org/", "https://example.org/", "/a\nb", "home":
        assert post(ann, address, next=elsewhere).url == "/friends/"


def test_a_suspended_person_is_in_no_list(ann, bob, cat):
    befriend(ann, bob)
    press(cat, "friend_ask", ann)
    for each in bob, cat:
        suspend(each, "Rude")
    assert (listed(ann, "/friends/"), told(ann)) == ([], [])


def test_a_download_shows_neither_who_declined_nor_who_blocked(ann, bob, cat):
    press(ann, "friend_ask", bob)
    press(bob, "block", ann)
    befriend(cat, ann)
    assert personal_data.collect(ann) == {
        "friends": ["Cat"],
        "friend_requests_sent": ["Bob"],
        "friend_requests_received": [],
        "blocked": [],
    }
    assert personal_data.collect(bob)["blocked"] == ["Ann"]


def test_deleting_an_account_takes_its_friendships_and_blocks(ann, bob, cat):
    befriend(bob, ann)
    press(cat, "block", ann)
    press(ann, "block", cat)
    delete_account(ann)
    assert not Friendship.objects.exists()
    assert not Block.objects.exists()


def test_a_guest_who_signs_in_brings_friends_and_requests(ann, bob, cat):
    guest = GuestFactory()
    befriend(guest, bob, ann)
    press(cat, "friend_ask", guest)
    hooks.guest_merged.send(User, user=ann, guest=guest)
    delete_account(guest)
    assert friends.ties(ann.pk) == {bob.pk: Tie.FRIEND, cat.pk: Tie.ASKING}
    assert told(ann) == ["Cat asks to be friends"]


def test_signing_in_is_no_way_out_of_a_block(ann, bob):
    guest = GuestFactory()
    befriend(ann, bob)
    press(bob, "block", guest)
    hooks.guest_merged.send(User, user=ann, guest=guest)
    delete_account(guest)
    assert (friends.ties(bob.pk), friends.ties(ann.pk)) == ({ann.pk: Tie.BLOCKED}, {})
