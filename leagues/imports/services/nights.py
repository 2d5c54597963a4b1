"""Matching a sheet's nights to the season's, wherever those have been moved since."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from leagues.imports.services.stored import Held, Outcome, Who, night_keys, outcome_of
from leagues.models import Night, Result, Season
from leagues.sheets.people import folded
from leagues.sheets.sheet import Played, Sheet, When

# So many results in common are no coincidence. A few friends can well repeat one table's.
TELLING = 6


def night_mark(when: When) -> str:
    """What an imported result keeps of its night, as the sheet gave it."""
    written = when.day or when.month_day or folded(when.name)
    return sha256(f"{written} {when.final}".encode()).hexdigest()[:12]


def _marks_of(when: When) -> set[str]:
    """An earlier sheet may have left out the year."""
    yearless = (
        when._replace(day=None, month_day=(when.day.month, when.day.day)) if when.day else when
    )
    return {night_mark(when), night_mark(yearless)}


class Likeness(NamedTuple):
    """Of a sheet's night to a stored one. The greatest is taken first."""

    shared: int  # players' results
    exact: bool
    named: bool
    remembered: bool


class Nights(NamedTuple):
    matched: dict[When, Night | None]  # None for a new one
    moved: list[When]  # matched, though not by the date or name that the night has now
    twins: dict[When, Night]  # new, though a stored night has the very same results


def match_nights(season: Season, sheet: Sheet, held: Sequence[Held], who: Who) -> Nights:
    stored = night_keys(season)
    written: dict[When, list[Played]] = defaultdict(list)
    for played in sheet.tables:
        written[played.when].append(played)
    marks = _marks_in(season)
    holders, seats = _holders(held), Counter(one.night for one in held for _ in one.players)
    pairs, twins = [], {}
    for when, tables in written.items():
        shared, known_by = Counter[int](), _marks_of(when)
        for played in tables:
            for pk in holders.get((played.game, outcome_of(played, who)), ()):
                shared[pk] += len(played.scores)
        size = sum(len(played.scores) for played in tables)
        for now, night in stored.items():
            common, named = shared[night.pk], _same_night(when, now)
            remembered = bool(known_by & marks[night.pk])
            whole = common > 0 and (common >= min(size, seats[night.pk]) or 2 * common > size)
            unmarked = whole and night.moves > 0 and not marks[night.pk]
            if named or remembered or (unmarked and _surely(when, now, common)):
                pairs.append((Likeness(common, when == now, named, remembered), when, night))
            elif whole and (unmarked or common >= TELLING):
                twins[when] = night
    return _best_of(pairs, dict.fromkeys(written), twins)


def _holders(held: Sequence[Held]) -> dict[tuple[int, Outcome], set[int]]:
    """The nights on which each game has, or once had, each result."""
    holders = defaultdict(set)
    for table in held:
        for outcome in table.outcomes:
            holders[table.game, outcome].add(table.night)
    return holders


def _marks_in(season: Season) -> dict[int, set[str]]:
    results = Result.objects.filter(table__night__season=season).exclude(night_mark="")
    marks = defaultdict(set)
    for night, mark in results.order_by().values_list("table__night", "night_mark").distinct():
        marks[night].add(mark)
    return marks


def _same_night(written: When, stored: When) -> bool:
    if written.final and not stored.final:
        return False
    if written.day:
        return written.day == stored.day
    if stored.day and written.month_day == (stored.day.month, stored.day.day):
        return True
    return folded(written.name) == folded(stored.name)


def _surely(written: When, stored: When, common: int) -> bool:
    """Whether an edited night that remembers no sheet is this one, going by its results."""
    if written.final and not stored.final:
        return False
    return common >= TELLING or _within_a_week(written, stored.day)


def _within_a_week(written: When, day: date | None) -> bool:
    return bool(written.day and day and abs((written.day - day).days) < 7)


def _best_of(
    pairs: list[tuple[Likeness, When, Night]],
    matched: dict[When, Night | None],
    twins: dict[When, Night],
) -> Nights:
    """A night that the season has by that date gives way only to better evidence."""
    in_calendar = {when for likeness, when, _ in pairs if likeness.named}
    taken, moved = set(), []
    for likeness, when, night in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        weak = not (likeness.named or likeness.remembered or likeness.shared >= TELLING)
        if matched[when] or night in taken or (weak and when in in_calendar):
            continue
        matched[when] = night
        taken.add(night)
        if not likeness.named:
            moved.append(when)
    new = {when: night for when, night in twins.items() if not matched[when]}
    return Nights(matched, moved, {when: one for when, one in new.items() if one not in taken})
