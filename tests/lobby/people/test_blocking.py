"""Ann blocks Bob, who sees only what he could have seen had she not."""

from django.utils import timezone

from accounts import presence
from accounts.guests import endings
from accounts.models import Block
from games.display import frames
from games.display.table import picture_of
from games.models import Game
from games.services import chat, seating
from games.services import presence as at_table
from lobby import lists
from lobby.people import blocking, friends
from tests.factories import GuestFactory
from tests.games.tables import HIGH, LOW, MIDDLE, finished, load, started, waiting_room
from tests.lobby.people.acting import befriend, listed, page, press, told


def screen(user, game):
    """All that their socket is sent."""
    return frames.screen_for(picture_of(load(game)), user.pk).regions


def test_the_blocked_persons_pages_do_not_change(ann, bob):
    game = finished(players=[ann, bob])
    presence.renew([ann.pk])
    press(bob, "friend_ask", ann)
    press(bob, "invite_player", ann)
    room = Game.objects.get(host=bob).get_absolute_url()
    addresses = ["/", "/players/?q=ann", "/players/Ann/", "/friends/", "/blocked/", room]
    addresses.append(game.get_absolute_url())
    before = [page(bob, address) for address in addresses]
    assert press(ann, "block", bob) == "Bob is blocked, and is not told."
    assert [page(bob, address) for address in addresses] == before
    assert (told(ann), lists.your_games(ann.pk)) == ([], [])


def test_asking_and_inviting_seem_to_work_and_reach_nobody(ann, bob, cat):
    press(ann, "block", bob)
    for route in 3 * ["friend_ask", "friend_withdraw"] + ["invite_player"]:
        assert press(bob, route, ann) == press(bob, route, cat).replace("Cat", "Ann")
    assert screen(bob, Game.objects.get())["room"].count("<small>Invited") == 2
    assert not ann.notices.exists()
    assert lists.your_games(ann.pk) == []
    assert listed(ann, "/friends/") == []


def test_blocking_ends_a_friendship_and_unblocking_does_not_bring_it_back(ann, bob):
    befriend(ann, bob)
    for _ in range(2):
        press(ann, "block", bob)
    assert listed(ann, "/blocked/") == ["Bob"]
    for route in "friend_ask", "invite_player":
        assert press(ann, route, bob) == "You have blocked Bob. Unblock them first."
    press(ann, "unblock", bob)
    assert friends.ties(ann.pk) == friends.ties(bob.pk) == {}
    press(bob, "friend_ask", ann)
    assert told(ann) == ["Bob asks to be friends"]


def test_her_table_is_to_him_like_any_closed_one(ann, bob):
    game = waiting_room(ann, bob)
    press(ann, "block", bob)
    assert at_table.here(load(game), bob.pk).arrivals == []

    def seen():
        answer = press(bob, "game_act", game, command="join")
        answer += "|" + press(bob, "game_sit", game)
        return answer, page(bob, game.get_absolute_url()), screen(bob, game)

    while_open = seen()
    assert load(game).names == ("Ann",)
    seating.leave(game.id, ann.pk)
    Block.objects.all().delete()
    assert seen() == while_open


def test_her_public_table_is_not_offered_to_him_until_she_relents(ann, bob, cat):
    waiting_room(ann, public=True).seats.update(seen_at=timezone.now())
    assert len(lists.open_tables(bob.pk)) == 1
    press(ann, "block", bob)
    assert (len(lists.open_tables(bob.pk)), len(lists.open_tables(cat.pk))) == (0, 1)
    press(ann, "unblock", bob)
    assert len(lists.open_tables(bob.pk)) == 1


def test_his_chat_old_and_new_reaches_everyone_but_her(ann, bob, cat):
    game = started(LOW, MIDDLE, HIGH, players=[ann, bob, cat])
    chat.say(game.id, bob.pk, "Before")
    chat.say(game.id, cat.pk, "Hello")
    press(ann, "block", bob)
    chat.say(game.id, bob.pk, "After")
    assert load(game).playing
    assert [screen(each, game)["chat"].count("Bob:") for each in (ann, bob, cat)] == [0, 2, 2]
    assert "Hello" in screen(ann, game)["chat"]


def test_her_rematch_leaves_him_out_and_his_is_never_answered(ann, bob):
    game = finished(players=[ann, bob])
    press(ann, "block", bob)
    before = screen(bob, game)
    press(ann, "game_rematch", game)
    assert load(load(game).game.rematch).names == ("Ann",)
    assert (screen(bob, game), told(bob)) == (before, [])

    for _ in range(2):
        assert press(bob, "game_rematch", game) == ""
    his = Game.objects.get(host=bob)
    assert "waiting for Ann" in screen(bob, his)["room"]
    assert told(ann) == []
    assert his.id not in [row.game_id for row in lists.your_games(ann.pk)]


def test_a_seat_given_by_an_earlier_host_still_works(ann, bob, cat):
    press(ann, "block", bob)
    game = waiting_room(cat, ann)
    press(cat, "invite_player", bob)
    press(cat, "game_leave", game)
    assert press(bob, "invitation_accept", game) == ""


def test_someone_met_at_a_table_can_be_blocked_from_one_page(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(blocking, "MOST_BLOCKED", 1)
    waiting_room(cat, ann, bob)
    assert sorted(listed(ann, "/blocked/")) == ["Bob", "Cat"]
    press(ann, "block", bob)
    assert "Unblock one first" in press(ann, "block", cat)


def test_what_a_guest_hid_stays_hidden_when_they_sign_in(ann, bob):
    guest = GuestFactory()
    game = started(LOW, HIGH, players=[guest, bob])
    chat.say(game.id, bob.pk, "Before")
    press(guest, "block", bob)
    endings.merge(guest, ann)
    assert ["Before" in screen(each, game)["chat"] for each in (ann, bob)] == [False, True]


def test_a_finished_game_is_drawn_again_when_a_block_changes_its_rematch(
    ann, bob, django_capture_on_commit_callbacks
):
    game = finished(players=[ann, bob])
    press(bob, "game_rematch", game)
    revision = load(game).game.revision
    with django_capture_on_commit_callbacks(execute=True):
        blocking.block(ann, bob)
    assert load(game).game.revision > revision
    assert "A rematch is on" not in screen(ann, game)["prompt"]
