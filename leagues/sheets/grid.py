"""Players one way and nights the other, with points or places where they cross."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from leagues.scoring.points import show
from leagues.sheets.dates import Calendar
from leagues.sheets.headings import HEADING_JOIN, Header, night_in
from leagues.sheets.people import NAMESAKES, Names, People
from leagues.sheets.sheet import Line, Played, Sheet, When, quoted
from leagues.sheets.tables import Numbering, calendar_of, check_places, check_row, rows_by_night
from leagues.sheets.totals import carry_forward, names_alone
from leagues.sheets.values import is_absent, number_in, place_in, points_in

ROUNDING = Decimal("0.011")
HALF_A_CENT = Decimal("0.005")  # by which each night may have been rounded
WRONG_TOTAL = (
    "Row {row}: the total for {name} is {written}, but the nights add up to {sum}. "
    "The nights are read, and the total is left out."
)
WRONG_ADJUSTED_TOTAL = (
    "Row {row}: the total for {name} is {written}, but the nights and the adjustment add up to "
    "{sum}. Those are read, and the total is left out."
)


class Total(NamedTuple):
    """A row's total as it is written, and what it could be made of."""

    line: Line
    written: str
    nights: list[int | Decimal]
    adjustment: Decimal

    @property
    def in_full(self) -> Decimal:
        return self.adjustment + sum(self.nights)

    def agrees(self, points: Decimal) -> bool:
        stated, leeway = number_in(self.written), HALF_A_CENT * (len(self.nights) + 1)
        return stated is not None and abs(stated - points) < max(ROUNDING, leeway)


def read_grid(header: Header, body: list[Line], day_first: bool, places: bool = False) -> Sheet:
    """A row for each player."""
    people = People(header, body)
    sheet = Sheet("grid", people.found)
    nights = _nights(header, day_first, places, sheet)
    totals = []
    for key, line in people.one_to_a_row(body):
        scores = _scores(header, line, places)
        for at, score in scores.items():
            nights[at].scores[key] = score
        adjustment = header.read(line, "adjustment")
        carry_forward(sheet, key, line, adjustment)
        written = header.read(line, "total") or header.read(line, "points")
        if written and not places:
            adjusted = number_in(adjustment) or Decimal()
            totals.append(Total(line, written, list(scores.values()), adjusted))
    sheet.warnings += _totals_that_differ(header, totals) + names_alone(header, body)
    sheet.tables = [night for night in nights.values() if night.scores]
    for table in sheet.tables if places else ():
        check_places(table, header.line)
    return sheet


def read_turned(header: Header, body: list[Line], day_first: bool, places: bool) -> Sheet:
    """A row for each night, or for each game of one."""
    calendar, names, numbering = calendar_of(header, body, day_first), Names(), Numbering(header)
    sheet = Sheet("grid", names.found, unclear_date=calendar.unclear)
    top = header.line
    keys = {at: names.key_of(top, top.cell(at).split(HEADING_JOIN)[0]) for at in header.nights}
    for key, count in Counter(keys.values()).items():
        if count > 1:
            raise top.wrong(f"{count} columns are headed {sheet.people[key].name}. {NAMESAKES}")
    for when, line in rows_by_night(header, body, calendar, sheet):
        if scores := {keys[at]: score for at, score in _scores(header, line, places).items()}:
            table = numbering.table(when, line, scores)
            table.scores.update(scores)
            table.points = not places
            if places:
                check_row(table, line, one_table=bool(header.read(line, "table")))
            sheet.tables.append(table)
    return sheet


def _nights(header: Header, day_first: bool, places: bool, sheet: Sheet) -> dict[int, Played]:
    top = header.line
    labels = {
        at: night_in(top.cell(at)) or top.cell(at).split(HEADING_JOIN)[0] for at in header.nights
    }
    calendar = Calendar(labels.values(), day_first)
    sheet.unclear_date = calendar.unclear
    games: Counter[When] = Counter()
    nights = {}
    for week, (at, label) in enumerate(labels.items(), 1):
        when = calendar.when(top, label) if label else When.of_week(week)
        games[when] += 1
        nights[at] = Played(when, games[when], points=not places)
        if games[when] == 2 and HEADING_JOIN not in top.cell(at):
            sheet.warnings.append(f"More than one column is headed {when}. Each counts as a game.")
    return nights


def _scores(header: Header, line: Line, places: bool) -> dict[int, int | Decimal]:
    """By column, for those who played."""
    width = len(header.line.cells)
    if width and any(map(str.isdigit, line.cells[max(width, header.nights[-1] + 1) :])):
        raise line.wrong("it has more cells than the header. Is a decimal comma splitting one?")
    scores: dict[int, int | Decimal] = {}
    cells, end = line.cells, len(line.cells)
    for at in header.nights:
        if at >= end:
            break
        if not (text := cells[at]):
            continue
        if not places:
            if (points := points_in(line, text)) is not None:
                scores[at] = points
        elif not is_absent(text) and (place := place_in(line, text, "")):
            scores[at] = place
    return scores


def _totals_that_differ(header: Header, totals: list[Total]) -> list[str]:
    """They say nothing of what will count, since the season may drop a player's worst games."""
    differing = [total for total in totals if not total.agrees(total.in_full)]
    if differing and (best := _best_counted(totals)):
        return [
            f"The totals match each player’s best {best} of {len(header.nights)} nights. "
            "All the nights are read, and the totals are left out."
        ]
    return [
        (WRONG_ADJUSTED_TOTAL if total.adjustment else WRONG_TOTAL).format(
            row=total.line.number,
            name=header.name(total.line),
            written=quoted(total.written),
            sum=show(Fraction(total.in_full)),
        )
        for total in differing
    ]


def _best_counted(totals: list[Total]) -> int | None:
    """How many of each player's best nights give every total, if any number does."""
    counts = list(range(1, max(len(total.nights) for total in totals)))
    for total in totals:
        best_first = map(Decimal, sorted(total.nights, reverse=True))
        fits = list(map(total.agrees, accumulate(best_first, initial=total.adjustment)))
        counts = [count for count in counts if fits[min(count, len(total.nights))]]
    return max(counts, default=None)
