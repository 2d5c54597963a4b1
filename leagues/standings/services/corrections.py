"""Corrections and adjustments. Each is previewed, has a reason, and overwrites nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from core.refusal import Refusal
from games.models import Game
from leagues.change import changing_season
from leagues.models import Adjustment, Chair, Member, Placing, Result, Season, Table
from leagues.models.club import new_code
from leagues.scoring.points import competition_ranks, points_for
from leagues.scoring.standings import Score
from leagues.standings.services import results
from leagues.standings.services.standings import Books


class Stale(Refusal):
    """Someone else changed the same thing after the form was opened."""


@dataclass(frozen=True)
class Correction:
    seen: int  # the result that stood when the form was opened, or 0
    reason: str
    # One of these, by member id. With neither, the table is void.
    places: Mapping[int, int]
    points: Mapping[int, Decimal]

    @property
    def lines(self) -> dict[int, tuple[int | None, Decimal | None]]:
        ranks = zip(self.places, competition_ranks(list(self.places.values())), strict=True)
        if self.places:
            return {member: (rank, None) for member, rank in ranks}
        return {member: (None, points) for member, points in self.points.items()}


def lines_of(result: Result) -> dict[int, tuple[int | None, Decimal | None]]:
    return {each.member_id: (each.place, each.points) for each in result.placings.all()}


def check(table: Table, correction: Correction) -> None:
    if (table.result_id or 0) != correction.seen:
        raise Stale("This result changed while you were editing, so yours was not saved.", "stale")
    if table.result is None:
        _check_unplayed(table, correction)
        return
    if table.night.cancelled and correction.lines:
        raise Refusal("This night is cancelled. Put it back on first.", "night_cancelled")
    standing, lines = lines_of(table.result), correction.lines
    if lines == standing:
        raise Refusal("That is how the result already stands.", "unchanged")
    if correction.places:
        others = table.night.tables.filter(game_number=table.game_number).exclude(pk=table.pk)
        twice = Placing.objects.filter(
            result__stands_at__in=others, member__in=lines.keys() - standing.keys()
        ).first()
        if twice:
            raise Refusal(
                f"{twice.member} has a result at table {twice.result.table.number} in this game. "
                "Take them off that table first.",
                "placed_twice",
            )


def _check_unplayed(table: Table, correction: Correction) -> None:
    """With no result to correct, a published table can only be voided."""
    if correction.lines or not table.published:
        raise Refusal("This table has no result to correct yet.", "no_result")
    if table.game and table.game.status == Game.Status.PLAYING:
        raise Refusal(
            "This table’s game is being played. Void it once it has finished.", "game_under_way"
        )


def corrected(books: Books, table: Table, correction: Correction) -> Books:
    """What the books would be."""
    if table.night.final:
        return books
    worth = list(map(Fraction, correction.points.values()))
    if correction.places:
        worth = list(points_for(list(correction.places.values()), books.season.ladders))
    scores = [
        Score(member, table.night_id, table.pk, points, place)
        for (member, (place, _)), points in zip(correction.lines.items(), worth, strict=True)
    ]
    return books._replace(scores=[each for each in books.scores if each.table != table.pk] + scores)


def correct(table: Table, correction: Correction, by: Member) -> None:
    with changing_season(table.night.season_id):
        table = Table.objects.get(pk=table.pk)
        if _sent_twice(table.result, correction, by):
            return
        check(table, correction)
        source, reason = Result.Source.CORRECTED, correction.reason
        if correction.places:
            results.stand(results.enter(table, correction.places, source, by, reason), by)
            _reseat(table, set(correction.places))
        elif correction.points:
            result = table.results.create(source=source, entered_by=by, reason=reason)
            Placing.objects.bulk_create(
                Placing(result=result, member_id=member, points=points)
                for member, points in correction.points.items()
            )
            results.stand(result, by)
        else:
            results.void(table, source, by, reason)


def _sent_twice(result: Result | None, correction: Correction, by: Member) -> bool:
    if result is None or result.pk == correction.seen:
        return False
    sent = by.pk, correction.reason, correction.lines
    return (result.entered_by_id, result.reason, lines_of(result)) == sent


def _reseat(table: Table, players: set[int]) -> None:
    """So that later draws know who really met. An online table's chairs stay its game's seats."""
    if not table.online:
        table.chairs.exclude(member__in=players).delete()
        missing = players - set(table.chairs.values_list("member", flat=True))
        Chair.objects.bulk_create(Chair(table=table, member_id=member) for member in missing)


def adjusted(books: Books, member: Member, points: Decimal) -> Books:
    """What the books would be."""
    total = books.adjustments.get(member.pk, Fraction()) + Fraction(points)
    return books._replace(adjustments=books.adjustments | {member.pk: total})


def adjust(
    season: Season, by: Member, *, member: Member, points: Decimal, reason: str, seen: int
) -> None:
    """`seen` is the season's newest adjustment when the form was opened, or 0."""
    with changing_season(season.pk):
        since = season.adjustments.filter(member=member, pk__gt=seen)
        if since.filter(entered_by=by, points=points, reason=reason).exists():
            return
        if other := since.last():
            change = f"{other.points:+} (“{other.why}”)"
            news = (
                f"While you were editing, {other.entered_by} adjusted {member} by {change}."
                if other.entered_by
                else f"While you were editing, an import adjusted {member} by {change}."
            )
            raise Stale(f"{news} Yours was not saved: is it still needed?", "stale")
        Adjustment.objects.create(
            season=season, member=member, points=points, reason=reason, entered_by=by
        )


def renew_link(season: Season) -> None:
    """Allowed in a closed season too, since a link can go astray at any time."""
    Season.objects.filter(pk=season.pk).update(share_code=new_code())
