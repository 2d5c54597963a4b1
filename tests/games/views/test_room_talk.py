"""Talk in the waiting room, where people come and go and seats change their numbers."""

import re

import pytest
from django.urls import reverse

from games.history import personal_data
from games.models import Event
from games.services import chat, departure, events, seating
from games.services.rematch import rematch
from tests.factories import UserFactory
from tests.games.tables import BOT, finished, load, player, waiting_room
from tests.games.views.test_chat import browser, say

pytestmark = pytest.mark.django_db


def heard(user, game):
    page = browser(user).get(game.get_absolute_url()).text
    return re.findall(r'data-seat="\d+"><b>(.*?):</b> <span>(.*?)</span>', page)


@pytest.fixture
def talking():
    """A host, a bot and two guests. Each person has said their own username."""
    host, first, second = people = UserFactory.create_batch(3)
    game = waiting_room(host, BOT, first, second, size=5)
    for person in people:
        assert say(person, game, person.username).status_code == 204
    return game, *people


def lines_of(*people):
    return [(person.name, person.username) for person in people]


def test_talk_carries_on_into_the_game(talking):
    game, host, *guests = talking
    assert heard(host, game) == lines_of(host, *guests)
    seating.start(game.id, host.pk)
    assert heard(host, game) == lines_of(host, *guests)


def test_someone_without_a_seat_neither_hears_nor_speaks(talking, user):
    game, host, *_ = talking
    say(host, game, "family secret")
    for view in "game", "game_poll":
        seen = browser(user).get(reverse(view, args=[game.id]))
        assert (seen.status_code, "family secret" in seen.text) == (200, False)
    assert say(user, game, "Hello!").status_code == 403


@pytest.mark.parametrize("way", ["leaves", "is removed", "deletes their account"])
def test_whoever_goes_takes_their_lines_and_the_rest_keep_their_speakers(talking, way):
    game, host, going, staying = talking
    if way == "leaves":
        seating.leave(game.id, going.pk)
    elif way == "is removed":
        seating.remove(game.id, host.pk, game.seats.get(user=going).pk)
    else:
        departure.forget(going)
    assert heard(host, game) == lines_of(host, staying)
    assert "data-number" not in browser(going).get(reverse("game_poll", args=[game.id])).text
    downloaded = personal_data.collect(staying)["chat"]
    assert [line["text"] for line in downloaded] == [staying.username]


def test_lines_and_mutes_follow_people_who_move_up(talking):
    game, host, first, second = talking
    seating.remove(game.id, host.pk, game.seats.get(bot=BOT).pk)
    assert heard(host, game) == lines_of(host, first, second)
    page = browser(host).get(game.get_absolute_url()).text
    mutes = re.findall(r'data-mute="(\d+)" data-person="(\d+)"', page)
    assert mutes == [("1", str(first.pk)), ("2", str(second.pk))]


def test_a_line_sent_again_after_moving_up_is_said_once(talking):
    game, _, first, second = talking
    chat.say(game.id, second.pk, "Again", key="k")
    seating.leave(game.id, first.pk)
    chat.say(game.id, second.pk, "Again", key="k")
    assert heard(second, game).count((second.name, "Again")) == 1


def test_an_erased_lines_number_is_not_used_again(talking):
    game, host, _, last = talking
    erased = load(game).game.chat[-1]["number"]
    seating.leave(game.id, last.pk)
    say(host, game, "Bye")
    assert load(game).game.chat[-1]["number"] > erased


def test_a_kept_seat_has_no_part_in_the_talk_until_it_is_taken():
    game = finished()
    first, second = player(game, 0), player(game, 1)
    following = rematch(game.id, first)
    say(first, following, "Come on")
    assert heard(second, following) == []
    assert say(second, following, "Wait").text == "Take your seat first."


def test_a_public_room_takes_only_set_phrases(user):
    game = waiting_room(user, public=True)
    assert "only the set phrases" in say(user, game, "Where do you live?").text
    assert say(user, game, "Hello!").status_code == 204


def test_lines_follow_their_speakers_when_a_league_table_is_seated_afresh():
    first, second, third = people = UserFactory.create_batch(3)
    game = events.keep_seats(None, people, event_id=Event.objects.create().pk)
    for person in people:
        seating.join(game.id, person)
        say(person, game, person.username)
    events.keep_seats(game.id, [third, first])
    assert heard(first, game) == lines_of(first, third)
    assert list(personal_data.collect(second)["chat"]) == []
