"""What importing a sheet would do. The preview shows it, and the import then does just that."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from django.db.models import QuerySet

from core.refusal import Refusal
from leagues.clubs.services.clubs import check_room
from leagues.imports.services.names import Names, match_names
from leagues.limits import MAX_DIVISIONS, MAX_NIGHTS
from leagues.models import Club, Night, Season, Table
from leagues.models.results import NO_REASON
from leagues.sheets.people import folded
from leagues.sheets.scores import points_that_differ
from leagues.sheets.sheet import Adjusted, Played, Sheet, When, quoted
from leagues.standings.services.standings import books_of

TABLES_AT_ONCE = 900  # a prefetch names each, and SQLite limits a query
Scores = Mapping[int | str, int | Decimal | None]


class Difference(NamedTuple):
    table: Table
    label: str
    stored: str
    in_sheet: str


@dataclass
class Plan:
    sheet: Sheet
    names: Names
    warnings: list[str]
    obstacles: list[str] = field(default_factory=list)
    nights: dict[When, Night | None] = field(default_factory=dict)  # None for a new one
    tables: list[Played] = field(default_factory=list)
    already: int = 0
    differences: list[Difference] = field(default_factory=list)
    adjustments: list[Adjusted] = field(default_factory=list)
    divisions: list[str] = field(default_factory=list)  # for a season that has none yet
    entries: dict[int | str, str] = field(default_factory=dict)
    emails: dict[int, str] = field(default_factory=dict)
    former: bool = False  # new members come in as having left

    @property
    def adds(self) -> bool:
        return any((self.names.new, self.tables, self.adjustments, self.entries, self.emails))

    @property
    def fingerprint(self) -> str:
        nights = [night and night.pk for night in self.nights.values()]
        parts = self.names.who, nights, self.tables, self.adjustments, self.entries, self.emails
        return sha256(repr((parts, self.former)).encode()).hexdigest()


def plan_import(
    club: Club,
    season: Season | None,
    sheet: Sheet,
    answers: Mapping[str, str],
    *,
    former: bool = False,
) -> Plan:
    plan = Plan(sheet, match_names(club, sheet, answers), list(sheet.warnings), former=former)
    try:
        check_room(club, len(plan.names.new))
    except Refusal as refusal:
        plan.obstacles.append(str(refusal))
    lacking = set(club.members.filter(email="", user=None).values_list("pk", flat=True))
    for key, who in plan.names.who.items():
        if isinstance(who, int) and who in lacking and sheet.people[key].email:
            plan.emails[who] = sheet.people[key].email
    if season:
        plan.warnings += points_that_differ(sheet, season.ladders)
        _plan_tables(plan, season)
        _plan_adjustments(plan, season)
        _plan_entries(plan, season)
    elif any(person.division for person in sheet.people.values()):
        plan.warnings.append("Divisions belong to a season: import there to set them.")
    return plan


def night_keys(season: Season) -> dict[When, Night]:
    """The season's nights as a sheet names them: by local date, and no two alike."""
    nights: dict[When, Night] = {}
    for night in season.nights.order_by("cancelled", "starts_at", "pk"):
        day = night.starts_at.astimezone(season.club.zone).date() if night.dated else None
        name = " ".join(night.title.split()) or ("" if day else "Night")
        when, count = When(day, name, night.final, None if day else night.week), 1
        while when in nights:
            count += 1
            when = when._replace(name=f"{name[:70] or 'Night'} ({count})", week=None)
        nights[when] = night
    return nights


def tables_in(season: Season) -> QuerySet[Table]:
    tables = Table.objects.filter(night__season=season).select_related("result")
    return tables.prefetch_related("chairs", "result__placings")


def scores_at(table: Table) -> dict[int, int | Decimal | None]:
    if table.result and not table.result.void:
        return {one.member_id: one.place or one.points for one in table.result.placings.all()}
    return {chair.member_id: None for chair in table.chairs.all()}


def _match_nights(plan: Plan, season: Season) -> None:
    free = night_keys(season)
    plan.nights = {table.when: None for table in plan.sheet.tables}
    plan.nights = {when: free.pop(when, None) for when in plan.nights}
    for when in [when for when, night in plan.nights.items() if night is None]:
        if like := next((stored for stored in free if _same_night(when, stored)), None):
            plan.nights[when] = free.pop(like)
    if season.nights.count() + list(plan.nights.values()).count(None) > MAX_NIGHTS:
        plan.obstacles.append(f"A season can have {MAX_NIGHTS} nights at most.")
    _allow_one_final(plan, season)
    plan.warnings += [
        f"{when} is this season’s final, so its tables give no points."
        for when, night in plan.nights.items()
        if night and night.final and not when.final
    ]
    plan.warnings += [
        f"{when} stays cancelled and decides nothing, since the season has another final."
        for when, night in plan.nights.items()
        if night and is_replaced_final(night)
    ]


