"""Two workers on one PostgreSQL and one Redis. Only `make test-postgres` runs these."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from games.live.commands import NOT_UNDERSTOOD
from games.live.socket import SIGNED_OUT
from tests.games.live.test_sockets import read_until_closed, request
from tests.games.tables import PATIENCE, frame_with, open_socket, plays, press
from tests.hosting.test_backup import contents, succeed
from tests.server import Server
from tests.services import Redis, new_database

LAY_TABLES = """
import json
from tests.games.tables import *

def lay(game):
    return {"id": game.id, "cookies": [session_cookie(player(game, seat)) for seat in (0, 1)]}

people = UserFactory.create_batch(2)
whole = waiting_room(*people, BOT, size=3, house_rules={"lives": 2})
print(json.dumps([lay(whole), *(lay(started(LOW, HIGH)) for _ in range(3))]))
"""
OUTCOME = """
import json
from games.models import Seat

seats = Seat.objects.filter(game="%s")
print(json.dumps([seats.get(place=1).name, [seat.turns.count() for seat in seats]]))
"""
GAME_OVER = "Play again"
MOST_FRAMES = 1000


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    folder, database = tmp_path_factory.mktemp("workers"), os.environ["TEST_DATABASE_URL"]
    with Redis() as redis:
        shared = {"DATABASE_URL": new_database(database), "REDIS_URL": redis.url}
        with Server(folder, **shared) as first, Server(folder, **shared) as second:
            yield first, second


@pytest.fixture(scope="module")
def laid(workers):
    return [SimpleNamespace(**table) for table in json.loads(workers[0].shell(LAY_TABLES))]


@pytest.fixture
def sit(workers):
    """Opens a socket for each cookie, each on a worker of its own."""
    with ExitStack() as sockets:
        yield lambda game_id, cookies: [
            sockets.enter_context(open_socket(worker, game_id, cookie))
            for worker, cookie in zip(workers, cookies, strict=True)
        ]


def play_to_the_end(socket):
    """Knocks when it can and otherwise presses the first button. Returns the closing frame."""
    pressed = set()
    for _ in range(MOST_FRAMES):
        frame = socket.recv(PATIENCE)
        if GAME_OVER in frame:
            return frame
        offered = plays(frame)
        command = offered.get("Knock") or next(iter(offered.values()), None)
        if command and command not in pressed:
            pressed.add(command)
            press(socket, command)
    raise AssertionError("The game did not end.")


def test_a_whole_game_is_played_from_two_workers_with_both_clocks_running(workers, laid, sit):
    table = laid[0]
    sockets = sit(table.id, table.cookies)
    press(sockets[0], "start")
    with ThreadPoolExecutor() as players:
        endings = list(players.map(play_to_the_end, sockets))

    winner, turns = json.loads(workers[1].shell(OUTCOME % table.id))
    assert all(winner in ending for ending in endings)
    assert all(turns)
    assert "Every game agrees" in succeed(workers[0], "verify")


def test_a_move_crosses_to_the_other_worker_but_the_drawn_card_does_not(laid, sit):
    ann, ben = sit(laid[1].id, laid[1].cookies)
    press(ann, "move:1:stock")
    assert "five of diamonds" in frame_with(ann, "Discard the")
    assert "five of diamonds" not in frame_with(ben, "Drew a card")


def test_of_two_moves_sent_to_two_workers_at_once_one_counts(workers, laid, sit):
    table = laid[2]
    tabs = sit(table.id, [table.cookies[0]] * 2)
    press(tabs[0], "move:1:stock")
    press(tabs[1], "move:1:pile")
    refused = 0
    for tab in tabs:
        press(tab, "nonsense")  # answered after the move is
        while NOT_UNDERSTOOD not in (frame := tab.recv(PATIENCE)):
            refused += "The table had moved on" in frame
    assert refused == 1


def test_signing_out_on_one_worker_closes_the_socket_on_the_other(workers, laid, sit):
    """Only a message through Redis gives this code; a heartbeat's would be another."""
    table = laid[3]
    _, ben = sit(table.id, table.cookies)
    request(workers[0], "/accounts/logout/", table.cookies[1], "POST")
    assert read_until_closed(ben) == SIGNED_OUT


def test_a_backup_taken_beside_the_workers_moves_the_site_to_sqlite(workers, laid, tmp_path):
    succeed(workers[0], "backup", tmp_path / "site.backup")
    copy = Server(tmp_path / "copy")
    succeed(copy, "restore", tmp_path / "site.backup")
    here, there = contents(workers[0]), contents(copy)
    # The workers tick and presence lapses meanwhile. `verify` vouches for games and seats.
    moving = {"games_worker", "games_game", "games_seat"}
    assert {name for name in here if here[name] != there[name]} <= moving
    assert f"Games checked: {len(laid)}." in succeed(copy, "verify")
