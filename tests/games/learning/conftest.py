from datetime import UTC, datetime

import pytest


@pytest.fixture(autouse=True)
def _noon(db, time_machine):
    time_machine.move_to(datetime(2030, 1, 1, 12, tzinfo=UTC), tick=False)


@pytest.fixture
def me(client, user):
    client.force_login(user)
    return user
