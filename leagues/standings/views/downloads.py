"""The standings as a spreadsheet, with a column of points for each night."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from django.http import HttpResponse

from leagues.downloads import spreadsheet
from leagues.scoring.points import show
from leagues.scoring.standings import Row
from leagues.standings.services.by_night import ByNight

Cells = list[str | int | Decimal | None]


def download(race: ByNight, kind: str) -> HttpResponse:
    season = race.season
    return spreadsheet(f"{season.club} {season}", "Standings", _lines(race), kind)


def _lines(progress: ByNight) -> list[Cells]:
    head: Cells = ["division", "rank", "player", "points", "played", "wins", "adjustment"]
    lines: list[Cells] = [[*head, *map(str, progress.nights)]]
    for name, rows in progress.books.divisions():
        lines += [[name, *_cells(progress, row)] for row in rows]
    return lines if progress.season.divisions else [line[1:] for line in lines]


def _cells(progress: ByNight, row: Row) -> Cells:
    taken: dict[int, Fraction] = defaultdict(Fraction)
    for score in row.scores:
        taken[score.night] += score.points
    nights = [_number(taken[n.pk]) if n.pk in taken else None for n in progress.nights]
    points, adjustment = _number(row.points), _number(row.adjustment)
    return [row.rank, row.name, points, row.played, row.wins, adjustment, *nights]


def _number(points: Fraction) -> Decimal:
    return Decimal(show(points))
