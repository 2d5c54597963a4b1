"""A club's own scoring: what earns points beside places, and the figures that it rests on."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine.rules import CHOICES
from leagues.scoring.points import Ladders, points_for

MAX_RATE = 999  # points for one night, life, round or 31
COUNTED = ("lives", "rounds", "thirty_ones")
RATES = ("turning_up", *COUNTED)
MOST = {"lives": max(CHOICES["lives"]), "rounds": 999, "thirty_ones": 999, "typed": 9999}
LABELS = {
    "typed": "Points",
    "lives": "Lives left",
    "rounds": "Rounds survived",
    "thirty_ones": "31s",
}


class Figures(NamedTuple):
    """One player's in one game. None was not recorded, which is not the same as 0."""

    lives: int | None = None  # left at the end: 0 for someone out or on the free ride
    rounds: int | None = None  # after which they were still in
    thirty_ones: int | None = None
    typed: Decimal | None = None

    def only(self, names: Iterable[str]) -> "Figures":
        return Figures(**{name: getattr(self, name) for name in names})

    def filled_from(self, other: "Figures") -> "Figures":
        pairs = zip(self, other, strict=True)
        return Figures._make(theirs if own is None else own for own, theirs in pairs)


UNRECORDED = Figures()


class Extras(NamedTuple):
    """The points for each, and whether typed points stand in for those of a place."""

    turning_up: Decimal = Decimal()
    lives: Decimal = Decimal()
    rounds: Decimal = Decimal()
    thirty_ones: Decimal = Decimal()
    typed: bool = False

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Extras":
        rates = {name: Decimal(stored.get(name) or 0) for name in RATES}
        return cls(**rates, typed=bool(stored.get("typed")))

    def to_dict(self) -> dict[str, Any]:
        """As text, to stay exact, and with only what is used."""
        rates = {name: f"{rate.normalize():f}" for name in RATES if (rate := getattr(self, name))}
        return rates | ({"typed": True} if self.typed else {})

    @property
    def used(self) -> bool:
        return any(self)

    @property
    def asked(self) -> tuple[str, ...]:
        """The figures that earn points."""
        return tuple(name for name in LABELS if getattr(self, name))

    def missing(self, figures: Figures) -> list[str]:
        return [name for name in self.asked if getattr(figures, name) is None]


NO_EXTRAS = Extras()


class Part(NamedTuple):
    code: str  # "place", or a field of Figures
    points: Fraction
    figure: int | None = None  # of a counted figure that was recorded


def game_points(
    places: Sequence[int], figures: Iterable[Figures], ladders: Ladders, extras: Extras
) -> Sequence[Fraction]:
    """In the order of `places`. Turning up belongs to the night, so it is not among them."""
    shares = points_for(places, ladders)
    if not extras.used:
        return shares
    pairs = zip(shares, figures, strict=True)
    return [_worth(share.as_integer_ratio(), own, extras) for share, own in pairs]


# A long season has the same sums over and over, and a ratio is quicker to hash than a fraction.
@lru_cache(maxsize=8192)
def _worth(share: tuple[int, int], figures: Figures, extras: Extras) -> Fraction:
    earned = Fraction(
        extras.lives * (figures.lives or 0)
        + extras.rounds * (figures.rounds or 0)
        + extras.thirty_ones * (figures.thirty_ones or 0)
    )
    typed = figures.typed if extras.typed else None
    return earned + (Fraction(*share) if typed is None else Fraction(typed))


def parts_of(points: Fraction, figures: Figures, extras: Extras) -> list[Part]:
    """How one player's `game_points` are made up."""
    counted = [
        Part(name, Fraction(rate) * (getattr(figures, name) or 0), getattr(figures, name))
        for name in COUNTED
        if (rate := getattr(extras, name))
    ]
    code = "typed" if extras.typed and figures.typed is not None else "place"
    return [Part(code, points - sum(part.points for part in counted)), *counted]


def order_of(typed: Mapping[int, Decimal]) -> dict[int, int]:
    """Places from typed points: the most wins, and equal points tie."""
    return {who: 1 + sum(other > own for other in typed.values()) for who, own in typed.items()}


def as_download(figures: Figures) -> dict[str, float]:
    """Those recorded, as JSON can hold them."""
    recorded = {name: own for name, own in figures._asdict().items() if own is not None}
    return {name: float(own) if name == "typed" else own for name, own in recorded.items()}
