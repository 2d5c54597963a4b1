import shutil

import pytest
from redis import from_url

from config import backends
from core import limits
from core.limits import allow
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


def test_every_page_has_a_ceiling_for_each_person(client, user, monkeypatch):
    monkeypatch.setattr(limits.REQUESTS, "rate", (2, 60))
    assert [client.get("/rules/").status_code for _ in range(3)] == [200, 200, 429]
    client.force_login(user)
    assert client.get("/rules/").status_code == 200


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_counts_are_shared_again_when_redis_returns(settings, monkeypatch):
    monkeypatch.setattr("core.cache.REST_SECONDS", 0)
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
