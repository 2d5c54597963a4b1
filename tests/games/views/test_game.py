import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from games.engine import record
from games.services import moves, seating
from tests.factories import UserFactory
from tests.games.tables import (
    BOT,
    HIGH,
    LOW,
    MIDDLE,
    buttons,
    everything_stored,
    finished,
    load,
    play,
    player,
    plays,
    started,
    waiting_room,
)

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def browser(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def get(user, game, view="game"):
    return browser(user).get(reverse(view, args=[game.id]))


def post(user, game, command="", view="game_act", **options):
    return browser(user).post(reverse(view, args=[game.id]), {"command": command}, **options)


def offered(user, game):
    return set(buttons(get(user, game).text))


def playable(user, game):
    return set(plays(get(user, game).text))


def test_the_waiting_room_offers_each_person_their_own_buttons(user):
    guest = UserFactory()
    game = waiting_room(user, guest)
    assert offered(user, game) == {
        f"Remove {guest.name}",
        "Add a bot",
        "+ Novice makes slips",
        "+ Steady plays soundly",
        "+ Expert hard to beat",
        "Start the game",
        *(f"+1 life for {who.name}" for who in (user, guest)),
    }
    assert offered(guest, game) == set()
    assert offered(UserFactory(), game) == {"Take a seat"}


def test_a_full_or_closed_table_says_so(user):
    game, outsider = waiting_room(user, BOT, size=2), UserFactory()
    assert "This table is full." in get(outsider, game).text
    seating.leave(game.id, user.pk)
    assert "This table is closed" in get(outsider, game).text


def test_an_invitation_survives_signing_up(client, user):
    address = waiting_room(user).get_absolute_url()
    assert f"{reverse('account_login')}?next={address}" in client.get(address).text
    door = f"{reverse('account_signup')}?next={address}"
    room = client.post(door, {"username": "gran", "password1": "three of a kind"}, follow=True)
    assert room.redirect_chain[-1][0] == address
    assert "Waiting room" in room.text


@pytest.mark.parametrize("view", ["game_record", "game_act", "game_leave"])
def test_a_visitor_is_sent_to_sign_in(view):
    game = started(LOW, HIGH)
    before = everything_stored()
    reading = view == "game_record"
    response = get(None, game, view) if reading else post(None, game, "move:1:stock", view)
    assert response.url.startswith(reverse("account_login"))
    assert everything_stored() == before


def test_an_outsider_is_turned_away_from_a_running_game(user):
    game = started(LOW, HIGH, public=True)
    for response in get(user, game), get(user, game, "game_record"), post(user, game, "join"):
        assert response.status_code == 403
        assert "only its players can see it" in response.text


def test_a_watcher_has_no_buttons_and_cannot_move(user):
    game = started(LOW, HIGH, spectators=True)
    assert "You are watching." in get(user, game).text
    assert offered(user, game) == set()
    assert "You have no seat at this table." in post(user, game, "move:1:stock", headers=HTMX).text


def test_a_game_that_does_not_exist_is_not_found(user):
    for path in "", "record.json":
        assert browser(user).get(f"/games/nosuchgame/{path}").status_code == 404
    for path in "act/", "leave/":
        assert browser(user).post(f"/games/nosuchgame/{path}").status_code == 404


def test_only_legal_actions_are_enabled():
    game = started(LOW, HIGH)
    ann, ben = player(game, 0), player(game, 1)
    assert playable(ann, game) == {"Draw from the stock", "Take the seven of hearts", "Knock"}
    assert playable(ben, game) == set()
    play(game, "pile")
    held = "two of clubs", "three of diamonds", "four of hearts"
    assert playable(ann, game) == {f"Discard the {card}" for card in held}
    play(game, "discard 2C", "knock")
    assert playable(ann, game) == {"Draw from the stock", "Take the two of clubs", "Stand"}
    play(game, "stand")
    assert playable(ann, game) == playable(ben, game) == {"Ready"}
    moves.ready(game.id, ann.pk, 1)
    assert playable(ann, game) == set()


def test_a_reload_between_draw_and_discard_shows_the_same_four_cards():
    game = started(LOW, HIGH)
    drawn = plays(post(game.host, game, "move:1:stock", headers=HTMX).text)
    assert len(drawn) == 4
    assert plays(get(game.host, game).text) == drawn


def test_a_move_without_script_returns_to_the_table_and_a_refusal_is_said_there():
    game = started(LOW, HIGH)
    assert "Discard a card" in post(game.host, game, "move:1:stock", follow=True).text
    assert "The table had moved on" in post(game.host, game, "move:1:stock", follow=True).text


@pytest.mark.parametrize("view", ["game_act", "game_leave"])
def test_changes_need_a_post_with_a_csrf_token(user, view):
    game = waiting_room(user, BOT)
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    address = reverse(view, args=[game.id])
    assert client.get(address).status_code == 405
    assert client.post(address, {"command": "start"}).status_code == 403


def test_leaving_frees_only_ones_own_seat(user):
    guest = UserFactory()
    game = waiting_room(user, guest)
    post(UserFactory(), game, view="game_leave")
    assert game.seats.count() == 2
    assert post(user, game, view="game_leave").url == reverse("home")
    assert load(game).names == (guest.name,)
    assert f"/games/{game.id}/" in get(guest, game).text


def test_leaving_a_running_game_is_refused_in_a_sentence():
    game = started(LOW, HIGH)
    page = post(game.host, game, view="game_leave", follow=True).text
    assert "The game has already started." in page


def test_the_showdown_shows_every_hand_and_the_verdict():
    game = started(HIGH, LOW, MIDDLE)
    play(game, "knock", "stand", "stand")
    page = get(game.host, game).text
    for text in "two of clubs", "nine of clubs", f"{player(game, 1).name} loses a life":
        assert text in page


def test_the_end_shows_the_places():
    game = finished()
    assert "You finished 2nd" in get(player(game, 0), game).text
    assert "You win!" in get(player(game, 1), game).text


def test_when_bots_play_out_the_rest_the_end_shows_the_last_round_a_person_played(user):
    rules = {"lives": 1, "free_ride": False}
    game = started(LOW, "AS KS QS", "AH KH QH", players=[user, BOT, BOT], house_rules=rules)
    page = get(user, game).text
    for text in "You finished 3rd", "The bots played out the rest.", "Round 1<":
        assert text in page


def test_a_finished_game_downloads_as_a_record_that_replays():
    game = finished()
    response = get(game.host, game, "game_record")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["rounds"][0]["turns"], data["places"]) == (["knock", "stand"], [2, 1])
    assert list(record.steps_of(data))[-1].state == load(game).state


