"""The one way to change a tournament: under its season's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from leagues.change import changing_season
from leagues.models.tournament import Tournament


def whole() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("club", "season", "night", "maker", "for_club")


@contextmanager
def changing_tournament(tournament: Tournament) -> Iterator[Tournament]:
    """Yield it as it now is. Its own row is saved afterwards."""
    with changing_season(tournament.season_id):
        current = whole().get(pk=tournament.pk)
        before = _fields(current)
        yield current
        if changed := [name for name, new in _fields(current).items() if new != before[name]]:
            current.save(update_fields=changed)


def _fields(tournament: Tournament) -> dict[str, object]:
    return {name: value for name, value in vars(tournament).items() if name[0] != "_"}
