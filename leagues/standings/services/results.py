"""Writing a result, whoever or whatever it comes from. Call inside `changing_season`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db.models import Prefetch

from core.refusal import Refusal
from leagues.journal import night_rows, recorded
from leagues.models import Chair, Kind, Member, Placing, Result, Table
from leagues.scoring.points import competition_ranks
from leagues.standings.services import lineup, one_table
from leagues.standings.services.figures import ByMember, figures_of
from leagues.standings.services.one_table import AS_LISTED, WhoPlayed

BY_ITSELF = (Result.Source.ONLINE, Result.Source.TIME)


def enter(
    table: Table,
    places: Mapping[int, int],
    source: str,
    by: Member | None = None,
    reason: str = "",
    figures: ByMember | None = None,
) -> Result:
    """Places by member id. It counts only once it is made to `stand`."""
    if len(places) < 2:
        raise Refusal("A result needs at least two players.", "too_few_players")
    ranks = zip(places, competition_ranks(list(places.values())), strict=True)
    lines: lineup.Lines = {member: (rank, None) for member, rank in ranks}
    return lineup.add_version(table, lines, figures, source=source, entered_by=by, reason=reason)


def stand(result: Result, by: Member | None = None, who: WhoPlayed = AS_LISTED) -> list[str]:
    """Make this the table's result, and say what else that changed.

    Every road to a result ends here, so here nobody gets to score twice in a game. The result it
    replaces stays in the history.
    """
    table, lines = result.table, lineup.lines_of(result)
    if by is None and result.source in BY_ITSELF:
        # Nobody is there to be asked, so a result that stands already outranks this one.
        if placed := one_table.placed_elsewhere(table, lines):
            rest = lineup.replaced_in(lines, dict.fromkeys(placed))
            result = lineup.add_version(table, rest, figures_of(result), source=result.source)
        lineup.point_at(result, by)
        return []
    overruled = [
        f"It replaces the entry from {lineup.author_of(table, entry)}."
        for entry in lineup.entries_at(table)
        if lineup.word_of(entry, table) != lineup.word_of(result, table) and entry.entered_by != by
    ]
    news = one_table.make_room(table, lines, by, who) if lines else []
    lineup.point_at(result, by)
    if any(place for place, _ in lines.values()):
        lineup.seat_exactly(table, lines)
    return overruled + news


def void(table: Table, source: str, by: Member | None, reason: str) -> None:
    stand(lineup.add_version(table, {}, source=source, entered_by=by, reason=reason), by)


@contextmanager
def undoable(table: Table) -> Iterator[None]:
    """Round a person's making a result stand. Undoing it has a confirmed entry wait again."""
    waiting = list(table.results.filter(confirmed_at=None).values_list("pk", flat=True))
    rows = [*night_rows(table.night), Result.objects.filter(pk__in=waiting)]
    with recorded(Kind.RESULT, table.night, rows, table=table.pk) as facts:
        yield
        facts["result"] = table.result_id


def with_members(lookup: str, model: type[Chair | Placing]) -> Any:
    """A prefetch of chairs or placings. One of `__member` would be an OR for each, and SQLite
    allows only 1,000.
    """
    return Prefetch(lookup, model.objects.select_related("member"))


def members_at(table: Table) -> list[Member]:
    return [chair.member for chair in table.chairs.select_related("member")]