def test_not_even_a_player_can_download_a_running_game():
    game = started(LOW, HIGH)
    response = get(game.host, game, "game_record")
    assert response.status_code == 403
    assert "only after the end" in response.text


@pytest.mark.parametrize(("public", "outsider", "visitor"), [(True, 200, 200), (False, 403, 302)])
def test_a_finished_game_is_open_to_others_only_if_it_was_public(user, public, outsider, visitor):
    game = finished(public=public)
    assert get(user, game).status_code == get(user, game, "game_record").status_code == outsider
    assert get(None, game, "game_record").status_code == visitor


def test_names_that_look_like_html_stay_text_from_the_room_to_the_end():
    players = [UserFactory(username=f'"><marquee>{{{n}}}&') for n in range(2)]
    room = waiting_room(*players)
    game = started(LOW, HIGH, players=players, house_rules={"lives": 1})
    pages = [get(user, room).text for user in players]
    for move in "stock", "discard 5D", "pile", "discard 9S", "knock", "stand":
        play(game, move)
        pages += [get(user, game).text for user in players]
        pages += [post(user, game, headers=HTMX).text for user in players]
    assert load(game).finished
    for page in pages:
        assert "<marquee" not in page
        assert escape(players[0].name) in page


def test_pages_carry_a_policy_that_allows_no_inline_script_and_need_none(user):
    game = started(LOW, HIGH)
    for response in get(user, waiting_room(user)), get(game.host, game), get(user, game):
        rules = [rule.split() for rule in response["Content-Security-Policy"].split(";")]
        policy = {rule[0]: rule[1:] for rule in rules if rule}
        assert policy.get("script-src", policy["default-src"]) == ["'self'"]
        assert not re.search(r"<script(?![^>]* src=)|<[^>]* (on[a-z]+|hx-on\S*)=", response.text)


def test_a_page_with_a_hand_on_it_is_never_cached():
    game = started(LOW, HIGH)
    assert "no-store" in get(game.host, game)["Cache-Control"]


def test_the_host_is_offered_a_pause_and_every_player_resignation():
    game = started(LOW, HIGH)
    menus = [offered(player(game, seat), game) & {"Pause", "Yes, resign"} for seat in (0, 1)]
    assert menus == [{"Pause", "Yes, resign"}, {"Yes, resign"}]


def test_a_watcher_polls_only_public_cards_and_changes_nothing(user):
    game = started(LOW, HIGH, spectators=True, turn_seconds=15)
    before = everything_stored()
    page = get(user, game, "game_poll").text
    assert "seven of hearts" in page
    assert "two of clubs" not in page
    assert "king of spades" not in page
    for command in "pause:1", "resume", "resign:1", "back", "stand-in:0":
        assert "You have no seat" in post(user, game, command, headers=HTMX).text
    assert everything_stored() == before


def test_polling_is_for_those_who_may_look_and_counts_as_being_connected(user):
    game = started(LOW, HIGH)
    assert [get(who, game, "game_poll").status_code for who in (None, user)] == [403, 403]
    assert "two of clubs" in get(game.host, game, "game_poll").text
    assert [seat.connected for seat in load(game).seats] == [True, False]
    unchanged = {"revision": load(game).game.revision}
    assert (
        browser(game.host).get(reverse("game_poll", args=[game.id]), unchanged).status_code == 204
    )


def test_a_rematch_is_for_the_players_alone(user):
    game = finished(public=True)
    assert "You have no seat" in post(user, game, view="game_rematch", follow=True).text
    addresses = {post(player(game, seat), game, view="game_rematch").url for seat in (1, 0)}
    assert addresses == {load(game).game.rematch.get_absolute_url()}
