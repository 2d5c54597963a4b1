"""The all-time table, and the club's records."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from core.alphabet import alphabetical
from leagues.honours.services.annals import Annals, Career
from leagues.models import Season

Figure = int | Fraction
ORDERS: dict[str, Callable[[Career], tuple[Figure, ...]]] = {
    "titles": lambda each: (each.titles, each.cups, each.wins),
    "cups": lambda each: (each.cups, each.titles, each.wins),
    "played": lambda each: (each.played,),
    "wins": lambda each: (each.wins,),
    "points": lambda each: (each.points,),
}


class Holder(NamedTuple):
    career: Career
    season: Season | None


class Record(NamedTuple):
    name: str
    figure: Figure
    holders: list[Holder]


def all_time(annals: Annals, by: str = "titles") -> list[tuple[int, Career]]:
    """With ranks, which those who are level share."""
    careers = sorted(annals.careers.values(), key=lambda each: alphabetical(each.name))
    careers.sort(key=ORDERS[by], reverse=True)
    ranks: dict[tuple[Figure, ...], int] = {}
    return [(ranks.setdefault(ORDERS[by](each), at), each) for at, each in enumerate(careers, 1)]


def records(annals: Annals) -> list[Record]:
    """Only those that someone holds."""
    careers = [(each, Holder(each, None)) for _, each in all_time(annals)]
    finishes = [
        (finish, Holder(each, season)) for each, _ in careers for season, finish in each.seasons
    ]
    scored = [(f, who) for f, who in finishes if who.season and not who.season.is_cup]
    found = (
        _record("Most titles and cups", ((c.titles + c.cups, who) for c, who in careers)),
        _record("Most games won", ((c.wins, who) for c, who in careers)),
        _record("Most games played", ((c.played, who) for c, who in careers)),
        _record("Most points in a season", ((Fraction(f.points), who) for f, who in scored)),
        _record("Most wins in a season", ((f.wins, who) for f, who in finishes)),
        _record("Most points in a night", ((Fraction(f.best_night), who) for f, who in scored)),
        _record("Most wins in a row", ((f.run, who) for f, who in finishes if f.run > 1)),
    )
    return [record for record in found if record.figure > 0]


def _record(name: str, claims: Iterable[tuple[Figure, Holder]]) -> Record:
    made = list(claims)
    best = max((figure for figure, _ in made), default=0)
    return Record(name, best, [holder for figure, holder in made if figure == best])
