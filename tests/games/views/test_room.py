import re

import pytest

from core import addresses
from games.services import seating
from games.services.rematch import rematch
from tests.factories import UserFactory
from tests.games.tables import finished, player, waiting_room


@pytest.fixture
def room(client, db):
    def page(user, game, host="cards.example.org"):
        client.force_login(user)
        return client.get(game.get_absolute_url(), headers={"Host": host}).text

    return page


@pytest.fixture(autouse=True)
def _a_computer_on_wifi(monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setattr(addresses, "_own_address", lambda: "192.0.2.7")
    monkeypatch.setattr(addresses, "wifi_ports", [])


def test_the_invitation_is_a_link_and_a_qr_code(room, user):
    game = waiting_room(user)
    page = room(user, game)
    assert f'value="http://cards.example.org/games/{game.id}/"' in page
    assert 'aria-label="QR code of the link"><svg' in page


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_a_link_that_works_only_here_says_so_and_has_no_qr_code(room, user, host):
    addresses.note_listening("127.0.0.1", 8000)
    page = room(user, waiting_room(user), host)
    assert "works only on this computer" in page
    assert "QR code" not in page


def test_a_host_on_localhost_is_offered_the_wifi_address(room, user):
    addresses.note_listening("0.0.0.0", 8031)
    page = room(user, waiting_room(user), "localhost:8031")
    assert 'value="http://192.0.2.7:8031/games/' in page
    assert "Try it on one phone first" in page
    assert "works for anyone" not in page


def test_a_host_with_no_network_is_not_told_to_start_the_site_again(room, user, monkeypatch):
    monkeypatch.setattr(addresses, "_own_address", lambda: None)
    addresses.note_listening("0.0.0.0", 8031)
    page = room(user, waiting_room(user), "localhost:8031")
    assert "No network address was found" in page
    assert "start the site again" not in page


def test_the_sites_own_address_comes_before_the_wifi(room, user, settings):
    settings.SITE_URL = "https://club.example.org"
    addresses.note_listening("0.0.0.0", 8031)
    assert 'value="https://club.example.org/games/' in room(user, waiting_room(user), "localhost")


def test_the_host_sees_the_link_first_and_a_newcomer_the_seat(room, user):
    game = waiting_room(user)
    hosts, newcomers = room(user, game), room(UserFactory(), game)
    assert hosts.index("Invite people") < hosts.index("seats taken")
    assert newcomers.index("You are not seated yet") < newcomers.index("Invite people")
    assert f"{user.name}’s table" in newcomers


@pytest.mark.parametrize(("allowed", "words"), [(True, "Spectators may"), (False, "No spectators")])
def test_the_room_says_whether_spectators_are_allowed(room, user, allowed, words):
    assert words in room(user, waiting_room(user, spectators=allowed))


def test_someone_removed_from_a_public_table_is_told_and_offered_no_seat(room, user):
    guest = UserFactory()
    game = waiting_room(user, guest, public=True)
    seating.remove(game.id, user.pk, game.seats.get(user=guest).pk)
    page = room(guest, game)
    assert "The host has removed you" in page
    assert "Take a seat" not in page


def test_a_rematch_says_whom_it_waits_for(room):
    game = finished()
    first, second = player(game, 0), player(game, 1)
    following = rematch(game.id, first)
    assert f"waiting for {second.name}. The cards are dealt as soon as" in room(first, following)
    assert "your seat is kept for you" in room(second, following)


@pytest.mark.parametrize("size", [2, 5, 12])
def test_every_seat_has_a_chair_in_a_place_of_its_own(room, user, size):
    page = room(user, waiting_room(user, size=size))
    places = re.findall(r'class="chair (far|near)[^"]*" style="--at: (\d+)"', page)
    assert len({(side, int(at) + half) for side, at in places for half in (0, 1)}) == 2 * size
    assert page.count("Free seat") == size - 1
