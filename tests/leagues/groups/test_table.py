from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from threading import Barrier

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block, User
from games.engine.rules import MAX_SEATS
from games.services import seating
from leagues.groups.services import groups, people
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.groups.family import Family, browser, finish, game_at


def seated(game):
    return [seat.label for seat in game.seats.filter(reserved=False)]


def again(user, game, route="game_rematch"):
    return game_at(browser(user).post(reverse(route, args=[game.id])).url)


def test_looking_at_the_link_makes_nothing(family):
    before = tables.everything_stored(), family.group.club.members.count()
    stranger, users = UserFactory(), User.objects.count()
    for client in browser(), browser(stranger), browser(family.walter):
        assert client.head(family.group.link).status_code == 200
        assert "Sit down" in client.get(family.group.link).text
    assert (tables.everything_stored(), family.group.club.members.count()) == before
    assert User.objects.count() == users


def test_a_visitor_gives_a_name_and_is_seated_beside_whoever_came_first(family):
    game, visitor = family.sit(family.walter), browser()
    assert "invited to play 31 by Rosa" in visitor.get(family.group.link).text
    assert "Type a name" in visitor.post(family.group.link, {"name": " "}).text
    room = visitor.post(family.group.link, {"name": "美咲"}, follow=True)
    assert seated(game) == ["Walter", "美咲 (guest)"]
    assert family.group.link in room.text  # the link to pass on is the permanent one
    assert visitor.get(family.url("group")).status_code == 200


