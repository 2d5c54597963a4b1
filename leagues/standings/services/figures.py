"""The figures beside a place: where they come from, what they earn, and where they are missing."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from django.db.models import Count, Q

from games.engine.scoring import THIRTY_ONE
from games.models import Seat, ShownHand
from leagues.models import Placing, Result, Season, Table
from leagues.scoring.extras import UNRECORDED, Extras, Figures, game_points
from leagues.scoring.points import points_for

ByMember = Mapping[int, Figures]


def figures_of(result: Result) -> dict[int, Figures]:
    return {each.member_id: each.figures for each in result.placings.all()}


def from_seats(seats: Mapping[int, Seat]) -> dict[int, Figures]:
    """Of a finished online game, whose seats are given by member id."""
    hands = ShownHand.objects.filter(seat__in=[seat.pk for seat in seats.values()])
    tallies = hands.values_list("seat").annotate(
        rounds=Count("lives_left"), hits=Count("pk", filter=Q(value=THIRTY_ONE))
    )
    by_seat = {seat: (rounds, hits) for seat, rounds, hits in tallies}
    return {
        member: Figures(seat.lives or 0, *by_seat.get(seat.pk, (0, 0)))
        for member, seat in seats.items()
    }


def as_scored(figures: ByMember, extras: Extras) -> dict[int, Figures]:
    """For comparing two results, which may differ in what earns nothing."""
    scored = {member: own.only(extras.asked) for member, own in figures.items()}
    return {member: own for member, own in scored.items() if own != UNRECORDED}


def points_at(placings: Sequence[Placing], season: Season) -> Sequence[Fraction]:
    """What one table's places and figures earn, without turning up."""
    places = [each.place or 0 for each in placings]
    return game_points(places, (each.figures for each in placings), season.ladders, season.extras)


def points_in_final(table: Table, season: Season) -> Sequence[Fraction]:
    """In the order of its places. Whoever wins a final of one game wins, whatever the figures."""
    assert table.result is not None
    placings = [each for each in table.result.placings.all() if each.place]
    if table.night.games > 1:
        return points_at(placings, season)
    return points_for([each.place or 0 for each in placings], season.ladders)


def lacking(season: Season) -> list[int]:
    """The ids of the tables that count and lack a figure that the season uses."""
    if not (asked := season.extras.asked):
        return []
    empty = Q(*((f"result__placings__{name}", None) for name in asked), _connector=Q.OR)
    tables = Table.objects.filter(
        empty, result__placings__place__gt=0, night__season=season, night__final=False
    )
    return list(tables.order_by().values_list("pk", flat=True).distinct())
