from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import inbox
from core.jobs.running import run_due


@pytest.fixture
def stale():
    """The keys that are no longer true."""
    return set()


@pytest.fixture
def news(stale):
    def describe(notice):
        if notice.key in stale:
            return None
        answer = inbox.Action("Accept", "/accept/", main=True)
        return inbox.Told(f"News of {notice.key}", "/rules/", "Three cards each", (answer,))

    yield inbox.kind("news", "Some news", describe)
    del inbox.KINDS["news"]


@pytest.fixture
def client(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and runs the jobs that are then due."""

    def move(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        run_due()

    return move
