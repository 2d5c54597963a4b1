import gc
import math
import os
from random import Random

import pytest
from django.core.cache import cache

from core import site
from core.models import Site
from games.services import moves
from leagues.sheets import isolation
from tests.factories import UserFactory
from tests.mail import MailServer
from tests.server import Server

collect_ignore = ["browser"] if os.environ.get("TEST_DATABASE_URL") else ["workers"]


def pytest_collection_finish():
    """Or the collector walks every imported module, time and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _a_site_as_it_comes(monkeypatch):
    """Until a test changes it, which also keeps its one query out of those that are counted."""
    monkeypatch.setattr(site, "_kept", (Site(), math.inf))


@pytest.fixture(autouse=True)
def _same_deals_every_run(monkeypatch):
    """Or now and then someone is dealt 31, and a game ends before its test expects."""
    monkeypatch.setattr(moves, "rng", Random(1))


@pytest.fixture(autouse=True, scope="session")
def _time_to_read_a_sheet():
    isolation.SECONDS = 60  # or a busy machine would fail tests


@pytest.fixture
def user(db):
    return UserFactory()


@pytest.fixture
def smtp(settings):
    with MailServer() as running:
        settings.EMAIL_BACKEND = "core.smtp.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running site that tests share. One that kills its server should start its own."""
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running
