"""What importing a sheet would do. The preview shows it, and the import then does just that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from core.refusal import Refusal
from leagues.clubs.services.clubs import check_room
from leagues.imports.services import scoring
from leagues.imports.services.adjustments import sort_adjustments
from leagues.imports.services.names import Matching, Names
from leagues.imports.services.nights import Nights, match_nights
from leagues.imports.services.register import Register, alias_key
from leagues.imports.services.stored import Held, Score, Who, held_in, with_other_figures
from leagues.imports.services.tables import clues_in, scoring_twice, sort_tables
from leagues.limits import MAX_DIVISIONS, MAX_NIGHTS
from leagues.models import Club, Kind, Night, Season, Table
from leagues.scoring.points import show
from leagues.sheets.people import folded
from leagues.sheets.scores import points_that_differ
from leagues.sheets.sheet import Adjusted, Played, Sheet, When, quoted
from leagues.standings.services.standings import Books, books_of

MAX_NAMED = 6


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
    twins: dict[When, Night] = field(default_factory=dict)  # new, but with a stored one's results
    new_scoring: scoring.Scoring | None = None  # for a season that has no results yet

    @property
    def adds(self) -> bool:
        return self._adds_rows or self.only_answers

    @property
    def _adds_rows(self) -> bool:
        rows = self.names.new, self.tables, self.adjustments, self.entries, self.emails
        return any((*rows, self.new_scoring))

    @property
    def only_answers(self) -> bool:
        """All that is new is who some names are."""
        names = self.names
        return not self._adds_rows and any(one.person in names.answered for one in names.aliases)

    @property
    def fingerprint(self) -> str:
        nights = [night and (night.pk, night.cancelled) for night in self.nights.values()]
        parts = self.names.who, nights, self.tables, self.adjustments, self.entries, self.emails
        more = self.names.aliases, self.former, self.new_scoring
        return sha256(repr((parts, more)).encode()).hexdigest()

    def scored(self, season: Season) -> Season:
        """A copy of the season, with the scoring that it will have."""
        season = copy(season)
        for name, value in (self.new_scoring or scoring.scoring_of(season))._asdict().items():
            setattr(season, name, value)
        return season


def plan_import(
    club: Club,
    season: Season | None,
    sheet: Sheet,
    answers: Mapping[str, str],
    *,
    former: bool = False,
) -> Plan:
    register = Register(club)
    names = Matching(register, sheet, answers, {}).names
    plan = Plan(sheet, names, list(sheet.warnings), former=former)
    if season:
        _plan_season(plan, season, register, answers)
    elif any(person.division for person in sheet.people.values()):
        plan.warnings.append("Divisions belong to a season: import there to set them.")
    try:
        check_room(club, len(plan.names.new))
    except Refusal as refusal:
        plan.obstacles.insert(0, str(refusal))
    _plan_emails(plan, register)
    return plan


def _plan_season(
    plan: Plan, season: Season, register: Register, answers: Mapping[str, str]
) -> None:
    """Nights are known by their players and players by their tables, so names are matched twice."""
    sheet, held = plan.sheet, held_in(season, register.kept)
    who = _kept(plan.names, register)
    nights = match_nights(season, sheet, held, who)
    shared = [
        key
        for key, person in sheet.people.items()
        if len(register.named[folded(person.name)]) > 1 and not person.member_id
    ]
    if clues := clues_in(sheet, nights.matched, held, who, shared):
        plan.names = Matching(register, sheet, answers, clues).names
        who = _kept(plan.names, register)
        nights = match_nights(season, sheet, held, who)
    books = books_of(season)
    _plan_scoring(plan, books, held)
    scored = plan.scored(season)
    plan.warnings += points_that_differ(sheet, scored.ladders, scored.extras)
    plan.nights, plan.twins = nights.matched, nights.twins
    _plan_tables(plan, books, held, who, register.kept)
    _check_nights(plan, season, nights)
    _check_cup(plan, season, held)
    plan.adjustments, already, warnings = sort_adjustments(sheet, books, who, register.kept)
    plan.already += already
    plan.warnings += warnings
    _plan_entries(plan, books)


def _kept(names: Names, register: Register) -> Who:
    return {
        key: register.kept[who] if isinstance(who, int) else who for key, who in names.who.items()
    }


def _plan_emails(plan: Plan, register: Register) -> None:
    """Not for someone who has left, nor one that was imported before and has been cleared since."""
    for key, who in plan.names.who.items():
        person = plan.sheet.people[key]
        if isinstance(who, int) and person.email:
            member, alias = register.members[who], register.aliases.get(alias_key(key, person))
            cleared = alias and register.kept[alias.member_id] == who
            if member.active and not (member.email or member.user_id or cleared):
                plan.emails[who] = person.email


def _plan_scoring(plan: Plan, books: Books, held: list[Held]) -> None:
    if not (cell := plan.sheet.scoring):
        return
    written = scoring.from_cell(cell)
    if written is None:
        plan.warnings.append(f"The scoring {quoted(cell)} was not understood, and is left out.")
    elif written == scoring.scoring_of(books.season):
        return
    elif books.adjustments or any(table.standing for table in held):
        plan.warnings.append(
            f"The sheet’s season was scored another way: {scoring.in_words(written)}. "
            "This season has results, so it keeps its own scoring."
        )
    else:
        plan.new_scoring = written
        plan.warnings.append(
            "This season has no results yet, and takes the sheet’s scoring in place of its own: "
            f"{scoring.in_words(written)}."
        )


def _check_cup(plan: Plan, season: Season, held: list[Held]) -> None:
    """A bracket is read from its tables in order, so a new one would be taken for the final."""
    if not plan.tables:
        return
    cup = scoring.CUP.search(plan.sheet.scoring)
    if season.is_cup and held:
        plan.obstacles.append(
            "This cup has begun, so a sheet cannot add tables to it. "
            "Enter their results on the night’s page, or import into another season."
        )
    elif cup and cup[0] != scoring.cup_part(season):
        plan.warnings.append(
            f"The sheet is of a knock-out cup with tables of {cup[1]}, and {cup[2]} through from "
            "each. To keep its bracket and winner, import it into a new cup with those settings."
        )


def _check_nights(plan: Plan, season: Season, nights: Nights) -> None:
    if season.nights.count() + list(plan.nights.values()).count(None) > MAX_NIGHTS:
        plan.obstacles.append(f"A season can have {MAX_NIGHTS} nights at most.")
    _allow_one_final(plan, season)
    plan.warnings += [
        f"{when} was imported or entered before, and is now {plan.nights[when]}. "
        "If the sheet means another night, add that night to the calendar first."
        for when in nights.moved
    ]
    undated = [when for when, night in plan.nights.items() if when.month_day and not night]
    if undated and any(night.dated for night in season.nights.all()):
        plan.warnings.append(
            f"Not in the season’s calendar, and added with no date: {some(undated)}. "
            "To keep the nights in order, write the year in the sheet."
        )
    gaining = {played.when for played in plan.tables if not played.void}
    for when, night in plan.nights.items():
        if night and night.final and not when.final:
            plan.warnings.append(f"{when} is this season’s final, so its tables give no points.")
        if night and is_replaced_final(night):
            plan.warnings.append(
                f"{when} stays cancelled and decides nothing, since the season has another final."
            )
        elif night and night.cancelled and when in gaining:
            plan.warnings.append(f"{night} was cancelled. Importing its results puts it back on.")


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


def _plan_tables(
    plan: Plan, books: Books, held: list[Held], who: Who, kept: Mapping[int, int]
) -> None:
    tables = sort_tables(plan.sheet, plan.nights, held, who)
    plan.tables, plan.already = tables.new, tables.already
    plan.obstacles += scoring_twice(plan.sheet, tables.new, plan.names.who)
    if tables.corrected:
        plan.warnings.append(
            f"Corrected or voided here since, and left as they now stand: {some(tables.corrected)}."
        )
    if other := with_other_figures(books.season, tables.figured, who, kept):
        plan.warnings.append(
            "Here already with the same places but other figures beside them, and left as they "
            f"stand: {some(other)}. To change a table’s figures, correct its result."
        )
    if tables.put_off:
        games = (f"{played} becomes game {game}" for played, game in tables.put_off)
        plan.warnings.append(f"Nobody scores twice in one game, so {some(games)}.")
    stored = Table.objects.in_bulk({rival.pk for _, rival in tables.differing})
    labels: dict[int | str, str] = {key: plan.sheet.people[key].name for key in plan.names.new}
    labels.update(books.labels.items())
    placed = {score.table for score in books.scores if score.place is not None}
    summed: dict[When, int] = {}
    for played, rival in tables.differing:
        if played.points and rival.pk in placed:
            summed[played.when] = rival.night
            continue
        here = _listed((labels.get(pk, ""), score) for pk, score in rival.players.items())
        written = _listed((labels.get(who[key], ""), one) for key, one in played.scores.items())
        if rival.standing is None:
            here = f"No result yet: {here}"
        elif rival.standing.void:
            here = f"Void: {here}"
        written = f"Void: {written}" if played.void else written
        plan.differences.append(Difference(stored[rival.pk], str(played), here, written))
    _compare_points(plan, books, summed, who)


def _compare_points(plan: Plan, books: Books, nights: Mapping[When, int], who: Who) -> None:
    """Points cannot be set beside one table's places, only beside what the whole night gave."""
    here: dict[tuple[int, int | str], Fraction] = defaultdict(Fraction)
    for score in books.scores if nights else ():
        here[score.night, score.member] += score.points
    written: dict[When, dict[str, Fraction]] = {when: defaultdict(Fraction) for when in nights}
    for played in plan.sheet.tables:
        for key, points in played.scores.items() if played.points and played.when in nights else ():
            written[played.when][key] += Fraction(points or 0)
    for when, sums in written.items():
        differing = [
            f"{plan.sheet.people[key].name} has {stored} here and {show(points)} in the sheet"
            for key, points in sums.items()
            if (stored := show(here[nights[when], who[key]])) != show(points)
        ]
        if differing:
            plan.warnings.append(f"{when} has tables here, and they stand. {some(differing)}.")
        else:
            plan.already += 1


