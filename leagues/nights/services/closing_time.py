"""Closing time: every unfinished table is ranked by the lives left at it."""

from typing import Any

from django.utils import timezone

from core.faults import contained
from games.engine.rules import MIN_SEATS
from games.services import events
from leagues.change import changing_season
from leagues.models import Night, Result, Table
from leagues.nights.services import in_person
from leagues.standings.services import results

MOST_A_TICK = 20


def close_night(night: Night) -> int:
    """Returns how many tables are left for someone to enter or confirm."""
    with changing_season(night.season_id):
        tables = night.tables.filter(published=True)
        if Night.objects.filter(pk=night.pk, closed=False).update(closed=True):
            for table in tables:
                (_close_online if table.online else _close_in_room)(table)
        return tables.filter(result=None).count()


def close_due_nights(**_: Any) -> None:
    due = Night.objects.filter(
        closed=False, cancelled=False, closes_at__lte=timezone.now(), season__closed_at=None
    )
    for night in due[:MOST_A_TICK]:
        with contained(f"Night {night.pk} could not be closed"):
            close_night(night)


def _close_online(table: Table) -> None:
    if table.game_id:
        events.call_time(table.game_id)
        table.refresh_from_db()
    if not table.result_id:
        results.void(table, Result.Source.TIME, None, reason="")


def _close_in_room(table: Table) -> None:
    """With no lives counted there is nothing to rank by, and an entry says more than lives."""
    if table.result_id or not table.counter or in_person.entries_at(table):
        return
    so_far = in_person.count_at(table)
    if len(so_far.players) < MIN_SEATS:
        return
    if so_far.over:  # Nobody sent it, so it waits to be confirmed like any player's entry.
        results.enter(table, so_far.ranking(), Result.Source.COUNTER)
    else:
        results.stand(results.enter(table, so_far.ranking(), Result.Source.TIME))
