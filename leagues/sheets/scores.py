"""A sheet's standings, with no database."""

from collections import defaultdict
from fractions import Fraction

from leagues.scoring.points import Ladders, points_for, show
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


def points_that_differ(sheet: Sheet, ladders: Ladders) -> list[str]:
    """A warning if the sheet has points beside its places, and they were scored another way."""
    for table in sheet.tables:
        for key, stated in table.stated.items():
            worth = worth_of(table, ladders)[key]
            if abs(worth - Fraction(stated)) > Fraction(1, 20):
                return [
                    f"The sheet scores places another way: {sheet.people[key].name} has "
                    f"{show(Fraction(stated))} at {table}, where the place is worth {show(worth)}. "
                    "Points are worked out from places."
                ]
    return []


def place_of(table: Played, key: str) -> int | None:
    return None if table.points else int(table.scores[key] or 0)


def worth_of(table: Played, ladders: Ladders) -> dict[str, Fraction]:
    if table.points:
        return {key: Fraction(points or 0) for key, points in table.scores.items()}
    places = [int(place or 0) for place in table.scores.values()]
    return dict(zip(table.scores, points_for(places, ladders), strict=True))
