"""Undoing a step, and what follows from it."""

from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from core import jobs
from core.refusal import why_not
from leagues import journal
from leagues.change import announce
from leagues.clubs.services.clubs import changing_club
from leagues.history.services import checks, rewinding
from leagues.history.services.rewinding import changed, column_of, gone, ids_of, overtaken
from leagues.journal import Changes
from leagues.limits import KEPT_DAYS
from leagues.models import Kind, Member, Night, Season, Step, Table
from leagues.nights.services import online


class Undone(NamedTuple):
    step: Step
    staying: int  # members or nights that the step added, and that have been used since


def undo(step: Step, by: Member) -> Undone:
    with changing_club(step.club_id) as club:
        seasons = club.seasons.select_for_update(no_key=True).in_bulk()
        step = Step.objects.get(pk=step.pk)
        back, staying = _way_back(step, by)
        _write(step, back)
        nights = ids_of(back, Night) | column_of(back, Table, "night_id")
        checks.check_after(club, back, nights)
        _follow(step, back, nights)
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
    if step.kind == Kind.IMPORTED:  # too large to try: on SQLite every move would wait
        return why_not(_way_back, step, by)
    with transaction.atomic():
        reason = why_not(undo, step, by)
        transaction.set_rollback(True)
    return reason


def _way_back(step: Step, by: Member) -> tuple[Changes, int]:
    """It only reads."""
    checks.check_allowed(step, by)
    back, staying = rewinding.reverse_of(step.changes)
    checks.check_before(step, back)
    return back, staying


def _write(step: Step, back: Changes) -> None:
    leaving = {*map(int, gone(back.get("leagues.table")))}
    leaving |= changed(back, Table, "published", "online")
    for table in Table.objects.filter(pk__in=leaving).exclude(game=None):
        online.drop_game(table)
    strays = checks.strays(step)
    try:
        with transaction.atomic():
            rewinding.write(back)
    except IntegrityError:
        raise overtaken() from None
    if checks.strays(step) - strays:
        raise overtaken()


def _follow(step: Step, back: Changes, nights: set[int]) -> None:
    """Open pages go stale, calendars hear of it, and online tables get their waiting rooms."""
    Season.objects.filter(pk=step.season_id or 0).update(version=F("version") + 1)
    Night.objects.filter(pk__in=nights).update(version=F("version") + 1)
    Night.objects.filter(pk__in=ids_of(back, Night)).update(moves=F("moves") + 1)
    Night.objects.filter(pk__in=changed(back, Night, "starts_at")).update(reminded=False)
    tables = Table.objects.filter(pk__in=ids_of(back, Table))
    for table in tables.filter(online=True, published=True, result=None):
        online.sync_game(table)


@jobs.task()
def clear_old_changes() -> None:
    old = Step.objects.filter(at__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    old.filter(changes__isnull=False).update(changes=None)
