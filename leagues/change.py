"""The one way to change anything in a season."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from core.refusal import Refusal
from leagues.models import Season

# After the commit of any change to a season, its nights or its results. Arguments: season_id.
season_changed = Signal()


def check_open(season: Season) -> None:
    if season.closed_at:
        raise Refusal("This season is closed, so nothing in it can change.", "season_closed")


@contextmanager
def changing_season(season_id: int) -> Iterator[Season]:
    """Yield the locked season. Read what you will change only once inside."""
    with transaction.atomic():
        season = Season.objects.select_for_update(no_key=True).get(pk=season_id)
        check_open(season)
        yield season
        transaction.on_commit(lambda: season_changed.send_robust(Season, season_id=season_id))
