"""A tally's totals as the rows of a bar chart."""

from typing import NamedTuple

from games.engine import Why
from games.stats.tally import STAND_IN, Tally

# Single values would each rest on too few knocks to say anything.
KNOCK_BANDS = {
    "Under 18": range(18),
    "18 to 20": range(18, 21),
    "21 to 23": range(21, 24),
    "24 to 26": range(24, 27),
    "27 or 28": range(27, 29),
    "29 or more": range(29, 32),
}
REASONS = {
    Why.LOWEST: "Lowest hand",
    Why.FAILED_KNOCK: "A failed knock",
    Why.THIRTY_ONE: "Someone else’s 31",
    STAND_IN: "The stand-in’s hand",
}


class Share(NamedTuple):
    label: str
    part: int
    whole: int
    par: int | None = None  # per cent

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole)


def wins_by_size(tally: Tally) -> list[Share]:
    return [
        Share(f"{size} players", tally.wins_by_size[size], games, round(100 / int(size)))
        for size, games in sorted(tally.games_by_size.items(), key=lambda item: int(item[0]))
    ]


def knocks_by_value(tally: Tally) -> list[Share]:
    """How many knocks held, in each band that has any."""
    return [
        Share(label, _total(tally.held_by_value, band), knocks)
        for label, band in KNOCK_BANDS.items()
        if (knocks := _total(tally.knocks_by_value, band))
    ]


def lives_lost(tally: Tally) -> list[Share]:
    return [
        Share(label, lost, tally.lives_lost)
        for why, label in REASONS.items()
        if (lost := tally.lives_lost_by_why.get(why))
    ]


def _total(by_value: dict[str, int], band: range) -> int:
    return sum(count for value, count in by_value.items() if int(value) in band)
