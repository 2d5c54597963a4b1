import pytest

from tests.factories import UserFactory


@pytest.fixture
def ann(db):
    return UserFactory(username="Ann")


@pytest.fixture
def bob(db):
    return UserFactory(username="Bob")


@pytest.fixture
def cat(db):
    return UserFactory(username="Cat")
