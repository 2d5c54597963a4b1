"""Which of a sheet's adjustments, or totals carried forward, the season has yet to be given."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from leagues.imports.services.stored import Who
from leagues.models.results import NO_REASON
from leagues.scoring.points import show
from leagues.sheets.people import folded
from leagues.sheets.sheet import Adjusted, Sheet
from leagues.standings.services.by_night import rows_of
from leagues.standings.services.standings import Books


class Adjustments(NamedTuple):
    new: list[Adjusted]
    already: int
    warnings: list[str]


def sort_adjustments(sheet: Sheet, books: Books, who: Who, kept: Mapping[int, int]) -> Adjustments:
    """One that has been undone is still stored, beside its opposite, and so does not come back."""
    stored: Counter[tuple[int | str, Decimal, str]] = Counter()
    carried: dict[int | str, Fraction] = defaultdict(Fraction)
    adjustments = list(books.season.adjustments.all())
    net: dict[int | str, Fraction] = defaultdict(Fraction)
    by_hand: set[int | str] = set()
    undone = {one.undoes_id for one in adjustments}
    for one in adjustments:
        member = kept.get(one.member_id, one.member_id)
        stored[member, one.points, folded(one.why)] += 1
        net[member] += Fraction(one.points)
        if not one.carried and not one.undoes_id:
            by_hand.add(member)
        if one.carried and one.pk not in undone:
            carried[member] += Fraction(one.points)
    if sheet.kind == "totals" and _are_the_standings(sheet, books, who):
        return Adjustments([], len(sheet.adjustments), [])
    new, already, warnings = [], 0, []
    for adjusted in sheet.adjustments:
        person, reason = who[adjusted.person], folded(adjusted.reason or NO_REASON)
        points = show(Fraction(adjusted.points))
        stored[person, adjusted.points, reason] -= 1
        # A grid has one figure for all of a player's adjustments, whatever their reasons.
        summed = sheet.kind == "grid" and person in by_hand
        if stored[person, adjusted.points, reason] >= 0 or (summed and show(net[person]) == points):
            already += 1
        elif summed:
            warnings.append(
                f"The adjustments for {sheet.people[adjusted.person].name} come to "
                f"{show(net[person])} here, so the sheet’s {points} is left out."
            )
        elif adjusted.carried and person in carried:
            warnings.append(
                f"{sheet.people[adjusted.person].name} already has "
                f"{show(carried[person])} carried forward, so the sheet’s {points} is "
                "left out. To replace it, undo that adjustment first."
            )
        else:
            new.append(adjusted)
    return Adjustments(new, already, warnings)


def _are_the_standings(sheet: Sheet, books: Books, who: Who) -> bool:
    totals: dict[int | str, str] = {pk: show(row.points) for pk, row in rows_of(books).items()}
    return all(
        totals.get(who[one.person]) == show(Fraction(one.points)) for one in sheet.adjustments
    )
