"""Writing a result, whoever or whatever it comes from. Call inside `changing_season`."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Prefetch
from django.utils import timezone

from core.refusal import Refusal
from leagues.models import Chair, Member, Placing, Result, Table
from leagues.scoring.points import competition_ranks


def enter(
    table: Table, places: Mapping[int, int], source: str, by: Member | None = None, reason: str = ""
) -> Result:
    """Places by member id. It counts only once it is made to `stand`."""
    if len(places) < 2:
        raise Refusal("A result needs at least two players.", "too_few_players")
    result = table.results.create(source=source, entered_by=by, reason=reason)
    Placing.objects.bulk_create(
        Placing(result=result, member_id=member_id, place=place)
        for member_id, place in zip(places, competition_ranks(list(places.values())), strict=True)
    )
    return result


def stand(result: Result, by: Member | None = None) -> None:
    """Make this the table's result. The one it replaces stays in the history."""
    result.confirmed_by, result.confirmed_at = by, timezone.now()
    result.save(update_fields=["confirmed_by", "confirmed_at"])
    result.table.result = result
    result.table.save(update_fields=["result"])


def void(table: Table, source: str, by: Member | None, reason: str) -> None:
    stand(table.results.create(source=source, entered_by=by, reason=reason, void=True), by)


def with_members(lookup: str, model: type[Chair | Placing]) -> Any:
    """A prefetch of chairs or placings. One of `__member` would be an OR for each, and SQLite
    allows only 1,000.
    """
    return Prefetch(lookup, model.objects.select_related("member"))


def members_at(table: Table) -> list[Member]:
    return [chair.member for chair in table.chairs.select_related("member")]
