"""A plan's rows: worked out with nothing locked, then written in as few statements as can be."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from accounts.models import DELETED_NAME
from core.rows import insert_for_ids, insert_many, update_each
from leagues.imports.services.nights import night_mark
from leagues.imports.services.plan import Plan
from leagues.models import (
    Adjustment,
    Alias,
    Chair,
    Entry,
    Member,
    Night,
    Placing,
    Result,
    Season,
    Table,
)
from leagues.models.club import new_code
from leagues.models.results import NO_REASON
from leagues.scoring.extras import UNRECORDED, Figures
from leagues.sheets.sheet import Person, When

EVENING, NIGHT_LASTS = time(19, 30), timedelta(hours=4)
Ids = Mapping[int | str, int]  # member ids, by a person's key and by themselves


def _member_row(person: Person, *, former: bool) -> tuple[str, str, bool, str]:
    """Someone whose name was erased before an export arrives as they left: nameless and gone."""
    if person.name == DELETED_NAME:
        return "", "", False, new_code()
    return person.name, person.email, not former, new_code()


class NewRows:
    """They hold only while the club and season are as the plan found them."""

    def __init__(self, plan: Plan, season: Season | None, by: Member) -> None:
        self.plan, self.season, self.by = plan, season, by
        self.members = [
            _member_row(plan.sheet.people[key], former=plan.former) for key in plan.names.new
        ]
        if season:
            self.nights = _settled_nights(plan, season)
            self.reordered = _put_undated_in_order(season, list(self.nights.values()))
            self.marks = {when: night_mark(when) for when in self.nights}
            self.numbers = _table_numbers(plan, season)

    def save(self) -> None:
        """Call with the club and season locked."""
        ids = self._save_members()
        self._save_aliases(ids)
        if self.season:
            self._save_nights()
            self._save_tables(self.season, ids)
            self._save_entries_and_adjustments(self.season, ids)

    def _save_members(self) -> Ids:
        names, columns = self.plan.names, ("name", "email", "active", "claim_code")
        added = insert_for_ids(Member, columns, self.members, club_id=self.by.club_id)
        update_each(Member, ["email"], [(email, pk) for pk, email in self.plan.emails.items()])
        new = dict(zip(names.new, added, strict=True))
        ids: dict[int | str, int] = {
            key: who if isinstance(who, int) else new[who] for key, who in names.who.items()
        }
        return ids | {member_id: member_id for member_id in ids.values()}

    def _save_aliases(self, ids: Ids) -> None:
        aliases = [
            (ids[person], self.plan.sheet.people[person].name, key, namesakes)
            for person, key, namesakes in self.plan.names.aliases
        ]
        columns = ("member_id", "name", "key", "namesakes")
        insert_many(Alias, columns, aliases, club_id=self.by.club_id)

    def _save_nights(self) -> None:
        alike: dict[tuple[int, bool, bool, bool], list[int]] = {}
        for night in self.nights.values():
            if night.pk:
                state = night.games, night.closed, night.cancelled, night.reminded
                alike.setdefault(state, []).append(night.pk)
        for (games, closed, cancelled, reminded), ids in alike.items():
            Night.objects.filter(pk__in=ids).update(
                games=games,
                closed=closed,
                cancelled=cancelled,
                reminded=reminded,
                version=F("version") + 1,
            )
        Night.objects.bulk_create(night for night in self.nights.values() if not night.pk)
        Night.objects.bulk_update(self.reordered, ["starts_at", "closes_at"])

    def _save_tables(self, season: Season, ids: Ids) -> None:
        played, now = self.plan.tables, timezone.now()
        spots = [
            (self.nights[one.when].pk, one.game, number)
            for one, number in zip(played, self.numbers, strict=True)
        ]
        tables = insert_for_ids(Table, ("night_id", "game_number", "number"), spots, published=True)
        results = insert_for_ids(
            Result,
            ("table_id", "void", "reason", "night_mark"),
            [
                (table, one.void, one.reason, self.marks[one.when])
                for table, one in zip(tables, played, strict=True)
            ],
            source=Result.Source.IMPORTED,
            entered_by=self.by,
            entered_at=now,
            confirmed_by=self.by,
            confirmed_at=now,
        )
        chairs: list[tuple[int, int]] = []
        places: list[tuple[int, int, object]] = []
        points: list[tuple[int, int, object]] = []
        figured: list[tuple[object, ...]] = []
        for one, table, result in zip(played, tables, results, strict=True):
            if not one.points:  # a grid does not say who met
                chairs += [(table, ids[key]) for key in one.scores]
            if one.figures:
                figured += [
                    (result, ids[key], place, *one.figures.get(key, UNRECORDED))
                    for key, place in one.scores.items()
                ]
            elif not one.void:
                scores = [(result, ids[key], score) for key, score in one.scores.items()]
                (points if one.points else places).extend(scores)
        insert_many(Chair, ("table_id", "member_id"), chairs)
        insert_many(Placing, ("result_id", "member_id", "place"), places)
        insert_many(Placing, ("result_id", "member_id", "points"), points)
        insert_many(Placing, ("result_id", "member_id", "place", *Figures._fields), figured)
        if tables:
            added = Table.objects.filter(night__season=season, pk__gte=tables[0])
            only_result = Result.objects.filter(table=OuterRef("pk")).order_by().values("pk")
            added.update(result=Subquery(only_result))

    def _save_entries_and_adjustments(self, season: Season, ids: Ids) -> None:
        plan = self.plan
        adjustments = [
            (ids[key], points, "" if carried or reason == NO_REASON else reason, carried)
            for key, points, reason, carried in plan.adjustments
        ]
        columns = ("member_id", "points", "reason", "carried")
        insert_many(Adjustment, columns, adjustments, season=season, entered_by=self.by)
        entries = [(ids[who], division) for who, division in plan.entries.items()]
        insert_many(Entry, ("member_id", "division"), entries, season=season)
        settings = plan.new_scoring._asdict() if plan.new_scoring else {}
        if plan.divisions:
            settings["divisions"] = plan.divisions
        if settings:
            Season.objects.filter(pk=season.pk).update(**settings, version=F("version") + 1)


def _settled_nights(plan: Plan, season: Season) -> dict[When, Night]:
    """Each night that gains a table, as it is to be. One that is over closes, unless in play."""
    counting = {played.when for played in plan.tables if not played.void}
    nights: dict[When, Night] = {}
    for played in plan.tables:
        if (when := played.when) not in nights:
            nights[when] = plan.nights[when] or _new_night(season, when, void=when not in counting)
        nights[when].games = max(nights[when].games, played.game)
    in_play = set(
        Table.objects.filter(night__season=season, result=None).values_list("night", flat=True)
    )
    has_final = season.nights.filter(final=True, cancelled=False).exists() or any(
        night.final and not night.cancelled for night in nights.values()
    )
    for when, night in nights.items():
        over = not night.pk or night.closes_at <= timezone.now()
        night.closed = night.closed or (over and night.pk not in in_play)
        night.reminded = night.reminded or over
        if night.pk and when not in counting:  # void tables put no night back on
            continue
        night.cancelled = night.cancelled and night.final and has_final
        has_final = has_final or night.final
    return nights


def _new_night(season: Season, when: When, *, void: bool) -> Night:
    start = datetime.combine(when.day, EVENING, season.club.zone) if when.day else timezone.now()
    night = Night(
        season=season,
        week=when.week,
        dated=bool(when.day),
        final=when.final,
        cancelled=when.final and void,  # unless the season turns out to have no other final
        starts_at=start,
        closes_at=start + NIGHT_LASTS,
    )
    night.rename(when.name)
    return night


def _put_undated_in_order(season: Season, touched: list[Night]) -> list[Night]:
    """Before every dated night, and by number if all are weeks. Returns stored ones that move."""
    nights = [*season.nights.all(), *(night for night in touched if not night.pk)]
    undated = [night for night in nights if not night.dated]
    if all(night.week is not None for night in undated):
        undated.sort(key=lambda night: night.week or 0)
    first = min([season.created_at, *(night.starts_at for night in nights if night.dated)])
    moved = []
    for minutes, night in enumerate(undated):
        start = first - timedelta(days=1) + timedelta(minutes=minutes)
        if night.pk and night.starts_at != start:
            moved.append(night)
        night.starts_at, night.closes_at = start, start + NIGHT_LASTS
    return moved


def _table_numbers(plan: Plan, season: Season) -> list[int]:
    """The sheet's own, or the next that is free."""
    stored = Table.objects.filter(night__season=season)
    taken: set[tuple[int | When, int, int]] = set(
        stored.values_list("night", "game_number", "number")
    )
    numbers = []
    for played in plan.tables:
        held, number = plan.nights[played.when], played.number
        night = held.pk if held else played.when
        while (night, played.game, number) in taken:
            number += 1
        taken.add((night, played.game, number))
        numbers.append(number)
    return numbers
