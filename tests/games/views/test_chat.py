import json

import pytest
from django.test import Client
from django.urls import reverse

from core import limits
from games.display.table import picture_of
from games.services import chat
from tests.games.tables import HIGH, LOW, load, player, started

pytestmark = pytest.mark.django_db


def browser(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def say(user, game, text):
    return browser(user).post(reverse("game_say", args=[game.id]), {"text": text})


def said(game):
    return [chat.words_of(line) for line in load(game).game.chat]


def test_a_line_reaches_the_other_player_as_text():
    game = started(LOW, HIGH)
    assert say(game.host, game, "<img src=x>").status_code == 204
    page = browser(player(game, 1)).get(game.get_absolute_url()).text
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x>" not in page


def test_a_line_may_reach_the_limit_but_not_pass_it():
    game, longest = started(LOW, HIGH), "a" * chat.MAX_LENGTH
    say(game.host, game, longest)
    assert "too long" in say(game.host, game, f"{longest}a").text
    assert said(game) == [longest]


@pytest.mark.parametrize("text", ["", " \n", "\0\u202e"])
def test_an_empty_line_is_refused(text):
    game = started(LOW, HIGH)
    assert say(game.host, game, text).text == "Type a message first."


def test_a_chatterbox_is_slowed_and_nobody_else(monkeypatch):
    monkeypatch.setattr(limits.CHAT, "rate", (1, 600))
    game = started(LOW, HIGH)
    say(game.host, game, "one")
    assert "a lot of messages" in say(game.host, game, "two").text
    say(player(game, 1), game, "three")
    assert said(game) == ["one", "three"]


def test_only_the_latest_lines_are_kept(monkeypatch):
    monkeypatch.setattr(chat, "LINES_KEPT", 2)
    game = started(LOW, HIGH)
    for text in "abc":
        say(game.host, game, text)
    assert said(game) == ["b", "c"]


def test_a_public_table_takes_only_set_phrases_and_reactions():
    game = started(LOW, HIGH, public=True)
    assert "only the set phrases" in say(game.host, game, "Where do you live?").text
    for text in "Good luck", "👍":
        say(game.host, game, text)
    assert said(game) == ["Good luck", "👍"]


def test_spectators_and_visitors_cannot_talk(user):
    game = started(LOW, HIGH, spectators=True)
    assert [say(who, game, "Hello!").status_code for who in (user, None)] == [403, 403]
    assert said(game) == []


def test_spectators_never_receive_chat(user):
    game = started(LOW, HIGH, spectators=True)
    say(game.host, game, "family secret")
    for view in "game", "game_poll":
        address = reverse(view, args=[game.id])
        assert "family secret" in browser(game.host).get(address).text
        watched = browser(user).get(address)
        assert watched.status_code == 200
        assert "family secret" not in watched.text
    picture = picture_of(load(game))
    assert "family secret" not in json.dumps([picture["public"], picture["log"]])


def test_a_set_phrase_is_stored_as_its_code_and_shown_in_words(client):
    game = started(LOW, HIGH, public=True)
    client.force_login(game.host)
    client.post(f"/games/{game.id}/say/", {"phrase": "good_luck"})
    client.post(f"/games/{game.id}/say/", {"text": "Well played"})
    game.refresh_from_db()
    assert [line["phrase"] for line in game.chat] == ["good_luck", "well_played"]
    assert "<span>Good luck</span>" in client.get(game.get_absolute_url()).text
