"""Importing an upload: all or nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db.models import Max, QuerySet

from core.refusal import Refusal
from leagues.change import changing_season, check_open, stamp_of
from leagues.clubs.services.clubs import changing_club
from leagues.imports.services import uploads
from leagues.imports.services.plan import Plan, plan_import
from leagues.imports.services.storing import NewRows
from leagues.journal import recorded
from leagues.models import Club, Kind, Season, Table, Upload
from leagues.sheets.choices import Reading
from leagues.sheets.sheet import Sheet

TRIES = 3


def answer(upload: Upload, day_first: bool | None, answers: Mapping[str, str]) -> None:
    Upload.objects.filter(pk=upload.pk).update(day_first=day_first, answers=dict(answers))


def sheet_of(reading: Reading) -> Sheet:
    if reading.sheet is None:
        raise Refusal(reading.problem, "unreadable")
    return reading.sheet


def import_upload(upload: Upload, fingerprint: str) -> Plan:
    """Do what the preview with this fingerprint showed, or nothing.

    Planning is slow, so it comes before the lock, and is done again if it was overtaken.
    """
    reading, by = uploads.reading_of(upload), upload.member
    sheet = sheet_of(reading)
    for _ in range(TRIES):
        stamp = stamp_of(by.club_id, upload.season_id)
        season = by.club.seasons.get(pk=upload.season_id) if upload.season_id else None
        if season:
            check_open(season)
        plan = plan_import(by.club, season, sheet, upload.answers, former=upload.former)
        if plan.names.doubts or reading.doubts:
            raise Refusal("Answer the questions about this sheet first.", "questions_open")
        if plan.obstacles:
            raise Refusal(plan.obstacles[0], "cannot_import")
        if plan.fingerprint != fingerprint:
            break
        rows = NewRows(plan, season, by)
        with _locked(upload):
            if stamp_of(by.club_id, upload.season_id) == stamp:
                with recorded(Kind.IMPORTED, season or by.club, _rows_of(by.club, season)):
                    rows.save()
                upload.delete()
                return plan
    raise Refusal("Something changed since that preview. Check it, and import again.", "stale")


def _rows_of(club: Club, season: Season | None) -> list[QuerySet[Any]]:
    """A new table's chairs and results go with it, so they need no record of their own."""
    people: list[QuerySet[Any]] = [club.members.all(), _yet_to_come(club.aliases.all())]
    if season is None:
        return people
    return [
        *people,
        Season.objects.filter(pk=season.pk),
        season.nights.all(),
        season.entries.all(),
        season.adjustments.all(),
        _yet_to_come(Table.objects.filter(night__season=season)),
    ]


def _yet_to_come(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.filter(pk__gt=rows.model.objects.aggregate(last=Max("pk"))["last"] or 0)


@contextmanager
def _locked(upload: Upload) -> Iterator[None]:
    with (
        changing_club(upload.member.club_id),
        changing_season(upload.season_id) if upload.season_id else nullcontext(),
    ):
        yield
