import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, connection, connections

from accounts.models import User
from config.backends import POOL
from games.live.threads import in_turn

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="only it has a pool")


def test_pages_cannot_take_the_connection_that_moves_need(db, monkeypatch):
    pages = [connections.create_connection("default") for _ in range(POOL["max_size"])]
    monkeypatch.setattr(connection.pool, "timeout", 1)
    try:
        with pytest.raises(OperationalError, match="in use"):
            [page.ensure_connection() for page in pages]
        assert async_to_sync(in_turn)(User.objects.count) == 0
        pages[0].close()
        pages[-1].ensure_connection()
    finally:
        for page in pages:
            page.close()