def _listed(scores: Iterable[tuple[str, Score]]) -> str:
    return ", ".join(
        name if score is None else f"{name} {float(score):g}" for name, score in scores
    )


def some(things: Iterable[object], between: str = "; ") -> str:
    names = [str(thing) for thing in things]
    more = len(names[MAX_NAMED:])
    return between.join(names[:MAX_NAMED]) + (f" and {more} more" if more else "")


def _taken_out(season: Season) -> set[int]:
    steps = season.steps.filter(kind=Kind.DIVISIONS, backwards=False, undone_by=None)
    moves = (move for facts in steps.values_list("facts", flat=True) for move in facts["moves"])
    return {member for member, _, division in moves if not division}


def _plan_entries(plan: Plan, books: Books) -> None:
    people, season = plan.sheet.people, books.season
    written = {key: one.division for key, one in people.items() if one.division is not None}
    known = {folded(name): name for name in season.divisions}
    if not known:
        known = {folded(name): name for name in written.values() if name}
        plan.divisions = list(known.values())
        if len(known) > MAX_DIVISIONS:
            plan.obstacles.append(f"A sheet can name {MAX_DIVISIONS} divisions at most.")
    entered: dict[int | str, str] = dict(season.entries.values_list("member", "division"))
    taken_out = _taken_out(season)
    # Someone with points but no entry is already in the lowest division.
    lowest = {*(score.member for score in books.scores), *books.adjustments} - {*entered}
    for key, name in written.items():
        who, division = plan.names.who[key], known.get(folded(name), "")
        if name and not division:
            plan.warnings.append(f"This season has no division {quoted(name)}.")
        if who in lowest and division in ("", *season.divisions[-1:]):
            continue
        if who in taken_out and who not in entered:
            plan.warnings.append(f"{people[key].name} was taken out of a division, and stays out.")
        elif who not in entered:
            plan.entries[who] = division
        elif division and entered[who] != division:
            plan.warnings.append(f"{people[key].name} is not moved to {division}.")
    plan.warnings = list(dict.fromkeys(plan.warnings))
