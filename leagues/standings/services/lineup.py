"""Who played at a table: its chairs, lives counter, waiting entries and result change together.

Call inside `changing_season`. What changes a table returns sentences that say what followed.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django.db.models import F, prefetch_related_objects
from django.dispatch import Signal
from django.utils import timezone

from leagues.models import Chair, Member, Night, Placing, Result, Table
from leagues.scoring.counter import Taps
from leagues.scoring.extras import UNRECORDED, Figures
from leagues.scoring.points import competition_ranks
from leagues.standings.services.figures import ByMember, as_scored, figures_of

Lines = dict[int, tuple[int | None, Decimal | None]]  # a place or points, by member id
Replacements = Mapping[int, int | None]  # by the id of whoever goes: who comes, if anyone

# Within the transaction, for a table that has no result. Arguments: table.
chairs_changed = Signal()


def lines_of(result: Result) -> Lines:
    return {each.member_id: (each.place, each.points) for each in result.placings.all()}


def replaced_in(lines: Lines, changes: Replacements) -> Lines:
    """The places close up. Empty if too few are left to make a result."""
    kept = {new: line for old, line in lines.items() if (new := changes.get(old, old))}
    places = [place for place, _ in kept.values() if place]
    if not places:
        return kept
    ranks = zip(kept, competition_ranks(places), strict=True)
    return {member: (rank, None) for member, rank in ranks} if len(kept) > 1 else {}


def figures_after(result: Result, changes: Replacements) -> dict[int, Figures]:
    """They stay with the seat, as its place does."""
    return {new: own for old, own in figures_of(result).items() if (new := changes.get(old, old))}


def word_of(result: Result, table: Table) -> tuple[Lines, ByMember]:
    """What two entries must share to agree: the order, and the figures that earn points."""
    return lines_of(result), as_scored(figures_of(result), table.night.season.extras)


def add_version(
    table: Table, lines: Lines, figures: ByMember | None = None, **fields: Any
) -> Result:
    """With no lines, it is void."""
    result, figures = table.results.create(void=not lines, **fields), figures or {}
    Placing.objects.bulk_create(
        Placing(
            result=result,
            member_id=member,
            place=place,
            points=points,
            **figures.get(member, UNRECORDED)._asdict(),
        )
        for member, (place, points) in lines.items()
    )
    return result


def point_at(result: Result, by: Member | None) -> None:
    """The last part of `results.stand`, which has the checks."""
    result.confirmed_by, result.confirmed_at = by, timezone.now()
    result.save(update_fields=["confirmed_by", "confirmed_at"])
    result.table.result = result
    result.table.save(update_fields=["result"])


def entries_at(table: Table) -> list[Result]:
    """Each player's latest word on the table as it is now seated, until a result stands."""
    if table.result_id:
        return []
    entries = [entry for entry in table.results.all() if not entry.confirmed_at and not entry.void]
    prefetch_related_objects(entries, "placings")
    seated = {chair.member_id for chair in table.chairs.all()}
    fitting = (entry for entry in entries if set(lines_of(entry)) == seated)
    return list({entry.entered_by_id: entry for entry in fitting}.values())


def is_being_played_online(table: Table) -> bool:
    return bool(table.game and table.game.started_at and not table.result_id)


def replace(table: Table, changes: Replacements, by: Member | None) -> list[str]:
    """Whoever comes takes over the chair, with the lives and the place recorded for it."""
    entries = entries_at(table)
    for old, new in changes.items():
        chair = table.chairs.filter(member=old)
        if new and not table.chairs.filter(member=new).exists():
            chair.update(member=new)
        else:
            chair.delete()
    news = _follow_in_counter(table, {old: new for old, new in changes.items() if new})
    if table.result:
        news += _follow_in_result(table, table.result, changes, by)
    elif not table.chairs.exists():
        point_at(add_version(table, {}, source=Result.Source.CORRECTED, entered_by=by), by)
        news.append(f"Nobody is left at {table.in_a_sentence}, so it is void.")
    elif table.chairs.count() == 1:
        news.append(f"One player is left at {table.in_a_sentence}. Move them, or void the table.")
    news += [_carry_over(table, entry, changes) for entry in entries]
    _tell(table)
    return news


def add(table: Table, member: Member) -> list[str]:
    """To a table that has no result yet."""
    entries = entries_at(table)
    table.chairs.create(member=member)
    _tell(table)
    return [_set_aside(table, entry) for entry in entries]


def seat_exactly(table: Table, members: Iterable[int]) -> None:
    """So that later draws know who really met."""
    wanted, seated = list(members), set(table.chairs.values_list("member", flat=True))
    if seated != set(wanted):
        table.chairs.exclude(member__in=wanted).delete()
        Chair.objects.bulk_create(
            Chair(table=table, member_id=member) for member in wanted if member not in seated
        )
        _tell(table)


def _tell(table: Table) -> None:
    Night.objects.filter(pk=table.night_id).update(version=F("version") + 1)
    if not table.result_id:
        chairs_changed.send(Table, table=table)


def _follow_in_counter(table: Table, changes: dict[int, int]) -> list[str]:
    if not (table.counter and changes):
        return []
    # Both ways, so that rounds from an earlier spell at this table do not come back to life.
    both = {new: old for old, new in changes.items()} | changes
    table.counter = [str(Taps.parse(taps).renamed(both)) for taps in table.counter]
    table.save(update_fields=["counter"])
    if table.result_id:
        return []
    return [f"The lives counted at {table.in_a_sentence} stay with the seat."]


def _follow_in_result(
    table: Table, standing: Result, changes: Replacements, by: Member | None
) -> list[str]:
    lines = lines_of(standing)
    if lines.keys().isdisjoint(changes):
        return []
    lines = replaced_in(lines, changes)
    figures = figures_after(standing, changes)
    point_at(add_version(table, lines, figures, source=Result.Source.CORRECTED, entered_by=by), by)
    if not lines:
        return [f"Too few are left at {table.in_a_sentence}, so its result is void."]
    return [f"The result of {table.in_a_sentence} is corrected to match."]


def _carry_over(table: Table, entry: Result, changes: Replacements) -> str:
    if not (lines := replaced_in(lines_of(entry), changes)):
        return _set_aside(table, entry)
    add_version(
        table,
        lines,
        figures_after(entry, changes),
        source=entry.source,
        entered_by=entry.entered_by,
        entered_at=entry.entered_at,
    )
    return (
        f"The entry from {author_of(table, entry)} at {table.in_a_sentence} is changed to match, "
        "and still waits to be confirmed."
    )


def _set_aside(table: Table, entry: Result) -> str:
    return (
        f"The entry from {author_of(table, entry)} no longer fits {table.in_a_sentence}, "
        "and must be sent again."
    )


def author_of(table: Table, entry: Result) -> str:
    names = table.night.season.club.labels_by_id
    return names[entry.entered_by_id] if entry.entered_by_id else "the lives counter"
