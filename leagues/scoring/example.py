"""One made-up game, scored as a real one would be."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from leagues.scoring.extras import Extras, Figures, game_points, parts_of
from leagues.scoring.points import Ladders, show
from leagues.scoring.words import parts_in_words

NAMES = ("Ann", "Bert", "Cleo", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy")


class Example(NamedTuple):
    place: int
    name: str
    parts: list[str]
    points: Fraction


def worked_example(size: int, ladders: Ladders, extras: Extras) -> list[Example]:
    """A night of one game. The winner has two lives left, and the runner-up had a 31."""
    places = range(1, size + 1)
    figures = [
        Figures(
            2 * (place == 1), 2 * size + 2 - place, int(place == 2), Decimal(5 * (size - place))
        )
        for place in places
    ]
    worth = game_points(places, figures, ladders, extras)
    once = Fraction(extras.turning_up)
    turning_up = [f"{show(once)} for turning up"] if once else []
    return [
        Example(
            place,
            name,
            parts_in_words(parts_of(points, own, extras), extras) + turning_up,
            points + once,
        )
        for place, name, own, points in zip(places, NAMES, figures, worth, strict=False)
    ]