@pytest.mark.slow
def test_people_who_open_it_at_the_same_moment_land_at_one_table(server):
    link, *cookies = server.shell(
        "from accounts.models import User\n"
        "from leagues.groups.services import groups\n"
        "from tests.games.tables import session_cookie\n"
        "users = [User.objects.create_user(f'atonce{n}') for n in range(6)]\n"
        "print(groups.start(users[0], 'At once', 'UTC').link, *map(session_cookie, users))"
    ).split()[-7:]
    together, token = Barrier(len(cookies)), "t" * 32

    def sit(cookie):
        headers = {"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            together.wait()
            connection.request("POST", link, headers=headers)
            return connection.getresponse().headers["Location"]

    with ThreadPoolExecutor(len(cookies)) as pool:
        [address] = set(pool.map(sit, cookies))
    game_id = address.split("/")[2]
    seats = f"from games.models import Seat; print(Seat.objects.filter(game='{game_id}').count())"
    assert server.shell(seats).split()[-1] == "6"


def test_each_game_goes_on_the_scoreboard_and_the_link_then_opens_the_next(family):
    game = family.play(family.rosa, family.walter)
    assert family.board() == {"Grandad (guest)": (1, 1), "Rosa": (1, 2), "Walter": (0, 2)}
    assert family.sit(family.walter) != game


@pytest.mark.slow
def test_the_table_grows_to_twelve_with_a_second_deck(family):
    game = family.sit(*UserFactory.create_batch(MAX_SEATS + 1))
    assert (game.size, game.seats.count(), game.rules.decks) == (MAX_SEATS, MAX_SEATS, 2)
    seating.start(game.id, game.host_id)


def test_a_latecomer_watches_and_then_finds_the_scoreboard(family):
    game = family.sit(family.rosa, family.walter)
    seating.start(game.id, family.rosa.pk)
    late = browser(family.grandad)
    assert "Watch the game" in late.get(family.group.link).text
    assert late.post(family.group.link, follow=True).context["game"] == game
    assert browser(family.rosa).get(family.group.link).url == game.get_absolute_url()
    finish(game, family.rosa)
    assert late.get(reverse("group_keep", args=[game.id])).url == family.url("group")


def test_play_again_waits_for_whoever_came_too_late_for_the_last_game(family):
    game = family.sit(family.rosa, family.walter)
    seating.start(game.id, family.rosa.pk)
    family.sit(family.grandad)
    finish(game, family.rosa)
    again(family.rosa, game)
    following = again(family.walter, game)
    assert following.status == "waiting"
    assert family.sit(family.grandad) == following
    assert seated(following) == ["Rosa", "Walter", "Grandad (guest)"]


def test_a_game_that_was_left_does_not_hold_up_the_next_and_still_counts(family, clock):
    left = family.sit(family.rosa, family.walter)
    seating.start(left.id, family.rosa.pk)
    clock.return_value += timedelta(hours=1)
    assert family.sit(family.walter) == left
    following = family.sit(family.grandad)
    assert family.sit(family.walter) == following != left
    finish(left, family.walter)
    assert family.board()["Walter"] == (1, 2)


@pytest.mark.parametrize("by_play_again", [False, True])
def test_whoever_sat_down_hours_ago_is_not_dealt_in(family, clock, by_play_again):
    game = again(family.rosa, family.first) if by_play_again else family.sit(family.rosa)
    family.sit(family.grandad)
    clock.return_value += timedelta(hours=5)
    now = family.sit(family.walter)
    assert (now, now.status, now.host, seated(now)) == (game, "waiting", family.walter, ["Walter"])


@pytest.mark.parametrize("route", ["game_rematch", "game_again"])
def test_play_again_and_the_link_lead_to_one_table_which_counts(db, route):
    family = Family(turn_seconds=30, public=True)
    game = again(family.walter, family.first, route)
    assert (game.turn_seconds, game.public) == (0, False)
    assert family.sit(UserFactory(username="Mina"), family.grandad) == game
    assert again(family.rosa, family.first, route) == game
    finish(game, family.rosa)  # it dealt itself once everyone had come
    assert (family.board()["Rosa"], family.board()["Mina"]) == ((1, 2), (0, 1))


def test_play_again_from_an_old_game_joins_the_table_that_the_link_opened(family):
    family.play(family.rosa, family.walter)
    game = family.sit(family.rosa)
    assert again(family.grandad, family.first, "game_again") == game


def test_someone_removed_gets_no_seat_by_link_by_address_or_by_play_again(family):
    game = family.sit(family.rosa, family.walter)
    family.post(family.rosa, "group_remove", family.member(family.walter).pk)
    walter = browser(family.walter)
    assert walter.post(family.group.link).status_code == 404
    walter.post(reverse("game_act", args=[game.id]), {"command": "join"})
    assert again(family.walter, family.first) == again(family.walter, family.first) != game
    assert seated(game) == ["Rosa"]
    family.post(family.rosa, "group_let_back", family.member(family.walter).pk)
    assert seated(family.sit(family.walter)) == ["Rosa", "Walter"]


def test_no_seat_is_kept_for_someone_who_has_left(family):
    family.post(family.walter, "group_leave")
    game = again(family.rosa, family.first)
    assert {seat.user for seat in game.seats.all()} == {family.rosa, family.grandad}


def test_to_someone_blocked_by_whoever_runs_it_the_link_is_like_any_dead_one(family, user):
    Block.objects.create(user=family.rosa, blocked=user)
    for link in family.group.link, "/table/guessed/":
        page = browser(user).post(link)
        assert (page.status_code, "That link does not work" in page.text) == (404, True)


def test_a_full_group_makes_no_guest_and_still_seats_its_own(family, monkeypatch):
    monkeypatch.setattr(people, "MAX_IN_GROUP", 3)
    assert "This group is full" in browser().post(family.group.link, {"name": "Late"}).text
    assert not User.objects.filter(display_name="Late").exists()
    assert seated(family.sit(family.walter)) == ["Walter"]


def test_a_waiting_table_follows_new_rules_and_one_in_play_does_not(family):
    game = family.sit(family.rosa, family.walter)
    groups.change(family.group, house_rules={"lives": 2}, turn_seconds=60)
    seating.start(game.id, family.rosa.pk)
    groups.change(family.group, house_rules={}, turn_seconds=0)
    game.refresh_from_db()
    assert (game.rules.lives, game.turn_seconds) == (2, 60)


def test_the_list_of_groups_says_who_is_at_the_table(family):
    family.sit(family.walter).seats.update(seen_at=timezone.now())
    assert "At the table now: Walter" in browser(family.rosa).get("/clubs/").text


def test_a_deserted_room_does_not_go_on_shutting_a_member_out(family, clock):
    Block.objects.create(user=family.walter, blocked=family.grandad)
    deserted = family.sit(family.walter)
    clock.return_value += timedelta(hours=1)
    game = family.sit(family.grandad, family.rosa)
    assert (game != deserted, seated(game)) == (True, ["Grandad (guest)", "Rosa"])
