import asyncio
import json

import pytest
from channels.layers import get_channel_layer
from channels.testing import HttpCommunicator
from django.db import OperationalError

from core.jobs import runner
from games.live import clock
from hosting.server import health

pytestmark = pytest.mark.django_db(transaction=True)
WELL = {"database": "ok", "layer": "ok", "clock": "ok", "jobs": "ok"}


@pytest.fixture(autouse=True)
def _ticking(monkeypatch):
    monkeypatch.setattr(clock, "running", lambda: True)
    monkeypatch.setattr(runner, "working", lambda: True)
    monkeypatch.setattr(health, "PATIENCE", 1)


async def ask():
    response = await HttpCommunicator(health.healthz, "GET", "/healthz").get_response(20)
    return response["status"], json.loads(response["body"])


async def test_a_failed_database_is_named_but_not_its_reason(monkeypatch, caplog):
    def fail():
        raise OperationalError("hunter2")

    monkeypatch.setattr(health.Game.objects, "exists", fail)
    assert await ask() == (503, WELL | {"database": "failed"})
    assert "hunter2" not in caplog.text


async def test_a_layer_that_hangs_is_named(monkeypatch):
    monkeypatch.setattr(get_channel_layer(), "send", lambda *message: asyncio.Future())
    assert await ask() == (503, WELL | {"layer": "failed"})


async def test_a_stopped_clock_is_named(monkeypatch):
    monkeypatch.setattr(clock, "running", lambda: False)
    assert await ask() == (503, WELL | {"clock": "failed"})


async def test_jobs_that_are_not_being_run_are_named(monkeypatch):
    monkeypatch.setattr(runner, "working", lambda: False)
    assert await ask() == (503, WELL | {"jobs": "failed"})
