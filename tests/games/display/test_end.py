"""The end of a game, as each viewer is told it."""

import re

import pytest
from django.utils.html import strip_tags

from games.display.frames import screen_for
from games.display.table import picture_of
from games.services import absence
from tests.games.tables import HIGH, LOW, load, play, player, started

SUDDEN_DEATH = {"lives": 1, "free_ride": False}


def told(game, seat):
    viewer = None if seat is None else player(game, seat).pk
    return screen_for(picture_of(load(game)), viewer).regions["centre"]


def words(html):
    return " ".join(strip_tags(html).split())


def cards(html):
    return set(re.findall(r'aria-label="(\w+ of \w+)"', html))


@pytest.fixture
def game(db):
    return started(HIGH, LOW, house_rules=SUDDEN_DEATH, spectators=True)


def test_each_player_is_spoken_to_and_a_spectator_is_given_names(game):
    play(game, "knock", "stand")
    first, second = player(game, 0).name, player(game, 1).name
    won, lost, watched = (words(told(game, seat)) for seat in (0, 1, None))
    assert won.startswith("You win")
    assert f"Your knock on 29 held. {second} is out." in won
    assert lost.startswith(f"{first} wins You came 2nd of 2")
    assert f"{first}’s knock on 29 held. You are out." in lost
    assert watched.startswith(f"{first} wins")
    assert "You" not in watched
    assert len(cards(told(game, None))) == 6


def test_with_no_showdown_a_hand_is_shown_only_to_its_holder(game):
    absence.resign(game.id, player(game, 1).pk, 1)
    first, second, watched = (told(game, seat) for seat in (0, 1, None))
    assert (len(cards(first)), len(cards(second)), cards(watched)) == (3, 3, set())
    assert not cards(first) & cards(second)
    assert "You resigned." in words(second)
