"""Stored games on stacked decks, and a player's socket to a real server."""

import json
import re
import time
from random import Random
from unittest.mock import patch

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from games.engine import Action
from games.models import Game, Round, Seat, ShownHand, Turn
from games.services import moves, seating
from games.services.table import GameTable
from tests.factories import UserFactory
from tests.games.stacking import stacked_deck

BOT = "steady"
LOW, MIDDLE, HIGH = "2C 3D 4H", "9C 8C KD", "KS QS 9S"  # worth 4, 17 and 29
PATIENCE = 20


class _Stacker(Random):
    """Shuffles to one deck, and has the last seat deal."""

    deck = ()

    def sample(self, cards, count):
        return list(self.deck) if count == len(self.deck) else super().sample(cards, count)

    def randrange(self, seats):
        return seats - 1


def waiting_room(host, *others, size=4, **options):
    """Each of the others is a user or BOT."""
    game = seating.open_table(host, size=size, **options)
    for other in others:
        if other == BOT:
            seating.add_bot(game.id, host.pk, BOT)
        else:
            seating.join(game.id, other)
    return game


def started(*hands, players=None, upcard="7H", stock="5D 6D", **options):
    """A game with these hands just dealt and seat 0 to play. Options are Game's fields."""
    players = players or UserFactory.create_batch(len(hands))
    game = waiting_room(*players, size=len(hands), **options)
    stacker = _Stacker(31)
    stacker.deck = stacked_deck(*hands, upcard=upcard, stock=stock)
    with patch.object(moves, "rng", stacker):
        seating.start(game.id, players[0].pk)
    game.refresh_from_db()
    return game


def finished(**options):
    """A game that seat 1 has won, after seat 0's failed knock."""
    game = started(LOW, HIGH, house_rules={"lives": 1, "free_ride": False}, **options)
    play(game, "knock", "stand")
    return game


def load(game):
    return GameTable.load(game.id)


def player(game, seat):
    return game.seats.get(number=seat).user


def play(game, *actions):
    """Each action ("stock", "discard 7H") is made by the person whose turn it is."""
    for action in actions:
        table = load(game)
        user_id = table.seats[table.state.to_play].user_id
        moves.move(game.id, user_id, table.game.version, Action.parse(action))


def idle(game, turns):
    """Turns that change no hand: each draws from the stock and throws that card."""
    for _ in range(turns):
        play(game, "stock")
        state = load(game).state
        play(game, f"discard {state.round.hands[state.to_play][-1]}")


def everything_stored():
    return [list(m.objects.order_by("pk").values()) for m in (Game, Seat, Round, Turn, ShownHand)]


def buttons(html):
    """The enabled buttons that send a command, as {name: command}."""
    found = {}
    for attributes, text in re.findall(r"<button([^>]*)>(.*?)</button>", html, re.DOTALL):
        command = re.search(r'name="command" value="([^"]*)"', attributes)
        label = re.search(r'aria-label="([^"]*)"', attributes)
        if command and " disabled" not in attributes:
            found[label[1] if label else text.strip()] = command[1]
    return found


def plays(html):
    """The buttons that play the cards, leaving out the menu and the chat."""
    return {name: sent for name, sent in buttons(html).items() if re.match("move:|ready:", sent)}


def session_cookie(user):
    """The Cookie header of a browser in which this user has just signed in."""
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={client.cookies[name].value}"


def open_socket(server, game_id, cookie, **options):
    """As the table's page would open it, unless `origin` says otherwise. Use in a `with`."""
    return connect(
        f"ws://127.0.0.1:{server.port}/ws/games/{game_id}/",
        additional_headers={"Cookie": cookie} if cookie else {},
        open_timeout=PATIENCE,
        proxy=None,
        **{"origin": server.url, **options},
    )


def press(socket, command):
    socket.send(json.dumps({"command": command}))


def frame_with(socket, *texts):
    """The next frame that holds any of these texts."""
    give_up_at = time.monotonic() + PATIENCE  # heartbeats would keep a plain wait alive for ever
    while True:
        frame = socket.recv(give_up_at - time.monotonic())
        if any(text in frame for text in texts):
            return frame
