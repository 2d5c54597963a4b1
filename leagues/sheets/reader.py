"""The one way in, for the upload page and the `standings` command alike."""

from collections import Counter
from dataclasses import replace
from itertools import compress

from leagues.limits import MAX_NIGHTS
from leagues.sheets.block import Block, block_of, is_plain_list
from leagues.sheets.book import Book
from leagues.sheets.choices import (
    FINISHERS,
    IGNORE,
    MAX_COLUMNS,
    NO_HEADER_ROW,
    REPEATABLE,
    Choices,
    Doubt,
    Reading,
    meanings_for,
)
from leagues.sheets.files import open_book
from leagues.sheets.games import read_games
from leagues.sheets.grid import read_grid, read_turned
from leagues.sheets.headings import NAMING, meaning_of
from leagues.sheets.results import read_results
from leagues.sheets.roster import prose_in, read_bare_list, read_roster
from leagues.sheets.sheet import MAX_GAME_ROWS, MAX_RESULTS, Line, Sheet, Unreadable, quoted
from leagues.sheets.totals import read_totals
from leagues.sheets.worksheets import worksheet_of

UNAIDED = Choices()
MOST_WARNINGS = 100
NO_NAMES = "no column was found to hold the players’ names. Add a column of names, or say which."
NUMBERS_AS_NAMES = "{} holds numbers, not names. Add a column of names, or say which."
NO_RESULTS = {
    "games": "no columns were found to hold the names in finishing order.",
    "grid": "no column was found to hold a night’s results.",
    "turned": "no column was found to hold a player’s results.",
}


def read_sheet(data: bytes, day_first: bool = True) -> Sheet:
    """Raises Unreadable, and gives doubts as warnings. `day_first` is for unclear dates."""
    reading = understand(open_book(data), Choices(day_first=day_first))
    if reading.sheet is None:
        raise Unreadable(reading.problem)
    reading.sheet.warnings += [doubt.sentence for doubt in reading.doubts]
    return reading.sheet


def understand(book: Book, choices: Choices = UNAIDED) -> Reading:
    """Never raises: what is wrong is in the reading's `problem`."""
    given = Choices.from_json(choices.to_json())
    pages = {title: lines for title, lines in book.pages.items() if lines}
    if not pages:
        nothing = Choices("", NO_HEADER_ROW, "roster", {}, "points", True)
        return Reading(nothing, problem="There is nothing in that sheet.")
    if given.worksheet is not None and given.worksheet in pages:
        title, doubts = given.worksheet, list[Doubt]()
    else:
        title, doubts = worksheet_of(pages)
    block = block_of(pages[title], given)
    chosen = replace(block.choices, worksheet=title, day_first=given.day_first is not False)
    reading = Reading(chosen, pages[title], block.headings, doubts=doubts + block.doubts)
    try:
        sheet = _read(block._replace(choices=chosen), given)
        _check_size(sheet)
    except Unreadable as refusal:
        reading.problem = f"Worksheet {quoted(title)}. {refusal}" if title else str(refusal)
        return reading
    notes = list(book.notes)
    if len(pages) > 1:
        notes.append(f"Of the workbook’s {len(pages)} sheets, only {quoted(title)} was read.")
    sheet.warnings = notes + _left_out(block) + _not_too_many(sheet.warnings)
    reading.sheet = sheet
    if sheet.kind == "roster" and (prose := prose_in(sheet)):
        if given.header_row is None:
            reading.doubts.append(Doubt("header_row", prose))
        else:  # perhaps remembered from another sheet, so it is still said
            sheet.warnings.append(prose)
    if sheet.unclear_date and given.day_first is None:
        sentence = (
            f"Dates such as {quoted(sheet.unclear_date)} could be day-first or month-first. "
            "They were read day-first."
        )
        reading.doubts.append(Doubt("day_first", sentence))
    return reading


