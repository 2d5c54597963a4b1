import socket

import pytest

from config import backends
from games.live.commands import perform
from games.services import chat
from tests.games.tables import HIGH, LOW, started


@pytest.fixture
def redis_is_down(settings):
    with socket.socket() as deaf:  # bound but not listening, so it refuses everyone
        deaf.bind(("127.0.0.1", 0))
        address = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        settings.CACHES = {"default": backends.cache(address)}
        yield


def test_without_redis_people_sign_in_and_guessing_is_still_limited(redis_is_down, ann, sign_in):
    for _ in range(10):
        sign_in("Nobody")
    assert "Too many wrong tries" in sign_in("Nobody").text
    assert sign_in("Ann").url == "/"


def test_without_redis_moves_and_chat_go_through(redis_is_down, caplog):
    game = started(LOW, HIGH)
    assert perform(game.id, game.host, "move:1:stock") == ""
    chat.say(game.id, game.host.pk, "Hello!")
    game.refresh_from_db()
    assert (game.version, len(game.chat)) == (2, 1)
    assert caplog.text.count("Redis failed") == 1
