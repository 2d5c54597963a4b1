"""A table of teams: each night, a team takes the points of its best few players."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.alphabet import alphabetical
from leagues.scoring.standings import Score


class Spell(NamedTuple):
    first: int  # nights are counted from 0, in the season's order
    team: int | None


class TeamNight(NamedTuple):
    counted: list[tuple[int, Fraction]]  # members with their points for the night, best first
    dropped: list[tuple[int, Fraction]]
    points: Fraction


class TeamRow(NamedTuple):
    team: int
    name: str
    nights: dict[int, TeamNight]  # by id, for those on which any of its players scored
    points: Fraction
    rank: int = 0
    level: bool = False  # it shares the rank


def team_on(spells: Sequence[Spell], night: int) -> int | None:
    """Of one member's spells, in order."""
    return next((spell.team for spell in reversed(spells) if spell.first <= night), None)


def team_standings(
    names: Mapping[int, str],
    scores: Iterable[Score],
    team_of: Callable[[int, int], int | None],
    best: int | None,
) -> list[TeamRow]:
    """A row for each team in `names`, best first. `team_of` takes a member's id and a night's."""
    taken: dict[int, dict[int, dict[int, Fraction]]] = {team: defaultdict(dict) for team in names}
    for score in scores:
        team = team_of(score.member, score.night)
        if team is not None and team in taken:
            players = taken[team][score.night]
            so_far = players.get(score.member)
            players[score.member] = score.points if so_far is None else so_far + score.points
    rows = []
    for team, name in names.items():
        nights = {night: _night(players, best) for night, players in taken[team].items()}
        total = sum((each.points for each in nights.values()), Fraction())
        rows.append(TeamRow(team, name, nights, total))
    return _ranked(rows)


def _night(players: Mapping[int, Fraction], best: int | None) -> TeamNight:
    order = sorted(sorted(players.items()), key=lambda player: player[1], reverse=True)
    counted = order[:best]
    return TeamNight(counted, order[len(counted) :], sum((p for _, p in counted), Fraction()))


def _ranked(rows: list[TeamRow]) -> list[TeamRow]:
    rows = sorted(rows, key=lambda row: (-row.points, alphabetical(row.name), row.team))
    places = defaultdict(list)
    for place, row in enumerate(rows, 1):
        places[row.points].append(place)
    return [
        row._replace(rank=places[row.points][0], level=len(places[row.points]) > 1) for row in rows
    ]


def deal(members: Sequence[int], size: int) -> list[list[int]]:
    """Teams of `size`, with anyone left over making some one larger, or else some one smaller.

    They are dealt there and back, so members given best first make even teams.
    """
    count = max(1, len(members) // size)
    if len(members) - count * size > count:
        count += 1
    teams: list[list[int]] = [[] for _ in range(count)]
    for at, member in enumerate(members):
        lap, seat = divmod(at, count)
        teams[-1 - seat if lap % 2 else seat].append(member)
    return [team for team in teams if team]
