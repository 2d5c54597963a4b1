"""Tables held still in every state, with the longest names and the most lives.

They are laid in the server's own database, by `stage`.
"""

import json
from datetime import timedelta
from itertools import chain, repeat
from string import ascii_lowercase
from unittest.mock import DEFAULT, patch

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.validators import USERNAME_MAX_LENGTH
from games.models import Game
from games.models.game import MAX_EXTRA_LIVES
from games.services import absence, chat, moves, pausing, seating
from tests.factories import PASSWORD
from tests.games import tables
from tests.games.stacking import stacked_deck

STATES = ("turn", "four", "showdown", "paused", "away", "offer", "end", "bots", "watching")
# Three hands tie for lowest, so that the verdict has three names in it.
LOWEST = ("2C 3D 4H", "2D 3H 4S", "2H 3S 4C")
OTHERS = ("KS QS TS", "KC QC TC", "KD QD TD", "KH QH TH", "9C 8C JD", "9S 8S JH")


def stage(server, prefix, sizes, states=STATES):
    """Returns {"cookie": the viewer's, "room": path, "<size> <state>": path, ...}."""
    call = f"from {__name__} import lay; lay({prefix!r}, {sizes!r}, {states!r})"
    return json.loads(server.shell(call).splitlines()[-1])


def sign_in(page, server, cookie):
    name, value = cookie.split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    return page


@transaction.atomic
def lay(prefix, sizes, states):
    password = make_password(PASSWORD)
    names = (f"{prefix}{letter}" for letter in ascii_lowercase[: max(sizes) + 1])
    viewer, *others = (
        User.objects.create(username=name.ljust(USERNAME_MAX_LENGTH, "m"), password=password)
        for name in names
    )
    paths = {"cookie": tables.session_cookie(viewer)}
    paths["room"] = tables.waiting_room(viewer, others[0], tables.BOT).get_absolute_url()
    for size in sizes:
        for state in states:
            players = others[:size] if state == "watching" else [viewer, *others[: size - 1]]
            game = _outlasted(viewer, size) if state == "bots" else _scene(state, players)
            _hold_still(game, state)
            paths[f"{size} {state}"] = game.get_absolute_url()
    print(json.dumps(paths))  # noqa: T201


def _scene(state, players):
    size = len(players)
    lives = {"lives": 1, "free_ride": False} if state == "end" else {"lives": 9}
    game = tables.waiting_room(
        *players, size=size, spectators=True, house_rules={"decks": 2, **lives}
    )
    game.seats.update(extra_lives=0 if state == "end" else MAX_EXTRA_LIVES)
    _deal(game, players[0], "AS KS QS" if state == "end" else "AH TH 5C")
    if state == "showdown":
        tables.play(game, "knock", *["stand"] * (size - 1))
    elif state == "end":
        game.seats.update(earlier_wins=10)
    else:
        _last_turn(game, size)
        _interrupt(game, state, players[0])
    return game


def _deal(game, host, hand):
    """The host has this hand, and plays first."""
    hands = [hand, *LOWEST, *OTHERS, *OTHERS[1:]][: game.size]
    first_deal = chain([list(stacked_deck(*hands, decks=2))], repeat(DEFAULT))
    with (
        patch.object(moves.rng, "sample", wraps=moves.rng.sample, side_effect=first_deal),
        patch.object(moves.rng, "randrange", return_value=game.size - 1),
    ):
        seating.start(game.id, host.pk)


def _outlasted(viewer, size):
    """The only person resigns, and the bots play out the rest."""
    rules = {"decks": 2, "lives": 1, "free_ride": False}
    game = tables.waiting_room(viewer, *[tables.BOT] * (size - 1), size=size, house_rules=rules)
    game.seats.update(extra_lives=1)
    _deal(game, viewer, "AH TH 5C")
    absence.resign(game.id, viewer.pk, 1)
    return game


def _last_turn(game, size):
    """Seat 0 is to play again, and the seat before it has knocked."""
    tables.idle(game, 1)
    for _ in range(size - 2):
        table = tables.load(game)
        tables.play(game, "pile", f"discard {table.state.round.hands[table.state.to_play][0]}")
    tables.play(game, "knock")


def _interrupt(game, state, first):
    if state == "four":
        tables.play(game, "stock")
    elif state == "paused":
        chat.say(game.id, first.pk, "Back in a minute")
        pausing.pause(game.id, first.pk, 1)
    elif state == "away":
        game.seats.filter(number=0).update(away=True)
    elif state == "offer":
        tables.play(game, "stand")


def _hold_still(game, state):
    """However long the tests take, no seat goes idle but the one that is meant to."""
    shift = timedelta(minutes=-3) if state == "offer" else timedelta(hours=1)
    Game.objects.filter(pk=game.pk).update(waiting_since=timezone.now() + shift)
