"""A season's scoring as one cell of an export: “points 5 3 1; best 4; tie-breaks wins mean”."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from games.engine.rules import MAX_SEATS, MIN_SEATS
from leagues.limits import MAX_COUNTED
from leagues.models import Season
from leagues.scoring.extras import MAX_RATE, Extras
from leagues.scoring.points import RUNG
from leagues.scoring.standings import TIE_BREAKS
from leagues.scoring.words import extras_in_brief

COUNT = re.compile(r"[0-9]{1,4}")
RATE = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,2})?")
CUP = re.compile(r"; cup ([0-9]{1,2}) ([0-9]{1,2})$")
RATE_WORDS = {
    "turning-up": "turning_up",
    "lives": "lives",
    "rounds": "rounds",
    "31s": "thirty_ones",
}


class Scoring(NamedTuple):
    """The season's fields of these names."""

    ladder: dict[str, list[str]]
    best: int | None
    minimum_games: int
    tie_breaks: list[str]
    scoring: dict[str, Any]


def scoring_of(season: Season) -> Scoring:
    return Scoring(
        season.ladder, season.best, season.minimum_games, season.tie_breaks, season.extras.to_dict()
    )


def as_cell(scoring: Scoring) -> str:
    parts = [["points", *rungs] for rungs in scoring.ladder.values()]
    own = scoring.scoring
    parts += [[word, own[name]] for word, name in RATE_WORDS.items() if name in own]
    parts += [["typed"]] if own.get("typed") else []
    parts += [["best", str(scoring.best)]] if scoring.best else []
    parts += [["minimum", str(scoring.minimum_games)]] if scoring.minimum_games else []
    return "; ".join(map(" ".join, [*parts, ["tie-breaks", *scoring.tie_breaks]]))


def cup_part(season: Season) -> str:
    """What ends a cup's cell: its size of table, and how many go through from each."""
    return f"; cup {season.table_size} {season.through}" if season.is_cup else ""


def from_cell(text: str) -> Scoring | None:
    """None unless all of it is something that the settings page would take."""
    scoring = Scoring({}, None, 0, [], {})
    for part in CUP.sub("", text).lower().split(";"):
        match part.split():
            case ["points", *rungs] if _is_ladder(rungs):
                scoring.ladder[str(len(rungs))] = rungs
            case [word, rate] if word in RATE_WORDS and _is_rate(rate):
                scoring.scoring[RATE_WORDS[word]] = rate
            case ["typed"]:
                scoring.scoring["typed"] = True
            case ["best", count] if _is_count(count) and int(count):
                scoring = scoring._replace(best=int(count))
            case ["minimum", count] if _is_count(count):
                scoring = scoring._replace(minimum_games=int(count))
            case ["tie-breaks", *codes] if set(codes) <= TIE_BREAKS.keys():
                scoring = scoring._replace(tie_breaks=list(dict.fromkeys(codes)))
            case _:
                return None
    return scoring._replace(scoring=Extras.from_dict(scoring.scoring).to_dict())


def _is_rate(text: str) -> bool:
    return bool(RATE.fullmatch(text)) and abs(Decimal(text)) <= MAX_RATE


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
        *extras_in_brief(Extras.from_dict(scoring.scoring)),
        f"the best {scoring.best} of each player’s games" if scoring.best else "",
        f"{scoring.minimum_games} played to qualify" if scoring.minimum_games else "",
        f"ties broken by {ties}" if ties else "no tie-breaks",
    )
    return "; ".join(filter(None, parts))
