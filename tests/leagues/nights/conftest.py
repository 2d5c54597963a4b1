import pytest

from tests.leagues.nights.room import Room


@pytest.fixture
def room(client, db):
    return Room(client)
