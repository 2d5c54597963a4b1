import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.models import Game
from leagues.models import Group
from lobby import lists
from tests.factories import PASSWORD, GuestFactory
from tests.games.tables import BOT, buttons, finished, load, waiting_room
from tests.leagues.factories import SeasonFactory
from tests.lobby.people.acting import befriend, browser, listed, page, press, told


def invited(host, other):
    press(host, "invite_player", other)
    return Game.objects.get(host=host, status=Game.Status.WAITING)


def seats(game):
    return [(seat.label, seat.reserved) for seat in load(game).seats]


def test_an_invitation_opens_a_table_and_keeps_a_seat(ann, bob):
    game = invited(ann, bob)
    assert (game.public, game.rated) == (False, False)
    assert seats(game) == [("Ann", False), ("Bob", True)]
    assert told(bob) == ["Ann invites you to play"]
    assert [row.game_id for row in lists.your_games(bob.pk)] == [game.id]
    assert "Rematch" not in page(bob, game.get_absolute_url())

    press(bob, "invitation_accept", game)
    assert seats(game) == [("Ann", False), ("Bob", False)]
    assert (told(ann), told(bob)) == (["Bob has sat down at your table"], [])


def test_a_host_at_the_table_needs_no_telling_and_starts_the_game(ann, bob):
    game = waiting_room(ann, size=2)
    game.seats.update(seen_at=timezone.now())
    press(ann, "invite_player", bob, game=game.id)
    press(bob, "invitation_accept", game)
    assert told(ann) == []
    assert "Start the game" in buttons(page(ann, game.get_absolute_url()))


def test_further_invitations_and_double_taps_go_to_the_same_table(ann, bob, cat):
    for other in bob, bob, cat:
        game = invited(ann, other)
    assert seats(game) == [("Ann", False), ("Bob", True), ("Cat", True)]
    assert len(told(bob)) == 1


def test_declining_frees_the_seat_and_tells_the_host(ann, bob):
    game = invited(ann, bob)
    for _ in range(2):
        assert press(bob, "invitation_decline", game) == ""
    assert seats(game) == [("Ann", False)]
    assert (told(ann), told(bob)) == (["Bob said not now to your game"], [])
    invited(ann, bob)
    assert (told(ann), told(bob)) == ([], ["Ann invites you to play"])


def test_not_now_on_an_old_page_unseats_nobody(ann, bob):
    game = invited(ann, bob)
    press(bob, "invitation_accept", game)
    press(bob, "invitation_decline", game)
    assert ("Bob", False) in seats(game)


@pytest.mark.parametrize("how", ["withdrawn", "started", "left", "deleted"])
def test_an_invitation_that_has_lapsed_goes_and_says_so(ann, bob, how):
    game = waiting_room(ann, BOT)
    invited(ann, bob)
    if how == "deleted":
        delete_account(ann)
    elif how == "left":
        press(ann, "game_leave", game)
    else:
        command = "start" if how == "started" else f"remove:{game.seats.get(user=bob).pk}"
        press(ann, "game_act", game, command=command)
    assert not bob.notices.exists()
    assert press(bob, "invitation_accept", game) == "That invitation is no longer open."
    assert bob.pk not in load(game).game.barred


def test_only_the_host_invites_and_only_to_a_free_seat(ann, bob, cat):
    game = waiting_room(ann, bob, size=2)
    assert "Only the host" in press(bob, "invite_player", cat, game=game.id)
    assert "taken or kept" in press(ann, "invite_player", cat, game=game.id)
    assert "no longer exists" in press(ann, "invite_player", cat, game="no\0such")
    assert browser(bob).get(f"{game.get_absolute_url()}to-invite/").status_code == 404
    assert told(cat) == []


def test_guests_invite_only_friends_and_are_not_invited_to_rated_games(ann, bob):
    guest, rated = GuestFactory(), waiting_room(ann, rated=True, turn_seconds=30)
    befriend(ann, guest, bob)
    assert listed(ann, f"{rated.get_absolute_url()}to-invite/") == ["Bob"]
    assert "rated" in press(ann, "invite_player", guest, game=rated.id)
    press(ann, "invite_player", guest)
    assert not guest.seats.get().game.rated
    assert "only friends" in press(guest, "invite_player", bob)
    assert "You have invited Ann" in press(guest, "invite_player", ann)


def test_pestering_is_limited_but_invitations_taken_up_are_not(ann, bob, cat):
    for _ in range(3):
        game = invited(ann, bob)
        press(bob, "invitation_decline", game)
        invited(ann, cat)
        press(cat, "invitation_accept", game)
        press(cat, "game_leave", game)
    assert "three times" in press(ann, "invite_player", bob)
    assert "You have invited Cat." in press(ann, "invite_player", cat)
    assert seats(game) == [("Ann", False), ("Cat", True)]


def test_a_rematch_is_an_invitation_too(ann, bob):
    game = finished(players=[ann, bob])
    press(ann, "game_rematch", game)
    assert told(bob) == ["Ann asks for a rematch"]
    again = load(game).game.rematch
    press(bob, "invitation_accept", again)
    assert load(again).playing
    assert (told(ann), told(bob)) == ([], [])


def test_an_invitation_from_a_list_lets_nobody_into_a_group(ann, bob):
    family = waiting_room(ann)
    season = SeasonFactory()
    Group.objects.create(club=season.club, season=season).games.create(game=family)
    press(ann, "invite_player", bob)
    assert bob.seats.get().game != family


def test_an_invitation_follows_a_guest_who_signs_in(ann, bob):
    guest = GuestFactory()
    game = invited(ann, guest)
    browser(guest).post("/accounts/login/", {"login": "Bob", "password": PASSWORD})
    assert told(bob) == ["Ann invites you to play"]
    press(bob, "invitation_accept", game)
    assert seats(game) == [("Ann", False), ("Bob", False)]
