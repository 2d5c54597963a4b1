"""Closing time: every unfinished table is ranked by the lives left at it."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from core.faults import contained
from core.refusal import Refusal
from games.engine.rules import MIN_SEATS
from games.services import events
from leagues.change import changing_season
from leagues.journal import night_rows, note, recorded
from leagues.models import Kind, Night, Result, Table
from leagues.nights.services import in_person
from leagues.standings.services import results

MOST_A_TICK = 20
REOPENED_FOR = timedelta(hours=4)  # when its own closing time has passed


def close_night(night: Night) -> int:
    """Returns how many tables are left for someone to enter or confirm."""
    with changing_season(night.season_id):
        tables = night.tables.filter(published=True)
        if Night.objects.filter(pk=night.pk, closed=False).update(closed=True):
            for table in tables:
                (_close_online if table.online else _close_in_room)(table)
            note(Kind.NIGHT_CLOSED, night, {})
        return tables.filter(result=None).count()


def check_reopening(night: Night) -> None:
    if not night.closed:
        raise Refusal("This night is open already.", "night_open")
    if night.cancelled:
        raise Refusal("This night is cancelled. Put it back on first.", "night_cancelled")


def reopen_night(night: Night) -> Night:
    """Take back what closing decided. An online game that it stopped cannot go on, so stands."""
    with changing_season(night.season_id) as season:
        night = season.nights.get(pk=night.pk)
        check_reopening(night)
        with recorded(Kind.NIGHT_REOPENED, night, night_rows(night)):
            if night.closes_at <= timezone.now():
                night.closes_at = timezone.now() + REOPENED_FOR
            night.closed, night.version = False, night.version + 1
            night.save(update_fields=["closes_at", "closed", "version"])
            by_time = night.tables.filter(result__source=Result.Source.TIME, game__started_at=None)
            Table.objects.filter(pk__in=by_time.values("pk")).update(result=None)
        return night


def close_due_nights(**_: Any) -> None:
    open_seasons = Night.objects.filter(season__closed_at=None, season__deleted_at=None)
    due = open_seasons.filter(closed=False, cancelled=False, closes_at__lte=timezone.now())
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
    places, figures = so_far.ranking(), so_far.figures()
    if so_far.over:  # Nobody sent it, so it waits to be confirmed like any player's entry.
        results.enter(table, places, Result.Source.COUNTER, figures=figures)
    else:
        results.stand(results.enter(table, places, Result.Source.TIME, figures=figures))
