"""Where a later round no longer follows from the results before it. Nobody is moved for it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from leagues.formats.services import rounds
from leagues.formats.services.bracket import GOING_ON, Cup, cup_of
from leagues.models import Chair, Table
from leagues.standings.services import corrections
from leagues.standings.services.standings import books_of


class Affected(NamedTuple):
    table: Table
    members: list[int]  # who sit at it, and did not earn their seat


class KnockOn(NamedTuple):
    """What a correction would do to a cup. People are members' ids."""

    now_through: list[int]
    now_out: list[int]
    tables: list[Affected]
    later: bool  # a later round is drawn
    winners: list[int]  # if they change


def of_correction(table: Table, correction: corrections.Correction) -> KnockOn:
    season = table.night.season
    books = books_of(season)
    before = cup_of(season, books)
    after = cup_of(season, corrections.corrected(books, table, correction), corrected=table.pk)
    key = table.night_id, table.game_number
    was, now = _going_on(before, key), _going_on(after, key)
    later = list(_after(before, key))
    affected = [Affected(at, [pk for pk in seated if pk in was - now]) for at, seated in later]
    return KnockOn(
        now_through=sorted(now - was),
        now_out=sorted(was - now),
        tables=[each for each in affected if each.members],
        later=bool(later),
        winners=sorted(after.winners) if after.winners != before.winners else [],
    )


def _going_on(cup: Cup, key: tuple[int, int]) -> set[int]:
    """A round whose every table is void is played again, by all who were due in it."""
    for each in cup.rounds:
        if each.key == key:
            return each.those() if each.final else each.those(*GOING_ON)
    seated = Chair.objects.filter(table__night=key[0], table__game_number=key[1])
    return set(seated.values_list("member", flat=True))


def _after(cup: Cup, key: tuple[int, int]) -> Iterator[tuple[Table, list[int]]]:
    keys = [each.key for each in cup.rounds]
    for each in cup.rounds[keys.index(key) + 1 :] if key in keys else []:
        yield from ((heat.table, heat.members) for heat in each.heats if not heat.void)
    yield from _drafts(cup)


def _drafts(cup: Cup) -> list[tuple[Table, list[int]]]:
    drafts, seated = rounds.drafts_of(cup.season), defaultdict(list)
    for table, member in Chair.objects.filter(table__in=drafts).values_list("table", "member"):
        seated[table].append(member)
    return [(table, seated[table.pk]) for table in drafts]


class Mismatch(NamedTuple):
    tables: list[Affected]
    unseated: list[int]  # went through, and have no seat in the round


def mismatches(cup: Cup, *, with_draft: bool = False) -> list[Mismatch]:
    """One for each round that seats someone whom the round before did not send on."""
    seatings = [[(heat.table, heat.members) for heat in each.heats] for each in cup.rounds[1:]]
    seatings.append(_drafts(cup) if with_draft else [])
    found = []
    for before, seating in zip(cup.rounds, seatings, strict=False):
        due = before.those(*GOING_ON)
        tables = [Affected(at, [pk for pk in seated if pk not in due]) for at, seated in seating]
        if before.finished and (wrong := [each for each in tables if each.members]):
            unseated = due - cup.gone - {pk for _, seated in seating for pk in seated}
            found.append(Mismatch(wrong, sorted(unseated)))
    return found


def swiss_drawn_since(table: Table) -> bool:
    season = table.night.season
    later = rounds.played_or_playing(season).filter(pk__gt=table.pk)
    others = later.exclude(night=table.night_id, game_number=table.game_number)
    return others.exists() or rounds.drafts_of(season).exists()
