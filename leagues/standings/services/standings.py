"""Reading a season's results into the scoring."""

from collections import defaultdict
from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from leagues.models import Placing, Season, Table
from leagues.models.club import told_apart
from leagues.scoring.extras import COUNTED, Figures, game_points
from leagues.scoring.standings import Row, Score, ranked, totals, with_turning_up


class Division(NamedTuple):
    name: str  # empty in a season without divisions
    rows: list[Row]


class Books(NamedTuple):
    """All that the standings rest on. `_replace` a part to see what they would be."""

    season: Season
    names: dict[int, str]
    labels: dict[int, str]  # the names, with namesakes told apart
    entered: dict[int, str]  # divisions by member id
    scores: Sequence[Score]  # night by night
    adjustments: dict[int, Fraction]

    def divisions(self) -> list[Division]:
        """Of those who have a score, an adjustment or an entry."""
        members = {score.member for score in self.scores} | {*self.adjustments, *self.entered}
        names = {member: self.labels[member] for member in members}
        system, tables = self.season.system, []
        rows = totals(names, self.scores, self.adjustments, system)
        for name in self.season.divisions or [""]:
            among = [member for member in members if self.division_of(member) == name]
            tables.append(Division(name, ranked(rows, among, system)))
        return tables

    def division_of(self, member_id: int) -> str:
        divisions: list[str] = self.season.divisions or [""]
        entered = self.entered.get(member_id, "")
        return entered if entered in divisions else divisions[-1]


def books_of(season: Season) -> Books:
    adjustments: dict[int, Fraction] = defaultdict(Fraction)
    for member_id, points in season.adjustments.values_list("member", "points"):
        adjustments[member_id] += Fraction(points)
    labels = told_apart(season.club.members.select_related("user"))
    return Books(
        season,
        names={member.pk: str(member) for member in labels},
        labels={member.pk: label for member, label in labels.items()},
        entered=dict(season.entries.values_list("member", "division")),
        scores=_scores(season),
        adjustments=dict(adjustments),
    )


def eligible(rows: list[Row], active: Container[int]) -> list[Row]:
    """For the final: not those who have left or not played enough."""
    return [row for row in rows if row.member in active and row.played and row.qualified]


def making_the_cut(season: Season, rows: list[Row]) -> list[Row]:
    """The top N, and anyone whom the tie-breaks leave level with the last of them."""
    top = rows[: season.final_size]
    return [row for row in rows if top and row.rank <= top[-1].rank]


def _scores(season: Season) -> list[Score]:
    # A join, since PostgreSQL can take minutes over a subquery here while its statistics are stale.
    placings = Placing.objects.filter(
        result__stands_at__night__season=season, result__stands_at__night__final=False
    ).order_by("pk")
    ladders, extras = season.ladders, season.extras
    # Converting a column of decimals is slow, so one is read only where it is needed.
    columns = (*COUNTED, "typed") if extras.typed else COUNTED if extras.asked else ()
    placed: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for row in placings.values_list("result", "member", "place", *columns):
        if row[2]:
            placed[row[0]].append(row)
    given: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for result, member, points in placings.filter(place=None).values_list(
        "result", "member", "points"
    ):
        given[result][member] = Fraction(points or 0)
    tables = Table.objects.filter(night__season=season, night__final=False, result__void=False)
    in_order = tables.order_by("night__starts_at", "night", "game_number", "number")
    scores = []
    for table, night, result in in_order.values_list("pk", "night", "result"):
        if rows := placed.get(result):
            figures = (Figures(*row[3:]) for row in rows)
            worth = game_points([row[2] for row in rows], figures, ladders, extras)
            for row, share in zip(rows, worth, strict=True):
                scores.append(Score(row[1], night, table, share, row[2]))
        else:
            scores += [Score(m, night, table, share, None) for m, share in given[result].items()]
    return with_turning_up(scores, season.system.turning_up)
