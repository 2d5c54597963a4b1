"""Tables in the room: counting lives, entering the finishing order, and confirming it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.models import Member, Result, Table
from leagues.nights.services import notices
from leagues.scoring.counter import Count, Taps, count
from leagues.scoring.extras import UNRECORDED, Figures
from leagues.scoring.points import competition_ranks
from leagues.standings.services import one_table, results
from leagues.standings.services.figures import ByMember, as_scored, figures_of
from leagues.standings.services.lineup import entries_at, word_of
from leagues.standings.services.one_table import AS_LISTED, WhoPlayed

MAX_ENTRIES = 50
RESEATED = "The seats at this table have changed. Look again before you enter anything."


def may_score(table: Table, member: Member | None) -> bool:
    return member is not None and (member.organises or table.chairs.filter(member=member).exists())


def count_at(table: Table) -> Count:
    players = [chair.member_id for chair in table.chairs.all()]
    return count(players, table.counter, table.night.season.rules)


def counter_mark(table: Table) -> str:
    """A tap quotes this, so that a doubled or stale one changes nothing."""
    return f"{len(table.counter)}:{''.join(table.counter[-1:])}"


def places_in(result: Result) -> dict[int, int]:
    return {placing.member_id: placing.place or 0 for placing in result.placings.all()}


def set_aside_at(table: Table) -> list[Result]:
    """The last word of each player who has entered nothing that fits the seats as they are now."""
    fitting = {entry.entered_by_id for entry in entries_at(table)}
    latest = {entry.entered_by_id: entry for entry in table.results.filter(confirmed_at=None)}
    return [entry for author, entry in latest.items() if author not in fitting]


def in_conflict(entries: list[Result]) -> bool:
    return any(word_of(one, one.table) != word_of(two, one.table) for one, two in pairwise(entries))


def score_round(table: Table, by: Member, seen: str, taps: Taps) -> None:
    with _scoring(table, by) as locked:
        _check_counter(locked, seen)
        locked.counter.append(str(taps))
        locked.save(update_fields=["counter"])


def undo_round(table: Table, by: Member, seen: str) -> None:
    with _scoring(table, by) as locked:
        _check_counter(locked, seen)
        locked.counter = locked.counter[:-1]
        locked.save(update_fields=["counter"])


def send_count(table: Table, by: Member, seen: str) -> list[str]:
    with _scoring(table, by) as locked:
        _check_counter(locked, seen)
        if not (so_far := count_at(locked)).over:
            raise Refusal("The game is not over yet.", "not_finished")
        return _submit(locked, by, so_far.ranking(), so_far.figures(), Result.Source.COUNTER)


def enter_order(
    table: Table,
    by: Member,
    places: Mapping[int, int],
    drawn: Collection[int] | None = None,
    who: WhoPlayed = AS_LISTED,
    figures: ByMember | None = None,
) -> list[str]:
    """An organiser who says which players the form showed, as `drawn`, may place others."""
    with _scoring(table, by) as locked:
        shown = drawn if drawn is not None and by.organises else places
        if set(shown) != {chair.member_id for chair in locked.chairs.all()}:
            raise Refusal(RESEATED, "reseated")
        ranks = dict(zip(places, competition_ranks(list(places.values())), strict=True))
        figures = _with_counted(locked, ranks, figures or {})
        who = who if by.organises else AS_LISTED
        return _submit(locked, by, ranks, figures, Result.Source.ENTERED, who)


def _with_counted(table: Table, places: dict[int, int], given: ByMember) -> ByMember:
    """If the counter saw this game to its end, it supplies the figures that were left out."""
    so_far = count_at(table)
    return _filled(given, so_far.figures()) if so_far.over and so_far.ranking() == places else given


def _filled(figures: ByMember, more: ByMember) -> dict[int, Figures]:
    return {
        member: figures.get(member, UNRECORDED).filled_from(more.get(member, UNRECORDED))
        for member in {*figures, *more}
    }


def confirm(table: Table, by: Member, entry_id: str) -> list[str]:
    with _scoring(table, by) as locked:
        entry = next((entry for entry in entries_at(locked) if str(entry.pk) == entry_id), None)
        if entry is None:
            raise Refusal("That entry has been replaced. Look again before you confirm.", "stale")
        if entry.entered_by_id == by.pk and not by.organises:
            raise Refusal(
                "Someone else at the table, or an organiser, must confirm your entry.", "own_entry"
            )
        return _submit(locked, by, places_in(entry), figures_of(entry), entry.source)


def _submit(
    table: Table,
    by: Member,
    places: dict[int, int],
    figures: ByMember,
    source: str,
    who: WhoPlayed = AS_LISTED,
) -> list[str]:
    """An organiser's word stands. A player's does once another agrees and nobody disputes it.

    Returns what else changed.
    """
    entries, extras = entries_at(table), table.night.season.extras
    word = places, as_scored(figures, extras)
    alike = [one for one in entries if (places_in(one), as_scored(figures_of(one), extras)) == word]
    others = [entry for entry in entries if entry.entered_by_id != by.pk]
    agreeing = [entry for entry in others if entry in alike]
    if by.organises or (agreeing and agreeing == others):
        with results.undoable(table):
            if not agreeing:
                return results.stand(
                    results.enter(table, places, source, by, figures=figures), by, who
                )
            return results.stand(_completed(agreeing[0], figures), by, who)
    if placed := one_table.placed_elsewhere(table, places):
        raise one_table.PlacedTwice(table, placed)
    if alike == agreeing:  # or else they have said this already
        if table.results.count() >= MAX_ENTRIES:
            raise Refusal(
                "This table has had too many entries. Ask an organiser to settle it.",
                "too_many_entries",
            )
        notices.tell_of_entry(results.enter(table, places, source, by, figures=figures))
    return []


def _completed(entry: Result, figures: ByMember) -> Result:
    """The entry, or a version of it that has the figures which only its confirmer supplied."""
    whole = _filled(figures_of(entry), figures)
    if whole == figures_of(entry):
        return entry
    return results.enter(
        entry.table, places_in(entry), entry.source, entry.entered_by, figures=whole
    )


def _check_counter(table: Table, seen: str) -> None:
    if seen != counter_mark(table):
        raise Refusal(
            "The counter had moved on, so that tap did nothing. These are the lives now.", "stale"
        )


@contextmanager
def _scoring(table: Table, by: Member) -> Iterator[Table]:
    with changing_season(table.night.season_id):
        locked = Table.objects.filter(pk=table.pk, published=True, online=False).first()
        if locked is None:
            raise Refusal(
                "Only a published table in the room is scored by hand.", "not_in_the_room"
            )
        if not may_score(locked, by):
            raise Refusal(
                "Only this table’s players and the organisers can score it.", "may_not_score"
            )
        if locked.night.cancelled:
            raise Refusal("This night is cancelled.", "night_cancelled")
        if locked.result_id:
            raise Refusal(
                "This table’s result is in. An organiser can correct it.", "result_stands"
            )
        yield locked
