"""A sheet's standings, with no database."""

from collections import defaultdict
from fractions import Fraction

from leagues.scoring.extras import NO_EXTRAS, UNRECORDED, Extras, game_points
from leagues.scoring.points import Ladders, show
from leagues.scoring.standings import Row, Score, System, standings
from leagues.sheets.sheet import Played, Sheet


def standings_of(sheet: Sheet, best: int | None = None) -> list[Row]:
    ids = {key: number for number, key in enumerate(sheet.people)}
    nights = {table.when: number for number, table in enumerate(sheet.tables)}
    scores = [
        Score(ids[key], nights[table.when], number, points, place_of(table, key))
        for number, table in enumerate(sheet.tables)
        if not table.void and not table.when.final
        for key, points in worth_of(table, {}).items()
    ]
    adjustments: dict[int, Fraction] = defaultdict(Fraction)
    for adjusted in sheet.adjustments:
        adjustments[ids[adjusted.person]] += Fraction(adjusted.points)
    names = {ids[key]: person.name for key, person in sheet.people.items()}
    return standings(names, scores, adjustments, System(best))


def points_that_differ(sheet: Sheet, ladders: Ladders, extras: Extras = NO_EXTRAS) -> list[str]:
    """A warning if the sheet has points beside its places, and they were scored another way."""
    for table in sheet.tables:
        for key, stated in table.stated.items():
            worth = worth_of(table, ladders, extras)[key]
            if abs(worth - Fraction(stated)) > Fraction(1, 20):
                name, written = sheet.people[key].name, show(Fraction(stated))
                return [_differing(extras).format(name, written, table, show(worth))]
    return []


def _differing(extras: Extras) -> str:
    if extras.typed:
        return (
            "{} has {} at {} in the sheet, and would score {} here. "
            "To keep the sheet’s points, have their column read as “Typed points”."
        )
    if extras.asked:
        return (
            "{} has {} at {} in the sheet, and would score {} here. "
            "Points are worked out from places and the figures beside them."
        )
    return (
        "The sheet scores places another way: {} has {} at {}, where the place is worth {}. "
        "Points are worked out from places."
    )


def place_of(table: Played, key: str) -> int | None:
    return None if table.points else int(table.scores[key] or 0)


def worth_of(table: Played, ladders: Ladders, extras: Extras = NO_EXTRAS) -> dict[str, Fraction]:
    if table.points:
        return {key: Fraction(points or 0) for key, points in table.scores.items()}
    places = [int(place or 0) for place in table.scores.values()]
    figures = (table.figures.get(key, UNRECORDED) for key in table.scores)
    return dict(zip(table.scores, game_points(places, figures, ladders, extras), strict=True))
