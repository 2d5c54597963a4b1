"""The queue, with two workers' clocks pairing and every tap sent to both."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

from tests.games.live.test_sockets import request
from tests.games.tables import PATIENCE, frame_with
from tests.server import Server
from tests.services import Redis, new_database

PEOPLE = 12
SIGN_UP = f"""
import json
from tests.games.tables import *

print(json.dumps([session_cookie(user) for user in UserFactory.create_batch({PEOPLE})]))
"""
SEATS = """
import json
from games.models import Seat

print(json.dumps(list(Seat.objects.values_list("user", "game"))))
"""


def tap_on_both(workers, path, cookie):
    with ThreadPoolExecutor() as taps:
        list(taps.map(lambda worker: request(worker, path, cookie, "POST"), workers))


def play_now(workers, at, cookie):
    """Returns the game that this person's page is sent to."""
    worker = workers[at % 2]
    tap_on_both(workers, "/play/join/", cookie)
    with connect(
        f"ws://127.0.0.1:{worker.port}/ws/queue/",
        additional_headers={"Cookie": cookie},
        origin=worker.url,
        open_timeout=PATIENCE,
        proxy=None,
    ) as page:
        tap_on_both(
            workers, re.search(r"/play/ready/\w+/", frame_with(page, "Deal me in"))[0], cookie
        )
        return re.search(r"/games/(\w+)/", frame_with(page, "has begun"))[1]


def test_everyone_is_dealt_in_once(tmp_path):
    with Redis() as redis:
        database = new_database(os.environ["TEST_DATABASE_URL"])
        shared = {"DATABASE_URL": database, "REDIS_URL": redis.url}
        with Server(tmp_path, **shared) as first, Server(tmp_path, **shared) as second:
            cookies = json.loads(first.shell(SIGN_UP))
            with ThreadPoolExecutor(PEOPLE) as people:
                games = list(
                    people.map(play_now, [(first, second)] * PEOPLE, range(PEOPLE), cookies)
                )
            seats = sorted(json.loads(second.shell(SEATS)))
    assert [game for _, game in seats] == games
    assert len({user for user, _ in seats}) == PEOPLE
    assert "Traceback" not in first.output + second.output
