"""What a season holds already, in a form that a sheet can be compared with."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.models import Chair, Night, Placing, Result, Season, Table
from leagues.scoring.extras import UNRECORDED, Figures
from leagues.sheets.sheet import Played, When

TABLES_AT_ONCE = 900  # a prefetch names each, and SQLite limits a query
Score = int | Decimal | None
Scores = Mapping[int | str, Score]
Who = Mapping[str, int | str]


class Outcome(NamedTuple):
    void: bool
    scores: frozenset[tuple[int | str, Score]]


class Held(NamedTuple):
    """A stored table."""

    pk: int
    night: int
    game: int
    number: int
    players: Scores
    standing: Outcome | None
    earlier: list[Outcome]  # before it was corrected or voided, or its players were swapped

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.standing, *self.earlier] if self.standing else self.earlier


def outcome_of(played: Played, who: Who) -> Outcome:
    return Outcome(played.void, frozenset((who[key], one) for key, one in played.scores.items()))


def held_in(season: Season, kept: Mapping[int, int]) -> list[Held]:
    """`kept` gives the record that stands for each member's, so that a merge hides no likeness."""
    placed: dict[int, dict[int | str, Score]] = defaultdict(dict)
    placings = Placing.objects.filter(result__table__night__season=season)
    for result, member, place, points in placings.values_list(
        "result", "member", "place", "points"
    ):
        placed[result][kept.get(member, member)] = place or points
    seated: dict[int, dict[int | str, Score]] = defaultdict(dict)
    chairs = Chair.objects.filter(table__night__season=season).exclude(table__result__void=False)
    for table, member in chairs.values_list("table", "member"):
        seated[table][kept.get(member, member)] = None
    versions: dict[int, dict[int, Outcome]] = defaultdict(dict)
    results = Result.objects.filter(table__night__season=season).exclude(
        confirmed_at=None, stands_at=None
    )
    for result, table, void in results.values_list("pk", "table", "void"):
        scores = seated[table] if void else placed[result]
        versions[table][result] = Outcome(void, frozenset(scores.items()))
    held = []
    tables = Table.objects.filter(night__season=season)
    for pk, night, game, number, result in tables.values_list(
        "pk", "night", "game_number", "number", "result"
    ):
        standing = versions[pk].pop(result, None)
        players = placed[result] if standing and not standing.void else seated[pk]
        held.append(Held(pk, night, game, number, players, standing, [*versions[pk].values()]))
    return held


def with_other_figures(
    season: Season, alike: Sequence[tuple[Played, Held]], who: Who, kept: Mapping[int, int]
) -> list[Played]:
    """Of tables whose places are here already, those with a figure that is not."""
    placings = Placing.objects.filter(result__stands_at__night__season=season)
    rows = placings.values_list("result__table", "member", *Figures._fields) if alike else ()
    here: dict[tuple[int, int | str], Figures] = {
        (table, kept.get(member, member)): Figures(*rest) for table, member, *rest in rows
    }
    return [
        played
        for played, held in alike
        if any(
            written.filled_from(stored := here.get((held.pk, who[key]), UNRECORDED)) != stored
            for key, written in played.figures.items()
        )
    ]


def night_keys(season: Season) -> dict[When, Night]:
    """The season's nights as a sheet names them: by local date, and no two alike."""
    nights: dict[When, Night] = {}
    for night in season.nights.order_by("cancelled", "starts_at", "pk"):
        day = night.starts_at.astimezone(season.club.zone).date() if night.dated else None
        name = " ".join(night.title.split()) or ("" if day else "Night")
        when, count = When(day, name, night.final, None if day else night.week), 1
        while when in nights:
            count += 1
            when = when._replace(name=f"{name[:70] or 'Night'} ({count})", week=None)
        nights[when] = night
    return nights


def tables_in(season: Season) -> QuerySet[Table]:
    tables = Table.objects.filter(night__season=season).select_related("result")
    return tables.prefetch_related("chairs", "result__placings")


def scores_at(table: Table) -> dict[int, Score]:
    if table.result and not table.result.void:
        return {one.member_id: one.place or one.points for one in table.result.placings.all()}
    return {chair.member_id: None for chair in table.chairs.all()}
