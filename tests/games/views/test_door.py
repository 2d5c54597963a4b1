"""Getting to a table with no account."""

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from accounts.models import User
from core import limits
from core.refusal import Refusal
from games.models import Game
from games.services import seating
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import HIGH, LOW, everything_stored, load, started, waiting_room

pytestmark = pytest.mark.django_db
RATED = {"rated": True, "turn_seconds": 30}


@pytest.fixture
def rosa():
    return UserFactory(username="Rosa")


def sit(client, game, name="Jürgen", **more):
    return client.post(reverse("game_sit", args=[game.id]), {"name": name, **more}, follow=True)


def test_one_tap_deals_a_visitor_in_and_a_second_finds_the_same_game():
    phones = Client(), Client()  # the second tap leaves before the first one's cookie comes
    urls = {each.post("/games/bots/", {"csrfmiddlewaretoken": "x"}).url for each in phones}
    game, guest = Game.objects.get(), User.objects.get()
    assert urls == {game.get_absolute_url()}
    assert load(game).playing
    assert load(game).names[0] == f"{guest.avatar.label} (guest)"
    assert get_user(phones[1]) == guest


def test_looking_makes_no_guest_and_tells_the_table_nothing(client, rosa):
    game = waiting_room(rosa, UserFactory(username="Mina"))
    before = everything_stored()
    for url in "/", "/games/bots/", game.get_absolute_url(), reverse("game_sit", args=[game.id]):
        client.head(url)
        page = client.get(url, follow=True)
    assert "<bdi>Rosa</bdi> invites you" in page.text
    assert "A game of 31 with Mina." in page.text
    assert "Rosa" not in page.text.partition("</head>")[0]
    assert not User.objects.filter(guest=True).exists()
    assert everything_stored() == before


def test_a_name_and_one_tap_seat_a_visitor(client, rosa):
    game = waiting_room(rosa)
    assert "You have a seat" in sit(client, game, "李明").text
    assert load(game).names == ("Rosa", "李明 (guest)")


def test_a_double_tap_on_the_last_seat_leaves_them_in_it(rosa):
    game = waiting_room(rosa, size=2)
    for _ in range(2):
        assert "You have a seat" in sit(Client(), game, csrfmiddlewaretoken="x").text
    assert "This table is full" in sit(Client(), game, csrfmiddlewaretoken="y").text
    assert User.objects.filter(guest=True).count() == 1


@pytest.mark.parametrize(("name", "said"), [("", "Type a name"), ("rosa", "someone else’s")])
def test_a_bad_name_is_explained_and_makes_no_guest(client, rosa, name, said):
    assert said in sit(client, waiting_room(rosa), name).text
    assert User.objects.count() == 1


def test_a_guest_from_the_one_tap_is_asked_their_name_once(client, rosa):
    client.post("/games/bots/")
    first, second = waiting_room(rosa), waiting_room(rosa)
    assert "What shall we call you?" in client.get(first.get_absolute_url()).text
    sit(client, first)
    assert "Take a seat" in client.get(second.get_absolute_url()).text
    assert {seat.label for seat in get_user(client).seats.all()} == {"Jürgen (guest)"}


def test_a_guest_who_opens_a_table_is_asked_their_name_and_not_offered_a_rating(client):
    client.force_login(GuestFactory(display_name=""))
    form = {"size": 2, "access": "link", "preset": "standard"}
    page = client.post("/games/new/", form).text
    assert "Type a name" in page
    assert 'name="rated"' not in page
    client.post("/games/new/", form | {"name": "Женя"})
    assert load(Game.objects.get()).names == ("Женя (guest)",)


def test_a_member_on_an_old_page_sits_as_themselves(client, rosa, user):
    game = waiting_room(rosa)
    client.force_login(user)
    sit(client, game)
    assert load(game).names == ("Rosa", user.username)


def test_a_game_that_has_started_says_so_without_naming_its_players(client, rosa):
    page = sit(client, started(LOW, HIGH, players=[rosa, "steady"]))
    assert page.status_code == 403
    assert "This game has started" in page.text
    assert "Rosa" not in page.text
    assert User.objects.count() == 1


def test_guests_play_no_rated_game(client, rosa):
    game, guest = waiting_room(rosa, **RATED), GuestFactory()
    assert "Create an account" in sit(client, game).text
    client.force_login(guest)
    assert "Rated games are for people with an account" in sit(client, game).text
    for attempt in lambda: seating.join(game.id, guest), lambda: waiting_room(guest, **RATED):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert refusal.value.code == "guest_unrated"
    assert not guest.seats.exists()
    assert Game.objects.count() == 1


def test_one_network_makes_only_so_many_guests(rosa, monkeypatch):
    monkeypatch.setattr(limits.NEW_GUESTS, "rate", (1, 3600))
    game = waiting_room(rosa)
    sit(Client(), game)
    refused = sit(Client(), game, "Leo").text
    assert "Too many guests" in refused
    assert 'value="Leo"' in refused
    assert "Too many guests" in Client().post("/games/bots/", follow=True).text
    assert User.objects.filter(guest=True).count() == 1
    Client(REMOTE_ADDR="192.0.2.7").post("/games/bots/")
    assert User.objects.filter(guest=True).count() == 2


def test_the_home_page_offers_a_guest_no_rated_table(client, rosa, user):
    rated, casual = waiting_room(rosa, public=True, **RATED), waiting_room(rosa, public=True)
    for viewer, offered in (user, True), (GuestFactory(), False):
        client.force_login(viewer)
        page = client.get("/").text
        assert casual.id in page
        assert (rated.id in page) == offered
