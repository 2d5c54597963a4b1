from datetime import UTC, datetime
from random import Random

import pytest

from games.services import moves


@pytest.fixture(autouse=True)
def _repeatable(db, monkeypatch, time_machine):
    monkeypatch.setattr(moves, "rng", Random(31))
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
