import shutil
import socket

import pytest
from redis import from_url

from accounts import limits
from accounts.limits import allow
from config import backends
from games.live.commands import perform
from games.services import chat
from tests.games.tables import HIGH, LOW, started
from tests.services import Redis


def test_each_key_has_its_own_allowance():
    assert [allow("ann", 2, 60) for _ in range(3)] == [True, True, False]
    assert allow("any text at all\n" * 100, 2, 60)


def test_the_allowance_returns_when_the_window_ends(time_machine):
    time_machine.move_to(1000, tick=False)
    assert allow("ann", 1, 60)
    time_machine.shift(59)
    assert not allow("ann", 1, 60)
    time_machine.shift(2)
    assert allow("ann", 1, 60)


def test_every_page_has_a_ceiling_for_each_person(client, ann, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REQUESTS", (2, 60))
    assert [client.get("/rules/").status_code for _ in range(3)] == [200, 200, 429]
    client.force_login(ann)
    assert client.get("/rules/").status_code == 200


@pytest.fixture
def redis_is_down(settings):
    with socket.socket() as deaf:  # bound but not listening, so it refuses everyone
        deaf.bind(("127.0.0.1", 0))
        address = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        settings.CACHES = {"default": backends.cache(address)}
        yield


def test_without_redis_moves_and_chat_go_through(redis_is_down, caplog):
    game = started(LOW, HIGH)
    assert perform(game.id, game.host, "move:1:stock") == ""
    chat.say(game.id, game.host.pk, "Hello!")
    game.refresh_from_db()
    assert (game.version, len(game.chat)) == (2, 1)
    assert caplog.text.count("Redis failed") == 1


def test_without_redis_people_sign_in_and_guessing_is_still_limited(redis_is_down, ann, sign_in):
    for _ in range(10):
        sign_in("Nobody")
    assert "Too many wrong tries" in sign_in("Nobody").text
    assert sign_in("Ann").url == "/"


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_counts_are_shared_again_when_redis_returns(settings, monkeypatch):
    monkeypatch.setattr("accounts.cache.REST_SECONDS", 0)
    with Redis() as redis:
        settings.CACHES = {"default": backends.cache(redis.url)}
        assert [allow("ann", 1, 60) for _ in range(2)] == [True, False]
        redis.stop()
        assert [allow("ann", 1, 60) for _ in range(2)] == [True, False]
        redis.start()
        assert allow("ann", 1, 60)
        with from_url(redis.url) as store:
            [counter] = store.keys()
            # The window ends between Django's look for the counter and its increment.
            store.delete(counter)
            monkeypatch.setattr("redis.Redis.exists", lambda *_: True)
            assert allow("ann", 1, 60)
            assert store.ttl(counter) > 0