def _allow_one_final(plan: Plan, season: Season) -> None:
    """A final whose tables are all void is no rival: it comes in as a cancelled night."""
    played = dict.fromkeys(table.when for table in plan.sheet.tables if not table.void)
    new = [when for when in played if when.final and plan.nights[when] is None]
    if new and (final := season.nights.filter(final=True, cancelled=False).first()):
        plan.obstacles.append(
            f"The sheet has a final ({new[0]}), and this season already has one ({final}). "
            "Move or cancel the season’s final, or take the final out of the sheet."
        )
    elif len(new) > 1:
        plan.obstacles.append(
            f"The sheet has more than one final ({new[0]} and {new[1]}). A season can have one."
        )


def is_replaced_final(night: Night) -> bool:
    standing = night.season.nights.filter(final=True, cancelled=False)
    return night.final and night.cancelled and standing.exists()


def _same_night(written: When, stored: When) -> bool:
    if written.final and not stored.final:
        return False
    return written.day == stored.day if written.day else folded(written.name) == folded(stored.name)


def _plan_tables(plan: Plan, season: Season) -> None:
    _match_nights(plan, season)
    matched = {when: night.pk for when, night in plan.nights.items() if night}
    stored = tables_in(season).filter(night__in=matched.values())
    held = {table: scores_at(table) for table in stored.iterator(TABLES_AT_ONCE)}
    alike: dict[object, list[Table]] = defaultdict(list)
    for table, at in held.items():
        if table.result:
            alike[
                table.night_id, table.game_number, table.result.void, frozenset(at.items())
            ].append(table)
    unmatched = []
    for played in plan.sheet.tables:
        scores: Scores = {plan.names.who[key]: score for key, score in played.scores.items()}
        if len(scores) < len(played.scores):
            plan.obstacles.append(f"By your answers, one member is twice at {played}.")
        if same := alike.get(
            (matched.get(played.when), played.game, played.void, frozenset(scores.items()))
        ):
            table = min(same, key=lambda table: table.number != played.number)
            same.remove(table)
            del held[table]
            plan.already += 1
        else:
            unmatched.append(played)
    _plan_unmatched(plan, season, unmatched, held)


def _plan_unmatched(
    plan: Plan, season: Season, unmatched: list[Played], held: Mapping[Table, Collection[int]]
) -> None:
    """A table is new, unless a stored one of its game has its number or one of its players."""
    by_number = {(table.night_id, table.game_number, table.number): table for table in held}
    by_player: dict[object, list[Table]] = defaultdict(list)
    for table, players in held.items():
        for member in players:
            by_player[table.night_id, table.game_number, member].append(table)
    names = season.club.labels_by_id
    for played in unmatched:
        shared: Counter[Table] = Counter()
        if night := plan.nights[played.when]:
            for key in played.scores:
                shared.update(by_player[night.pk, played.game, plan.names.who[key]])
            if numbered := by_number.get((night.pk, played.game, played.number)):
                shared.setdefault(numbered, 0)
        if shared:
            rival = min(shared, key=lambda table: (-shared[table], table.number))
            plan.differences.append(_difference(plan, played, rival, names))
        else:
            plan.tables.append(played)


def _difference(plan: Plan, played: Played, table: Table, names: Mapping[int, str]) -> Difference:
    stored = _listed([(names[member], score) for member, score in scores_at(table).items()])
    written = _listed([(plan.sheet.people[key].name, one) for key, one in played.scores.items()])
    if table.result is None:
        stored = f"No result yet: {stored}"
    elif table.result.void:
        stored = f"Void: {stored}"
    return Difference(table, str(played), stored, f"Void: {written}" if played.void else written)


def _listed(scores: list[tuple[str, int | Decimal | None]]) -> str:
    return ", ".join(
        name if score is None else f"{name} {float(score):g}" for name, score in scores
    )


def _plan_adjustments(plan: Plan, season: Season) -> None:
    stored: Counter[tuple[int | str, Decimal, str]] = Counter(
        (one.member_id, one.points, folded(one.why)) for one in season.adjustments.all()
    )
    for adjusted in plan.sheet.adjustments:
        reason = adjusted.reason or NO_REASON
        alike = plan.names.who[adjusted.person], adjusted.points, folded(reason)
        stored[alike] -= 1
        if stored[alike] < 0:
            plan.adjustments.append(adjusted)


def _plan_entries(plan: Plan, season: Season) -> None:
    people = plan.sheet.people
    written = {key: one.division for key, one in people.items() if one.division is not None}
    known = {folded(name): name for name in season.divisions}
    if not known:
        known = {folded(name): name for name in written.values() if name}
        plan.divisions = list(known.values())
        if len(known) > MAX_DIVISIONS:
            plan.obstacles.append(f"A sheet can name {MAX_DIVISIONS} divisions at most.")
    entered: dict[int | str, str] = dict(season.entries.values_list("member", "division"))
    books = books_of(season)
    # Someone with points but no entry is already in the lowest division.
    lowest = {*(score.member for score in books.scores), *books.adjustments} - {*entered}
    for key, name in written.items():
        who, division = plan.names.who[key], known.get(folded(name), "")
        if name and not division:
            plan.warnings.append(f"This season has no division {quoted(name)}.")
        if who in lowest and season.divisions[-1:] == [division]:
            continue
        if who not in entered:
            plan.entries[who] = division
        elif division and entered[who] != division:
            plan.warnings.append(f"{people[key].name} is not moved to {division}.")
    plan.warnings = list(dict.fromkeys(plan.warnings))
