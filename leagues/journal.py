"""Writing down each step with the rows that it changed, so that any step can be undone.

    with changing_season(...), recorded(Kind.SWAPPED, night, night_rows(night), members=[1, 2]):
        ...

The rows are read before and after, so a service needs no inverse of its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypedDict

from django.db import models
from django.db.models import Model, QuerySet

from leagues.models import Alias, Attendance, Chair, Club, Kind, Member, Night, Season, Step, Table

Row = list[Any]
Rows = dict[str, Row]  # by id, as text since it is a key in JSON


class Change(TypedDict):
    """Of one model. A row missing from one side was added or deleted."""

    columns: list[str]
    before: Rows
    after: Rows


Changes = dict[str, Change]  # by the model's label

# Counters, secret links and online games go forwards only, whatever is undone.
UNRECORDED = frozenset(
    {"id", "version", "moves", "reminded", "event_id", "game_id", "address"}
    | {"invite_code", "claim_code", "share_code", "members_code"}
)


@dataclass
class Actor:
    member: Member | None
    steps: list[Step] = field(default_factory=list)


_actor: ContextVar[Actor | None] = ContextVar("actor", default=None)


@contextmanager
def acting(member: Member | None) -> Iterator[Actor]:
    """Steps taken inside are this member's. Any others are the site's own."""
    token = _actor.set(actor := Actor(member))
    try:
        yield actor
    finally:
        _actor.reset(token)


def night_rows(night: Night) -> list[QuerySet[Any]]:
    return [
        Night.objects.filter(pk=night.pk),
        Table.objects.filter(night=night),
        Chair.objects.filter(table__night=night),
        Attendance.objects.filter(night=night),
    ]


@contextmanager
def recorded(
    kind: Kind, about: Club | Season | Night, rows: Sequence[QuerySet[Any]], **facts: Any
) -> Iterator[dict[str, Any]]:
    """Use under the lock, with one query for each model. It yields the facts, to be added to.

    Facts that the history reads: `members` (ids), `games` (numbers), `table` and `result` (ids).
    If nothing changed, nothing is written.
    """
    before = [read(each) for each in rows]
    yield facts
    changes = {
        each.model._meta.label_lower: change
        for each, was in zip(rows, before, strict=True)
        if (change := _difference(each.model, was, read(each)))
    }
    if changes:
        _add_tables_of_chairs(changes)
        note(kind, about, facts, changes=changes)


def note(kind: str, about: Club | Season | Night, facts: dict[str, Any], **fields: Any) -> Step:
    """With no `changes`, it is only a line in the history."""
    night = about if isinstance(about, Night) else None
    season = night.season if night else about if isinstance(about, Season) else None
    actor = _actor.get() or Actor(None)
    fields = {"night_id": night and night.pk, "season": season, "by": actor.member} | fields
    step = Step.objects.create(
        club_id=season.club_id if season else about.pk, kind=kind, facts=facts, **fields
    )
    actor.steps.append(step)
    return step


def fields_of(model: type[Model]) -> "list[models.Field[Any, Any]]":
    return [each for each in model._meta.concrete_fields if each.attname not in UNRECORDED]


def columns_of(model: type[Model]) -> list[str]:
    return [each.attname for each in fields_of(model)]


def read(rows: QuerySet[Any]) -> Rows:
    """As they will come back from JSON."""
    as_text = [
        at
        for at, each in enumerate(fields_of(rows.model))
        if isinstance(each, models.DateTimeField | models.DecimalField)
    ]
    found = {
        str(pk): row for pk, *row in rows.order_by().values_list("pk", *columns_of(rows.model))
    }
    for at in as_text:
        for row in found.values():
            row[at] = None if row[at] is None else str(row[at])
    return found


def _difference(model: type[Model], before: Rows, after: Rows) -> Change | None:
    if before == after:
        return None
    return {
        "columns": columns_of(model),
        "before": {pk: row for pk, row in before.items() if after.get(pk) != row},
        "after": {pk: row for pk, row in after.items() if before.get(pk) != row},
    }


def values_in(change: Change, column: str) -> set[Any]:
    at = change["columns"].index(column)
    return {row[at] for row in (*change["before"].values(), *change["after"].values())}


def _add_tables_of_chairs(changes: Changes) -> None:
    """Unchanged, but kept so that Undo can tell whether play has gone on at them since."""
    if chairs := changes.get("leagues.chair"):
        tables = changes.setdefault(
            "leagues.table", {"columns": columns_of(Table), "before": {}, "after": {}}
        )
        for pk, row in read(Table.objects.filter(pk__in=values_in(chairs, "table_id"))).items():
            if pk not in tables["after"]:
                tables["before"][pk] = tables["after"][pk] = row


def forget(club_id: int, member_ids: Iterable[int], user_id: int | None = None) -> None:
    """Drop the kept copies of these records, so that no Undo can bring them back as they were.

    Likewise of any other record while it had this account, as one does until a merge is undone.
    """
    records = {str(pk) for pk in member_ids}
    steps = Step.objects.filter(club=club_id, changes__has_key="leagues.member")
    for pk, kind, members in steps.values_list("pk", "kind", "changes__leagues.member"):
        at = members["columns"].index("user_id")
        rows = (*members["before"].items(), *members["after"].items())
        keys = {key for key, row in rows if key in records or (user_id and row[at] == user_id)}
        if not keys:
            continue
        step = Step.objects.get(pk=pk)
        if kind == Kind.IMPORTED and not step.backwards:  # the rest of it can still be undone
            for side in ("before", "after"):
                kept = {key: row for key, row in members[side].items() if key not in keys}
                step.changes["leagues.member"][side] = kept
        else:
            step.changes = None
        step.save(update_fields=["changes"])


def erase_aliases(club_id: int, member_ids: Iterable[int]) -> None:
    """With their kept copies, so that no Undo misses them or brings them back."""
    ids = set(member_ids)
    Alias.objects.filter(member__in=ids).delete()
    steps = Step.objects.filter(club=club_id, changes__has_key="leagues.alias")
    for pk, aliases in steps.values_list("pk", "changes__leagues.alias"):
        if ids.isdisjoint(values_in(aliases, "member_id")):
            continue
        step, at = Step.objects.get(pk=pk), aliases["columns"].index("member_id")
        for side in ("before", "after"):
            kept = {key: row for key, row in aliases[side].items() if row[at] not in ids}
            step.changes["leagues.alias"][side] = kept
        step.save(update_fields=["changes"])
