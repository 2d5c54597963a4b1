"""What an undo must respect. It writes rows past the services, so their rules are asked here."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from core.refusal import Refusal
from games.models import Game
from leagues.change import check_open
from leagues.clubs.services.clubs import check_room
from leagues.formats.services import cups
from leagues.history.services.rewinding import added, changed, column_of, ids_of, overtaken
from leagues.journal import Changes
from leagues.models import (
    Adjustment,
    Chair,
    Club,
    Entry,
    Kind,
    Member,
    Night,
    Placing,
    Result,
    Season,
    Step,
    Table,
)
from leagues.seasons.services.seasons import check_no_counter_open


def check_allowed(step: Step, by: Member) -> None:
    if Step.objects.filter(undoes=step).exists():
        raise Refusal("That has been undone already.", "already_undone")
    if not step.changes:
        raise Refusal("That can no longer be undone.", "not_kept")
    roles = step.kind != Kind.MERGED and changed(step.changes, Member, "role")
    if (roles or step.kind == Kind.CLUB_SETTINGS) and by.role != Member.Role.OWNER:
        raise Refusal("Only an owner can undo that.", "not_owner")


def check_before(step: Step, back: Changes) -> None:
    if step.season:
        check_open(step.season)
        cups.check_undo(step.season, step.kind, back)
        if changed(back, Season, "house_rules"):
            check_no_counter_open(step.season)
    if step.kind == Kind.MERGED:
        _check_none_closed_since(step, back)
    if step.kind == Kind.IMPORTED and step.backwards:
        _check_not_imported_since(step)
    _check_play_has_not_gone_on(step, back)


def _check_none_closed_since(step: Step, back: Changes) -> None:
    """A closed season's results stay as they closed."""
    closed_since = Season.with_deleted.filter(club=step.club_id, closed_at__gt=step.at).filter(
        Q(nights__tables__results__placings__in=ids_of(back, Placing))
        | Q(pk__in=column_of(back, Adjustment, "season_id") | column_of(back, Entry, "season_id"))
    )
    if season := closed_since.first():
        raise Refusal(f"{season} has closed since. Reopen it first.", "season_closed")


def _check_not_imported_since(step: Step) -> None:
    """The later one is most likely the same sheet put right, and the two would count double."""
    imports = step.club.steps.filter(kind=Kind.IMPORTED, season=step.season)
    if imports.filter(pk__gt=step.pk, backwards=False, undone_by=None).exists():
        raise overtaken()


def _check_play_has_not_gone_on(step: Step, back: Changes) -> None:
    """An entry that waits would no longer fit its table, and a game's result would be ignored."""
    moved = column_of(back, Chair, "table_id") | changed(back, Table, "published", "online")
    if Result.objects.filter(table__in=moved, confirmed_at=None, entered_at__gt=step.at).exists():
        raise overtaken()
    settled = Table.objects.filter(pk__in=changed(back, Table, "result_id"), result=None)
    if settled.filter(game__status=Game.Status.PLAYING).exists():
        raise Refusal("An online game has begun since, and is being played.", "game_under_way")


def strays(step: Step) -> set[int]:
    """Entries in a division that the season lacks. Only dropping a division may make more."""
    if not step.season or (step.kind == Kind.SEASON_SETTINGS and step.backwards):
        return set()
    divisions = Season.objects.values_list("divisions", flat=True).get(pk=step.season.pk)
    entries = step.season.entries.exclude(division__in=[*divisions, ""])  # a cup's have none
    return set(entries.values_list("pk", flat=True))


def check_after(club: Club, back: Changes, nights: Collection[int]) -> None:
    """What every service keeps true, and a row put back among later ones might not."""
    _check_one_table_each(nights)
    _check_calendar(club, back, nights)
    if ids_of(back, Member):
        if not club.members.filter(role=Member.Role.OWNER, active=True).exists():
            raise Refusal("That would leave the club with no owner.", "last_owner")
        check_room(club, 0)


def _check_one_table_each(nights: Collection[int]) -> None:
    placed = Placing.objects.filter(result__stands_at__night__in=nights).exclude(place=None)
    seated = Chair.objects.filter(table__night__in=nights, table__result=None)
    twice = _repeats(placed, "result__table__night", "result__table__game_number", "member")
    if twice or _repeats(seated, "table__night", "table__game_number", "member"):
        raise Refusal("That would put someone at two tables in one game.", "placed_twice")


def _check_calendar(club: Club, back: Changes, nights: Collection[int]) -> None:
    tables = Table.objects.filter(night__in=nights)
    standing = Night.objects.filter(season__club=club, cancelled=False)
    returned = added(back, Night)
    same_time = standing.exclude(pk__in=returned).filter(
        season=OuterRef("season"), starts_at=OuterRef("starts_at"), final=OuterRef("final")
    )
    if (
        tables.filter(night__cancelled=True, published=True).exclude(result__void=True).exists()
        or tables.filter(game_number__gt=F("night__games")).exists()
        or _repeats(standing.filter(final=True), "season")
        or standing.filter(Exists(same_time), pk__in=returned, dated=True).exists()
    ):
        raise overtaken()


def _repeats(rows: QuerySet[Any], *fields: str) -> bool:
    return rows.values(*fields).order_by().annotate(times=Count("pk")).filter(times__gt=1).exists()
