"""Undoing a step: who may, what must still hold afterwards, and what follows from it."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Count, F, Q
from django.utils import timezone

from core import jobs
from core.refusal import Refusal, why_not
from leagues import journal
from leagues.change import announce, check_open
from leagues.clubs.services.clubs import changing_club
from leagues.history.services import rewinding
from leagues.history.services.rewinding import gone, overtaken
from leagues.journal import Changes, values_in
from leagues.limits import KEPT_DAYS, MAX_MEMBERS
from leagues.models import Chair, Club, Kind, Member, Night, Placing, Result, Season, Step, Table
from leagues.nights.services import online


class Undone(NamedTuple):
    step: Step
    staying: int  # members or nights that the step added, and that have been used since


def undo(step: Step, by: Member) -> Undone:
    with changing_club(step.club_id) as club:
        seasons = club.seasons.select_for_update(no_key=True).in_bulk()
        step = Step.objects.get(pk=step.pk)
        _check_allowed(step, by)
        back, staying = rewinding.reverse_of(step.changes)
        _check_seasons(step, back)
        tables = _ids(back, "leagues.table")
        _check_nothing_entered(step, back)
        _close_waiting_rooms(back)
        try:
            with transaction.atomic():
                rewinding.write(back)
        except IntegrityError:
            raise overtaken() from None
        nights = {*_ids(back, "leagues.night"), *_column(back, "leagues.table", "night_id")}
        _check_whole(club, back, nights)
        _follow(step, back, nights, tables)
        for season_id in [step.season_id] if step.season_id else seasons:
            announce(season_id)
        undone = journal.note(
            step.kind,
            club,
            step.facts,
            season=step.season,
            night_id=step.night_id,
            undoes=step,
            backwards=not step.backwards,
            # The two may play on meanwhile, so merging again takes a new merge and its checks.
            changes=None if step.kind == Kind.MERGED else back,
        )
    return Undone(undone, staying)


def obstacle(step: Step, by: Member) -> str:
    """Why it cannot be undone, if so. The only sure way to know is to try, and roll back."""
    with transaction.atomic():
        reason = why_not(undo, step, by)
        transaction.set_rollback(True)
    return reason


def _ids(changes: Changes, label: str) -> set[int]:
    change = changes.get(label)
    return {int(pk) for pk in (*change["before"], *change["after"])} if change else set()


def _column(changes: Changes, label: str, column: str) -> set[int]:
    return values_in(changes[label], column) if label in changes else set()


def _changed(changes: Changes, label: str, *columns: str) -> set[int]:
    """The rows, there before and after, in which one of these columns differs."""
    if not (change := changes.get(label)):
        return set()
    places = [change["columns"].index(column) for column in columns]
    return {
        int(pk)
        for pk, row in change["after"].items()
        if any(change["before"].get(pk, row)[at] != row[at] for at in places)
    }


def _check_allowed(step: Step, by: Member) -> None:
    if Step.objects.filter(undoes=step).exists():
        raise Refusal("That has been undone already.", "already_undone")
    if not step.changes:
        raise Refusal("That can no longer be undone.", "not_kept")
    roles = step.kind != Kind.MERGED and _changed(step.changes, "leagues.member", "role")
    if (roles or step.kind == Kind.CLUB_SETTINGS) and by.role != Member.Role.OWNER:
        raise Refusal("Only an owner can undo that.", "not_owner")


def _check_seasons(step: Step, back: Changes) -> None:
    """A closed season's results stay as they closed."""
    if step.season:
        check_open(step.season)
    if step.kind == Kind.MERGED:
        closed_since = Season.with_deleted.filter(closed_at__gt=step.at).filter(
            Q(nights__tables__results__placings__in=_ids(back, "leagues.placing"))
            | Q(pk__in=_column(back, "leagues.adjustment", "season_id"))
        )
        if season := closed_since.first():
            raise Refusal(f"{season} has closed since. Reopen it first.", "season_closed")


def _check_nothing_entered(step: Step, back: Changes) -> None:
    """A player's entry that waits to be confirmed would no longer fit its table."""
    moved = _column(back, "leagues.chair", "table_id") | _changed(
        back, "leagues.table", "published", "online"
    )
    if Result.objects.filter(table__in=moved, confirmed_at=None, entered_at__gt=step.at).exists():
        raise overtaken()


def _close_waiting_rooms(back: Changes) -> None:
    leaving = {*map(int, gone(back.get("leagues.table")))}
    leaving |= _changed(back, "leagues.table", "published", "online")
    for table in Table.objects.filter(pk__in=leaving).exclude(game=None):
        online.drop_game(table)


def _check_whole(club: Club, back: Changes, nights: Collection[int]) -> None:
    """What every service keeps true, and a row put back among later ones might not."""
    game = ("table__night", "table__game_number", "member")
    placed = Placing.objects.filter(result__stands_at__night__in=nights).exclude(place=None)
    seated = Chair.objects.filter(table__night__in=nights, table__result=None)
    for rows in (
        placed.values(*(f"result__{each}" for each in game[:2]), "member"),
        seated.values(*game),
    ):
        if rows.order_by().annotate(times=Count("pk")).filter(times__gt=1).exists():
            raise Refusal("That would put someone at two tables in one game.", "placed_twice")
    tables = Table.objects.filter(night__in=nights)
    in_play = tables.filter(night__cancelled=True, published=True).exclude(result__void=True)
    finals = Night.objects.filter(season__club=club, final=True, cancelled=False).values("season")
    if (
        in_play.exists()
        or tables.filter(game_number__gt=F("night__games")).exists()
        or finals.order_by().annotate(count=Count("pk")).filter(count__gt=1).exists()
    ):
        raise overtaken()
    if "leagues.member" in back:
        if not club.members.filter(role=Member.Role.OWNER, active=True).exists():
            raise Refusal("That would leave the club with no owner.", "last_owner")
        if club.members.count() > MAX_MEMBERS:
            raise Refusal(f"A club has {MAX_MEMBERS:,} members at most.", "club_full")


def _follow(step: Step, back: Changes, nights: set[int], tables: set[int]) -> None:
    """Open pages go stale, calendars hear of it, and online tables get their waiting rooms."""
    Season.objects.filter(pk=step.season_id or 0).update(version=F("version") + 1)
    Night.objects.filter(pk__in=nights).update(version=F("version") + 1)
    Night.objects.filter(pk__in=_ids(back, "leagues.night")).update(moves=F("moves") + 1)
    Night.objects.filter(pk__in=_changed(back, "leagues.night", "starts_at")).update(reminded=False)
    for table in Table.objects.filter(pk__in=tables, online=True, published=True, result=None):
        online.sync_game(table)


@jobs.task()
def clear_old_changes() -> None:
    old = Step.objects.filter(at__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    old.filter(changes__isnull=False).update(changes=None)
