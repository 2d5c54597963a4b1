"""Keeping an upload, and importing it: all or nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, time, timedelta

from django.db import transaction
from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from core import rows
from core.refusal import Refusal
from leagues.change import changing_season
from leagues.imports.services.plan import Plan, is_replaced_final, plan_import
from leagues.models import (
    Adjustment,
    Chair,
    Club,
    Entry,
    Member,
    Night,
    Placing,
    Result,
    Season,
    Table,
    Upload,
)
from leagues.sheets.reader import read_sheet
from leagues.sheets.sheet import Sheet, Unreadable, When

KEPT_FOR = timedelta(days=1)
EVENING, NIGHT_LASTS = time(19, 30), timedelta(hours=4)


def keep(member: Member, season: Season | None, data: bytes) -> Upload:
    """Raises Unreadable. It takes the place of the member's last upload."""
    if read_sheet(data).kind != "roster" and season is None:
        raise Unreadable("That holds results. Open a season, and import it there.")
    Upload.objects.filter(Q(member=member) | Q(created_at__lt=timezone.now() - KEPT_FOR)).delete()
    return Upload.objects.create(member=member, season=season, data=data)


def uploads_of(member: Member) -> QuerySet[Upload]:
    return Upload.objects.filter(member=member, created_at__gte=timezone.now() - KEPT_FOR)


def answer(upload: Upload, day_first: bool | None, answers: Mapping[str, str]) -> None:
    Upload.objects.filter(pk=upload.pk).update(day_first=day_first, answers=dict(answers))


def sheet_in(upload: Upload) -> Sheet:
    try:
        return read_sheet(bytes(upload.data), upload.day_first is not False)
    except Unreadable as refusal:
        raise Refusal(str(refusal), "unreadable") from None


def import_upload(upload: Upload, fingerprint: str) -> Plan:
    """Do what the preview with this fingerprint showed, or nothing."""
    sheet, by = sheet_in(upload), upload.member
    with _locked(upload) as season:
        plan = plan_import(by.club, season, sheet, upload.answers)
        if plan.names.doubts or (sheet.unclear_date and upload.day_first is None):
            raise Refusal("Answer the questions about this sheet first.", "questions_open")
        if plan.obstacles:
            raise Refusal(plan.obstacles[0], "cannot_import")
        if plan.fingerprint != fingerprint:
            raise Refusal(
                "Something changed since that preview. Check it, and import again.", "stale"
            )
        ids = _add_members(by.club, plan)
        if season:
            _add_tables(season, plan, ids, by)
            _add_to_members(season, plan, ids, by)
        upload.delete()
    return plan


@contextmanager
def _locked(upload: Upload) -> Iterator[Season | None]:
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=upload.member.club_id)
        if upload.season_id is None:
            yield None
        else:
            with changing_season(upload.season_id) as season:
                yield season


def _add_members(club: Club, plan: Plan) -> dict[int | str, int]:
    """Member ids, by a person's key and by themselves."""
    people = plan.sheet.people
    new = {
        key: Member(club=club, name=people[key].name, email=people[key].email)
        for key in plan.names.new
    }
    Member.objects.bulk_create(new.values())
    for member_id, email in plan.emails.items():
        club.members.filter(pk=member_id).update(email=email)
    ids: dict[int | str, int] = {
        key: who if isinstance(who, int) else new[who].pk for key, who in plan.names.who.items()
    }
    return ids | {member_id: member_id for member_id in ids.values()}


