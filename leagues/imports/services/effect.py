"""What an import would do to the standings, and where it might count a night twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from leagues.imports.services.plan import Plan, some
from leagues.imports.services.stored import night_keys
from leagues.models import Night, Season
from leagues.scoring.points import show
from leagues.scoring.standings import Row, Score, with_turning_up
from leagues.sheets.scores import place_of, worth_of
from leagues.sheets.sheet import When
from leagues.standings.services.by_night import rows_of
from leagues.standings.services.standings import Books, books_of


class Effect(NamedTuple):
    totals: list[tuple[Row | None, Row]]  # before and after, for everyone whom the sheet scores
    doubles: list[str]


class Evening(NamedTuple):
    """Who scored on one night, and whether in a grid."""

    members: set[int]
    kinds: set[bool]


def effect_of(plan: Plan, season: Season) -> Effect:
    before, scored = books_of(season), plan.scored(season)
    # Members and nights that do not exist yet get ids below zero.
    new = {key: -number for number, key in enumerate(plan.names.new, 1)}
    ids = {key: who if isinstance(who, int) else new[who] for key, who in plan.names.who.items()}
    nights = {
        when: night.pk if night else -number
        for number, (when, night) in enumerate(plan.nights.items(), 1)
    }
    ladders, extras, once = scored.ladders, scored.extras, scored.system.turning_up
    added = [
        Score(ids[key], nights[played.when], -number, points, place_of(played, key))
        for number, played in enumerate(plan.tables, 1)
        if not (played.void or (plan.nights[played.when] or played.when).final)
        for key, points in worth_of(played, ladders, extras).items()
    ]
    adjustments = defaultdict(Fraction, before.adjustments)
    for one in plan.adjustments:
        adjustments[ids[one.person]] += Fraction(one.points)
    after = before._replace(
        season=scored,
        labels=before.labels | _labels_of_newcomers(plan, before, new),
        scores=with_turning_up([*with_turning_up(before.scores, -once), *added], once),
        adjustments=adjustments,
    )
    touched = {score.member for score in added} | {ids[one.person] for one in plan.adjustments}
    was = rows_of(before)
    totals = [(was.get(pk), row) for pk, row in rows_of(after).items() if pk in touched]
    by_night = _by_night(added)
    incoming = {when: by_night[pk] for when, pk in nights.items() if pk in by_night}
    doubles = _doubles(plan, before, incoming)
    doubles += _carried_twice(plan, before) + _carried_before(with_turning_up(added, once), before)
    return Effect(totals, doubles)


def _by_night(scores: Iterable[Score]) -> dict[int, Evening]:
    nights: dict[int, Evening] = defaultdict(lambda: Evening(set(), set()))
    for score in scores:
        nights[score.night].members.add(score.member)
        nights[score.night].kinds.add(score.place is None)
    return nights


def _labels_of_newcomers(plan: Plan, books: Books, new: Mapping[str, int]) -> dict[int, str]:
    """One who shares a name is marked by their address or id, or else as new."""
    people = {pk: plan.sheet.people[key] for key, pk in new.items()}
    names = [*books.names.values(), *(person.name for person in people.values())]
    uses = Counter(name.casefold() for name in names)
    return {
        pk: person.name
        if uses[person.name.casefold()] == 1
        else f"{person.name} ({person.email or person.member_id or 'new'})"
        for pk, person in people.items()
    }


def _doubles(plan: Plan, books: Books, incoming: dict[When, Evening]) -> list[str]:
    stored, matched = _by_night(books.scores), set(plan.nights.values())
    keys = {night: when for when, night in night_keys(books.season).items()}
    others = {
        when: night for night, when in keys.items() if night.pk in stored and night not in matched
    }
    again: list[When] = []
    unsure: dict[When, list[Night]] = {}
    for when, evening in incoming.items():
        joined = plan.nights[when]
        if joined and evening.members & stored[joined.pk].members:
            again.append(when)
        elif when in plan.twins:
            unsure[when] = [plan.twins[when]]
        elif like := [
            night
            for held, night in others.items()
            if _could_be_one(keys[joined] if joined else when, evening, held, stored[night.pk])
        ]:
            unsure[when] = like
    warnings = []
    if again:
        warnings.append(
            f"Some of these players already have points for {_some(again)}. "
            "The sheet’s points would be added on top."
        )
    if unsure:
        played = dict.fromkeys(night for like in unsure.values() for night in like)
        warnings.append(
            f"The season already has points for {_some(played)}. The sheet’s {_some(unsure)} "
            "would be added as well, even if the same games are meant."
        )
    return warnings


def _could_be_one(when: When, new: Evening, held: When, old: Evening) -> bool:
    """Nothing says whether “Week 1” was 13 January, and a grid may be dated by the week."""
    if new.members.isdisjoint(old.members):
        return False
    if when.day and held.day:
        return new.kinds != old.kinds and abs((when.day - held.day).days) < 7
    if when.month_day and held.day:
        return when.month_day == (held.day.month, held.day.day)
    if when.day or held.day:
        return True
    return (when.week is None) != (held.week is None)


def _carried_twice(plan: Plan, books: Books) -> list[str]:
    """Totals say nothing of the games that they were won in, which may be these."""
    scored = {score.member for score in books.scores}
    members = (plan.names.who[one.person] for one in plan.adjustments)
    both = [books.labels[who] for who in members if isinstance(who, int) and who in scored]
    if plan.sheet.kind != "totals" or not both:
        return []
    return [
        f"The season already has results for {_some(both)}. "
        "The sheet’s totals would be added on top, even if they include those games."
    ]


def _carried_before(added: Iterable[Score], books: Books) -> list[str]:
    """The other way round: games that add up to most players' totals carried forward."""
    gains: dict[int, Fraction] = defaultdict(Fraction)
    for score in added:
        gains[score.member] += score.points
    carried = books.season.adjustments.filter(carried=True, undone_by=None)
    totals = dict(carried.values_list("member", "points"))
    same = [pk for pk, points in totals.items() if show(gains[pk]) == show(Fraction(points))]
    if 2 * len(same) <= len(totals):
        return []
    return [
        "These games add up to the totals already carried forward for "
        f"{_some(books.labels[pk] for pk in same)}. They would be added on top."
    ]


def _some(things: Iterable[object]) -> str:
    return some(things, ", ")
