"""What each season added up to. It is kept, since a club's whole history is slow to add up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import Count, Max, Sum

from leagues.formats.services import progress
from leagues.formats.services.bracket import Cup, cup_of
from leagues.models import Adjustment, Club, Member, Season, SeasonSummary, Table
from leagues.scoring.standings import Row, Score
from leagues.standings.services.standings import Books, books_of
from leagues.teams.services.lineups import Lineups, team_table

LAYOUT = 1  # raise it when a Summary changes, and every kept one is made again


class Finish(NamedTuple):
    """One member's season. Points are text, to stay exact in JSON."""

    member: int
    division: str
    rank: int
    out_of: int
    played: int
    wins: int
    points: str
    best_night: str
    run: int  # the most games won in a row


class TopTeam(NamedTuple):
    name: str  # empty for one that goes by its players
    members: list[int]


class Summary(NamedTuple):
    year: int  # of its last result
    over: bool
    winners: list[int]
    finishes: list[Finish]
    top_teams: list[TopTeam]

    @classmethod
    def from_json(cls, kept: list[Any]) -> "Summary":
        year, over, winners, finishes, teams = kept
        return cls(
            year, over, winners, [Finish(*f) for f in finishes], [TopTeam(*t) for t in teams]
        )


def summaries(club: Club) -> dict[Season, Summary]:
    """Newest first. While nothing has changed, it takes the same few queries for any club."""
    seasons = list(club.seasons.all())
    stamps = _stamps(club, seasons)
    kept = {each.season_id: each for each in SeasonSummary.objects.filter(season__club=club)}
    known = {member.pk for member in club.labels}
    found = {}
    for season in seasons:
        if (old := kept.get(season.pk)) and old.stamp == stamps[season.pk]:
            found[season] = Summary.from_json(old.figures)
            if all(finish.member in known for finish in found[season].finishes):
                continue
        found[season] = _summary(season)
        SeasonSummary.objects.bulk_create(
            [SeasonSummary(season=season, stamp=stamps[season.pk], figures=found[season])],
            update_conflicts=True,
            unique_fields=["season"],
            update_fields=["stamp", "figures"],
        )
    return dict(sorted(found.items(), key=lambda each: -each[1].year))


def _stamps(club: Club, seasons: Sequence[Season]) -> dict[int, str]:
    """Read before the results, so that a change in between spoils the copy and is not missed."""
    tables = Table.objects.filter(night__season__club=club).values_list("night__season")
    adjustments = Adjustment.objects.filter(season__club=club).values_list("season")
    results = {
        row[0]: row for row in tables.order_by().annotate(Sum("id"), Sum("result"), Count("result"))
    }
    adjusted = dict(adjustments.order_by().annotate(Sum("id")))
    steps = dict(club.steps.values_list("season").order_by().annotate(Max("id")))
    merged = Member.with_deleted.filter(club=club).exclude(merged_into=None).order_by("pk")
    shared = (LAYOUT, club.time_zone, list(merged.values_list("pk", "merged_into")))
    left = sorted(member.pk for member in club.labels if not member.active)

    def stamp(season: Season) -> str:
        own = (results.get(season.pk), adjusted.get(season.pk), steps.get(season.pk))
        # Someone's leaving the club can decide a cup.
        return sha256(
            repr((shared, own, season.version, season.closed_at or left)).encode()
        ).hexdigest()

    return {season.pk: stamp(season) for season in seasons}


def _summary(season: Season) -> Summary:
    books = books_of(season)
    cup = cup_of(season, books) if season.is_cup else None
    if season.closed_at:
        over, winners = True, list(season.champions.values_list("pk", flat=True))
    else:
        winners = list(cup.winners) if cup else []
        over = bool(winners)
    teams = _top_teams(books) if season.closed_at else []
    return Summary(_year(season), over, sorted(winners), _finishes(books, cup), teams)


def _year(season: Season) -> int:
    played = season.nights.filter(dated=True, tables__result__void=False)
    last = played.aggregate(at=Max("starts_at"))["at"] or season.closed_at or season.created_at
    return last.astimezone(season.club.zone).year


def _finishes(books: Books, cup: Cup | None) -> list[Finish]:
    in_cup = {pk: rank for rank, pk in progress.how_far(cup)} if cup else {}
    return [
        Finish(
            row.member,
            division.name,
            in_cup.get(row.member, row.rank),
            len(in_cup or division.rows),
            row.played,
            row.wins,
            str(row.points),
            str(_best_night(row)),
            longest_run(row.scores),
        )
        for division in books.divisions()
        for row in division.rows
        if row.played or row.adjustment
    ]


def _best_night(row: Row) -> Fraction:
    nights: dict[int, Fraction] = defaultdict(Fraction)
    for score in row.scores:
        nights[score.night] += score.points
    return max(nights.values(), default=Fraction())


def longest_run(scores: Iterable[Score]) -> int:
    longest = run = 0
    for score in scores:
        run = run + 1 if score.place == 1 else 0
        longest = max(longest, run)
    return longest


def _top_teams(books: Books) -> list[TopTeam]:
    lineups = Lineups(books.season)
    names = {team.pk: team.name for team in lineups.teams}
    return [
        TopTeam(names[row.team], lineups.players[row.team])
        for row in team_table(books, lineups)
        if row.rank == 1 and row.nights
    ]
