"""Corrections and adjustments. Each is previewed, has a reason, and overwrites nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from core.refusal import Refusal
from games.models import Game
from leagues.change import changing_season
from leagues.models import Adjustment, Member, Result, Season, Table
from leagues.models.club import new_code
from leagues.scoring.extras import UNRECORDED, Figures, game_points
from leagues.scoring.points import competition_ranks
from leagues.scoring.standings import Score, with_turning_up
from leagues.standings.services import lineup, one_table, results
from leagues.standings.services.figures import ByMember, figures_of
from leagues.standings.services.lineup import Lines, lines_of
from leagues.standings.services.one_table import AS_LISTED, WhoPlayed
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
    who: WhoPlayed = AS_LISTED
    figures: ByMember | None = None  # None keeps each player's as they stand

    @property
    def lines(self) -> Lines:
        ranks = zip(self.places, competition_ranks(list(self.places.values())), strict=True)
        if self.places:
            return {member: (rank, None) for member, rank in ranks}
        return {member: (None, points) for member, points in self.points.items()}

    def figures_over(self, standing: Result | None) -> dict[int, Figures]:
        kept = figures_of(standing) if standing else {}
        given = kept if self.figures is None else self.figures
        return {member: given.get(member, UNRECORDED) for member in self.lines}

    def matches(self, result: Result) -> bool:
        return (self.lines, self.figures_over(result)) == (lines_of(result), figures_of(result))


class Change(NamedTuple):
    """What a table's result would become."""

    table: Table
    lines: Lines
    figures: ByMember


def check(table: Table, correction: Correction) -> None:
    if (table.result_id or 0) != correction.seen:
        raise Stale("This result changed while you were editing, so yours was not saved.", "stale")
    if table.result is None:
        _check_unplayed(table, correction)
        return
    if table.night.cancelled and correction.lines:
        raise Refusal("This night is cancelled. Put it back on first.", "night_cancelled")
    if correction.matches(table.result):
        raise Refusal("That is how the result already stands.", "unchanged")
    one_table.result_changes(table, correction.lines, correction.who)


def _check_unplayed(table: Table, correction: Correction) -> None:
    """With no result to correct, a published table can only be voided."""
    if correction.lines or not table.published:
        raise Refusal("This table has no result to correct yet.", "no_result")
    if table.game and table.game.status == Game.Status.PLAYING:
        raise Refusal(
            "This table’s game is being played. Void it once it has finished.", "game_under_way"
        )


def changes(table: Table, correction: Correction) -> list[Change]:
    """This table's, and those of the game's others that would follow."""
    own = Change(table, correction.lines, correction.figures_over(table.result))
    return [own] + [
        Change(other, lineup.replaced_in(lines_of(was), swaps), lineup.figures_after(was, swaps))
        for other, swaps in one_table.result_changes(table, own.lines, correction.who).items()
        if (was := other.result)
    ]


def corrected(books: Books, table: Table, correction: Correction) -> Books:
    """What the books would be."""
    if table.night.final:
        return books
    changed, once = changes(table, correction), books.season.system.turning_up
    ids = {each.table.pk for each in changed}
    scores = [each for each in with_turning_up(books.scores, -once) if each.table not in ids]
    for each in changed:
        scores += _scores(books.season, *each)
    return books._replace(scores=with_turning_up(scores, once))


def _scores(season: Season, table: Table, lines: Lines, figures: ByMember) -> list[Score]:
    worth = [Fraction(points or 0) for _, points in lines.values()]
    if places := [place for place, _ in lines.values() if place]:
        worth = list(
            game_points(places, (figures[each] for each in lines), season.ladders, season.extras)
        )
    return [
        Score(member, table.night_id, table.pk, points, place)
        for (member, (place, _)), points in zip(lines.items(), worth, strict=True)
    ]


def correct(table: Table, correction: Correction, by: Member) -> list[str]:
    """Returns what else it changed."""
    with changing_season(table.night.season_id):
        table = Table.objects.get(pk=table.pk)
        if _sent_twice(table.result, correction, by):
            return []
        check(table, correction)
        if len(correction.places) == 1:
            raise Refusal("A result needs at least two players.", "too_few_players")
        with results.undoable(table):
            version = lineup.add_version(
                table,
                correction.lines,
                correction.figures_over(table.result),
                source=Result.Source.CORRECTED,
                entered_by=by,
                reason=correction.reason,
            )
            return results.stand(version, by, correction.who)


def _sent_twice(result: Result | None, correction: Correction, by: Member) -> bool:
    if result is None or result.pk == correction.seen:
        return False
    same_word = (result.entered_by_id, result.reason) == (by.pk, correction.reason)
    return same_word and correction.matches(result)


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


def undo_adjustment(adjustment: Adjustment, by: Member) -> None:
    """By adding its opposite, once."""
    with changing_season(adjustment.season_id) as season:
        adjustment.refresh_from_db()
        season.adjustments.get_or_create(
            undoes=adjustment,
            defaults={"member": adjustment.member, "points": -adjustment.points, "entered_by": by},
        )


def renew_link(season: Season) -> None:
    """Allowed in a closed season too, since a link can go astray at any time."""
    Season.objects.filter(pk=season.pk).update(share_code=new_code())
