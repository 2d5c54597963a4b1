from random import Random
from unittest.mock import patch

import pytest
from django.utils import timezone

from leagues.tournaments.services import running


@pytest.fixture(autouse=True)
def _same_draws(monkeypatch):
    monkeypatch.setattr(running, "rng", Random(1))


@pytest.fixture
def clock(db):
    """Set `return_value` to move it."""
    with patch.object(timezone, "now", return_value=timezone.now()) as now:
        yield now
