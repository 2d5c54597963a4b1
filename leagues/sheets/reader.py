"""The one way in, for the upload page and the `standings` command alike."""

from typing import Any

from leagues.limits import MAX_NIGHTS
from leagues.sheets.choices import LAYOUTS, Choices, Doubt, Reading, meanings_for
from leagues.sheets.files import pages_of
from leagues.sheets.grid import read_grid
from leagues.sheets.headings import Header, header_of
from leagues.sheets.results import read_results
from leagues.sheets.roster import read_bare_list, read_roster
from leagues.sheets.sheet import Line, Sheet, Unreadable, quoted

__all__ = ["LAYOUTS", "Choices", "Doubt", "Reading", "meanings_for", "read_sheet", "understand"]
UNAIDED = Choices()


def read_sheet(data: bytes, day_first: bool = True) -> Sheet:
    """Raises Unreadable. `day_first` is heeded only if the dates leave it open."""
    notes: list[str] = []
    pages = {title: lines for title, lines in pages_of(data, notes).items() if lines}
    if not pages:
        raise Unreadable("There is nothing in that sheet.")
    headers = {title: header_of(lines) for title, lines in pages.items()}
    best = ("results", "grid", "roster", "list")
    title = min(pages, key=lambda title: best.index(_kind(headers[title])))
    if len(pages) > 1:
        notes.append(f"Of the workbook’s {len(pages)} sheets, only {quoted(title)} was read.")
    sheet = _read(headers[title], pages[title], day_first)
    if not sheet.people:
        raise Unreadable("That sheet has a header, but nobody below it.")
    nights = {table.when for table in sheet.tables}
    if len(nights) > MAX_NIGHTS:
        raise Unreadable(f"That has over {MAX_NIGHTS} nights, the most a season can have.")
    sheet.warnings[:0] = notes + _left_out(headers[title], sheet.kind)
    return sheet


def understand(book: Any, choices: Choices = UNAIDED) -> Reading:
    """Never raises: what is wrong is in the reading's `problem`."""
    pages = {title: lines for title, lines in book.pages.items() if lines}
    if not pages:
        return Reading(choices, problem="There is nothing in that sheet.")
    title = choices.worksheet if choices.worksheet in pages else next(iter(pages))
    lines, day_first = pages[title], choices.day_first is not False
    reading = Reading(Choices(title, 0, "roster", {}, "places", day_first), lines)
    try:
        header = header_of(lines)
        if header:
            reading.headings = header.line.cells
            columns = dict.fromkeys(range(len(reading.headings)), "ignore")
            columns |= dict.fromkeys(header.nights, "score")
            columns |= {at: meaning for meaning, at in header.columns.items()}
            row, layout = header.line.number, _kind(header)
            reading.choices = Choices(title, row, layout, columns, "places", day_first)
        reading.sheet = _read(header, lines, day_first)
    except Unreadable as refusal:
        reading.problem = str(refusal)
    return reading


def _kind(header: Header | None) -> str:
    if header is None:
        return "list"
    columns = header.columns.keys()
    if "table" in columns or ("place" in columns and not header.nights):
        return "results"
    if header.nights:
        return "results" if "place" in columns and columns & {"date", "night"} else "grid"
    return "roster"


def _read(header: Header | None, lines: list[Line], day_first: bool) -> Sheet:
    if header is None:
        return read_bare_list(lines)
    kind, body = _kind(header), header.body(lines)
    if kind == "roster":
        return read_roster(header, body)
    return (read_grid if kind == "grid" else read_results)(header, body, day_first)


def _left_out(header: Header | None, kind: str) -> list[str]:
    if header is None:
        return []
    used = {*header.columns.values(), *(header.nights if kind == "grid" else ())}
    others = [quoted(cell) for at, cell in enumerate(header.line.cells) if cell and at not in used]
    return [f"Columns left out: {', '.join(others[:20])}."] if others else []
