import pytest

from tests.leagues.factories import MemberFactory, SeasonFactory
from tests.leagues.person import Person


@pytest.fixture
def spring(db):
    return SeasonFactory()


@pytest.fixture
def owner(spring):
    return Person(spring.club, "owner", name="Olive")


@pytest.fixture
def deputy(spring):
    return Person(spring.club, name="Dev")


@pytest.fixture
def players(spring):
    return [MemberFactory(club=spring.club, name=name) for name in ("Ann", "Bert", "Cleo", "Dan")]
