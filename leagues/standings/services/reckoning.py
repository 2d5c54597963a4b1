"""How each score was reached, part by part."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from leagues.models import Placing, Season
from leagues.scoring.extras import UNRECORDED, Figures, parts_of
from leagues.scoring.standings import Row, Score, arrivals, with_turning_up
from leagues.scoring.words import parts_in_words
from leagues.standings.services.figures import points_at


class Reckoning(NamedTuple):
    games: list[tuple[Score, list[str]]]  # without turning up, each with its parts
    nights: int
    turning_up: Fraction  # for all those nights


def reckoning_of(row: Row, season: Season) -> Reckoning:
    once, nights = season.system.turning_up, len([*arrivals(row.scores)])
    figures: dict[int, Figures] = {}
    if season.extras.asked:
        own = Placing.objects.filter(member=row.member, result__stands_at__night__season=season)
        columns = own.values_list("result__table", *Figures._fields)
        figures = {table: Figures(*rest) for table, *rest in columns}
    games = [
        (each, _parts(each.points, figures.get(each.table, UNRECORDED), season))
        if each.place
        else (each, [])
        for each in with_turning_up(row.scores, -once)
    ]
    return Reckoning(games, nights, once * nights)


def parts_at(placings: Sequence[Placing], season: Season) -> list[tuple[Placing, list[str]]]:
    """Empty unless there is more to a table's points than its places."""
    if not (season.extras.asked and all(each.place for each in placings)):
        return []
    worth = zip(placings, points_at(placings, season), strict=True)
    return [(each, _parts(points, each.figures, season)) for each, points in worth]


def _parts(points: Fraction, figures: Figures, season: Season) -> list[str]:
    extras = season.extras
    return parts_in_words(parts_of(points, figures, extras), extras) if extras.asked else []