def _add_tables(season: Season, plan: Plan, ids: Mapping[int | str, int], by: Member) -> None:
    wanted = dict.fromkeys(played.when for played in plan.tables)
    counting = {played.when for played in plan.tables if not played.void}
    nights = {
        when: plan.nights[when] or _add_night(season, when, void=when not in counting)
        for when in wanted
    }
    stored = Table.objects.filter(night__season=season)
    taken = set(stored.values_list("night", "game_number", "number"))
    tables, results = [], []
    for played in plan.tables:
        night, number = nights[played.when], played.number
        while (night.pk, played.game, number) in taken:
            number += 1
        taken.add((night.pk, played.game, number))
        table = Table(night=night, game_number=played.game, number=number, published=True)
        result = Result(table=table, source=Result.Source.IMPORTED, void=played.void)
        result.reason, result.confirmed_at = played.reason, result.entered_at
        result.entered_by = result.confirmed_by = by
        tables.append(table)
        results.append(result)
    Table.objects.bulk_create(tables)
    Result.objects.bulk_create(results)
    _add_players(plan, ids, results)
    imported = Result.objects.filter(table=OuterRef("pk"), source=Result.Source.IMPORTED)
    stored.filter(result=None).update(result=Subquery(imported.values("pk")[:1]))
    for when, night in nights.items():
        _settle(night, over=plan.nights[when] is None or night.closes_at <= timezone.now())
    _put_undated_in_order(season)


def _add_players(plan: Plan, ids: Mapping[int | str, int], results: list[Result]) -> None:
    """Most of an import's rows. On SQLite every table's next move waits for them."""
    chairs, placings = [], []
    for played, result in zip(plan.tables, results, strict=True):
        for key, score in played.scores.items():
            if not played.points:  # a grid does not say who met
                chairs.append((result.table_id, ids[key]))
            if not played.void:
                scored = (None, score) if played.points else (score, None)
                placings.append((result.pk, ids[key], *scored))
    rows.insert(Chair, ("table_id", "member_id"), chairs)
    rows.insert(Placing, ("result_id", "member_id", "place", "points"), placings)


def _add_night(season: Season, when: When, *, void: bool) -> Night:
    start = datetime.combine(when.day, EVENING, season.club.zone) if when.day else timezone.now()
    return season.nights.create(
        name=when.name,
        dated=bool(when.day),
        final=when.final,
        cancelled=when.final and void,  # until `_settle` finds that there is no other final
        starts_at=start,
        closes_at=start + NIGHT_LASTS,
    )


def _settle(night: Night, *, over: bool) -> None:
    """A night that is `over` closes, unless tables are still being played on it."""
    night.games = max(night.games, night.tables.aggregate(last=Max("game_number"))["last"])
    night.closed = night.closed or (over and not night.tables.filter(result=None).exists())
    night.cancelled = is_replaced_final(night)
    night.reminded, night.version = night.reminded or over, F("version") + 1
    night.save(update_fields=["games", "closed", "cancelled", "reminded", "version"])


def _put_undated_in_order(season: Season) -> None:
    """Before every dated night, and by number if all are weeks."""
    undated = list(season.nights.filter(dated=False))
    if all(night.name.removeprefix("Week ").isdecimal() for night in undated):
        undated.sort(key=lambda night: int(night.name.removeprefix("Week ")))
    dated = season.nights.filter(dated=True).values_list("starts_at", flat=True)
    start = min([season.created_at, *dated]) - timedelta(days=1)
    for minutes, night in enumerate(undated):
        night.starts_at = start + timedelta(minutes=minutes)
        night.closes_at = night.starts_at + NIGHT_LASTS
    Night.objects.bulk_update(undated, ["starts_at", "closes_at"])


def _add_to_members(season: Season, plan: Plan, ids: Mapping[int | str, int], by: Member) -> None:
    Adjustment.objects.bulk_create(
        Adjustment(season=season, member_id=ids[key], points=points, reason=reason, entered_by=by)
        for key, points, reason in plan.adjustments
    )
    Entry.objects.bulk_create(
        Entry(season=season, member_id=ids[who], division=division)
        for who, division in plan.entries.items()
    )
    if plan.divisions:
        season.divisions, season.version = plan.divisions, season.version + 1
        season.save(update_fields=["divisions", "version"])
