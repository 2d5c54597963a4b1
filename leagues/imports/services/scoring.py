"""A season's scoring as one cell of an export: “points 5 3 1; best 4; tie-breaks wins mean”."""

import re
from fractions import Fraction
from typing import NamedTuple

from games.engine.rules import MAX_SEATS, MIN_SEATS
from leagues.limits import MAX_COUNTED
from leagues.models import Season
from leagues.scoring.points import RUNG
from leagues.scoring.standings import TIE_BREAKS

COUNT = re.compile(r"[0-9]{1,4}")


class Scoring(NamedTuple):
    """The season's fields of these names."""

    ladder: dict[str, list[str]]
    best: int | None
    minimum_games: int
    tie_breaks: list[str]


def scoring_of(season: Season) -> Scoring:
    return Scoring(season.ladder, season.best, season.minimum_games, season.tie_breaks)


def as_cell(scoring: Scoring) -> str:
    parts = [["points", *rungs] for rungs in scoring.ladder.values()]
    parts += [["best", str(scoring.best)]] if scoring.best else []
    parts += [["minimum", str(scoring.minimum_games)]] if scoring.minimum_games else []
    return "; ".join(map(" ".join, [*parts, ["tie-breaks", *scoring.tie_breaks]]))


def from_cell(text: str) -> Scoring | None:
    """None unless all of it is something that the settings page would take."""
    scoring = Scoring({}, None, 0, [])
    for part in text.lower().split(";"):
        match part.split():
            case ["points", *rungs] if _is_ladder(rungs):
                scoring.ladder[str(len(rungs))] = rungs
            case ["best", count] if _is_count(count) and int(count):
                scoring = scoring._replace(best=int(count))
            case ["minimum", count] if _is_count(count):
                scoring = scoring._replace(minimum_games=int(count))
            case ["tie-breaks", *codes] if set(codes) <= TIE_BREAKS.keys():
                scoring = scoring._replace(tie_breaks=list(dict.fromkeys(codes)))
            case _:
                return None
    return scoring


def _is_count(text: str) -> bool:
    return bool(COUNT.fullmatch(text)) and int(text) <= MAX_COUNTED


def _is_ladder(rungs: list[str]) -> bool:
    return (
        MIN_SEATS <= len(rungs) <= MAX_SEATS
        and all(map(RUNG.fullmatch, rungs))
        and rungs == sorted(rungs, key=Fraction, reverse=True)
    )


def in_words(scoring: Scoring) -> str:
    points = " and ".join(", ".join(rungs) for rungs in scoring.ladder.values())
    ties = ", then ".join(TIE_BREAKS[code] for code in scoring.tie_breaks)
    parts = (
        f"points of {points}" if points else "the usual points",
        f"the best {scoring.best} of each player’s games" if scoring.best else "",
        f"{scoring.minimum_games} played to qualify" if scoring.minimum_games else "",
        f"ties broken by {ties}" if ties else "no tie-breaks",
    )
    return "; ".join(filter(None, parts))
