"""The one way in, for the upload page and the `standings` command alike."""

from leagues.limits import MAX_NIGHTS
from leagues.sheets.files import pages_of
from leagues.sheets.grid import read_grid
from leagues.sheets.headings import Header, header_of
from leagues.sheets.results import read_results
from leagues.sheets.roster import read_bare_list, read_roster
from leagues.sheets.sheet import Line, Sheet, Unreadable, quoted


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
