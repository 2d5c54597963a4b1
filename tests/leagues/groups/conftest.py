from unittest.mock import patch

import pytest
from django.utils import timezone

from tests.leagues.groups.family import Family


@pytest.fixture
def family(db):
    return Family()


@pytest.fixture
def clock():
    """Set `return_value` to move it."""
    with patch.object(timezone, "now", return_value=timezone.now()) as now:
        yield now
