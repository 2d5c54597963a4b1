"""House rules: data on one frozen object, free to combine. The defaults are standard."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from games.engine.errors import Malformed

MIN_SEATS = 2
MAX_SEATS = 12
MAX_SEATS_ONE_DECK = 9
TURN_LIMIT = 200

CHOICES: dict[str, tuple[Any, ...]] = {
    "lives": tuple(range(1, 10)),
    "free_ride": (True, False),
    "trips": (30, 30.5, 0),
    "failed_knock": (2, 1),
    "knock_minimum": tuple(range(31)),
    "first_lap_knock": (True, False),
    "throw_back": (False, True),
    "empty_stock": ("reshuffle", "showdown"),
    "decks": (1, 2),
}


@dataclass(frozen=True, slots=True)
class Rules:
    lives: int = 3
    free_ride: bool = True
    trips: float = 30
    failed_knock: int = 2
    knock_minimum: int = 0
    first_lap_knock: bool = True
    throw_back: bool = False
    empty_stock: str = "reshuffle"
    decks: int = 1

    def __post_init__(self) -> None:
        for key, choices in CHOICES.items():
            value = getattr(self, key)
            # True == 1 in Python, but `"lives": true` is a mistake.
            if value not in choices or isinstance(value, bool) != isinstance(choices[0], bool):
                raise Malformed(f"The house rule {key} must be {_in_words(choices)}.")
            # JSON may spell 3 as 3.0.
            object.__setattr__(self, key, choices[choices.index(value)])

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        for key in data:
            if key not in CHOICES:
                raise Malformed(f"Unknown house rule {key[:40]!r}.")
        return cls(**data)

    def to_dict(self) -> dict[str, Any]:
        """Only what differs from the standard rules."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if getattr(self, field.name) != field.default
        }

    @property
    def max_seats(self) -> int:
        return MAX_SEATS if self.decks == 2 else MAX_SEATS_ONE_DECK


def _in_words(choices: tuple[Any, ...]) -> str:
    if len(choices) > 3:
        return f"a whole number from {choices[0]} to {choices[-1]}"
    return " or ".join(str(choice).lower() for choice in choices)