def _read(block: Block, given: Choices) -> Sheet:
    choices, header, rows = block.choices, block.header, block.rows
    day_first, places = bool(choices.day_first), choices.values == "places"
    if is_plain_list(choices, given):
        return read_bare_list(rows)
    _check_columns(block)
    _check_amount(block)
    match choices.layout:
        case "results":
            return read_results(header, rows, day_first)
        case "games":
            finishes = [FINISHERS[choices.columns[at]] for at in header.nights]
            return read_games(header, rows, day_first, finishes)
        case "grid":
            return read_grid(header, rows, day_first, places)
        case "turned":
            return read_turned(header, rows, day_first, places)
        case "totals":
            return read_totals(header, rows)
    if choices.header_row == NO_HEADER_ROW and header.columns.keys() <= {"player", "email"}:
        kept = header.columns.values()
        return read_bare_list([Line(row.number, list(map(row.cell, kept))) for row in rows])
    return read_roster(header, rows)


def _check_columns(block: Block) -> None:
    layout, top, found = block.choices.layout, block.header.line, block.header.columns.keys()
    for code, count in Counter(block.choices.columns.values()).items():
        if count > 1 and code not in REPEATABLE:
            label = quoted(meanings_for(layout)[code])
            raise Unreadable(f"{count} columns are chosen as {label}. Only one can be.")
    if layout == "turned" and top.number == NO_HEADER_ROW:
        raise Unreadable("With a column for each player, the header row must give their names.")
    if layout not in ("games", "turned") and not found & NAMING:
        raise top.wrong(_why_no_names(block))
    if layout in NO_RESULTS and not block.header.nights:
        raise top.wrong(NO_RESULTS[layout])
    if layout == "games" and len(block.header.nights) == 1:
        raise top.wrong("only one place has a column of names. A game needs all its places.")
    if layout == "totals" and "total" not in found:
        raise top.wrong("no column was found to hold the totals.")


def _why_no_names(block: Block) -> str:
    for at, heading in enumerate(block.headings):
        if meaning_of(heading) in NAMING and any(row.cell(at).isdecimal() for row in block.rows):
            return NUMBERS_AS_NAMES.format(quoted(heading))
    return NO_NAMES


def _check_amount(block: Block) -> None:
    """Before the results are read, which is what takes the time."""
    layout = block.choices.layout
    for row in block.rows if layout in ("grid", "turned") else ():
        if any(row.cells[MAX_COLUMNS:]):
            raise row.wrong(f"it has over {MAX_COLUMNS:,} columns, the most that a grid can have.")
    if layout in ("games", "turned") and len(block.rows) > MAX_GAME_ROWS:
        raise Unreadable(f"That has over {MAX_GAME_ROWS:,} games. Bring one season at a time.")
    scored = set(block.header.nights)
    read = [at in scored for at in range(max(scored, default=-1) + 1)]
    if sum(sum(map(bool, compress(row.cells, read))) for row in block.rows) > MAX_RESULTS:
        raise Unreadable(f"That has over {MAX_RESULTS:,} results. Bring one season at a time.")


def _check_size(sheet: Sheet) -> None:
    if not sheet.people:
        raise Unreadable("That sheet has a header, but nobody below it.")
    if len({table.when for table in sheet.tables}) > MAX_NIGHTS:
        raise Unreadable(f"That has over {MAX_NIGHTS} nights, the most a season can have.")


def _left_out(block: Block) -> list[str]:
    meant = list(zip(block.headings, block.choices.columns.values(), strict=True))
    others = dict.fromkeys(quoted(heading) for heading, code in meant if heading and code == IGNORE)
    return [f"Columns left out: {', '.join(list(others)[:20])}."] if others else []


def _not_too_many(warnings: list[str]) -> list[str]:
    if len(warnings) <= MOST_WARNINGS + 1:
        return warnings
    return [
        *warnings[:MOST_WARNINGS],
        f"There are {len(warnings) - MOST_WARNINGS:,} more warnings.",
    ]
