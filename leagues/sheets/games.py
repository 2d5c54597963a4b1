"""A row for each game, with the names in finishing order."""

import re
from collections.abc import Collection

from leagues.sheets.headings import Header
from leagues.sheets.people import NAMESAKES, Names, folded
from leagues.sheets.sheet import Line, Sheet
from leagues.sheets.tables import Numbering, calendar_of, check_row, rows_by_night

NOBODY = {"", "-", "--", "–", "—", "n/a"}
TIED = re.compile(r"[/&+,;=]| and ")


def read_games(header: Header, body: list[Line], day_first: bool, places: list[int]) -> Sheet:
    """`places` has the place of each column in `header.nights`."""
    calendar, names, numbering = calendar_of(header, body, day_first), Names(), Numbering(header)
    sheet = Sheet("results", names.found, unclear_date=calendar.unclear)
    known = set(map(folded, {line.cell(at) for line in body for at in header.nights})) - {""}
    for when, line in rows_by_night(header, body, calendar, sheet):
        scores: dict[str, int] = {}
        for at, place in zip(header.nights, places, strict=True):
            for name in _names_in(line.cell(at), known):
                if (key := names.key_of(line, name)) in scores:
                    raise line.wrong(f"{name} is in this game twice. {NAMESAKES}")
                scores[key] = place
        if scores:
            table = numbering.table(when, line, scores)
            table.scores.update(scores)
            check_row(table, line, one_table=True)
            sheet.tables.append(table)
    sheet.warnings += [
        f"“{person.name}” was read as one player. For a tie, give each name a column."
        for person in sheet.people.values()
        if re.search(r"[/&+]| and ", person.name)
    ]
    return sheet


def _names_in(cell: str, known: Collection[str]) -> list[str]:
    """“Ann / Bob” is a tie, if both also play under their own names."""
    if cell.lower() in NOBODY:
        return []
    parts = TIED.split(cell)
    if len(parts) > 1 and all(folded(part) in known for part in parts):
        return [part.strip() for part in parts]
    return [cell]
