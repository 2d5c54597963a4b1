"""Finding the header row unaided, and where the rows below it end."""

import re
from itertools import islice, pairwise

from leagues.sheets.columns import SAMPLE, Column, columns_of, header_at
from leagues.sheets.headings import (
    HEADER_WITHIN,
    LONGEST_HEADING,
    NAMING,
    WHEN,
    finisher_of,
    meaning_of,
)
from leagues.sheets.sheet import Line
from leagues.sheets.values import is_figure, plain

GLANCE = 60  # columns that are enough to tell a header by
OPENERS = {*NAMING, *WHEN, "place"}
SOME_NAME = re.compile(r".*\b(nick|user|sur|screen)?names?\W*")


def unmerged(lines: list[Line]) -> list[Line]:
    """A title or a remark merged across a row is written once."""
    return [_once(line) for line in lines]


def _once(line: Line) -> Line:
    filled = list(filter(None, line.cells))
    if len(filled) < 3 or filled.count(filled[0]) < len(filled) or is_figure(filled[0]):
        return line
    return Line(line.number, line.cells[: line.cells.index(filled[0]) + 1])


def glance(lines: list[Line], columns: int = GLANCE) -> list[Line]:
    top = lines[: HEADER_WITHIN + SAMPLE]
    return [Line(line.number, line.cells[:columns]) for line in top]


def header_rows(lines: list[Line]) -> list[int]:
    """The indexes of lines that could be the header, the likeliest first."""
    lines, scores = glance(lines), {}
    for index in range(min(len(lines), HEADER_WITHIN)):
        if index and _same_shape(lines[index - 1], lines[index]):
            continue
        headings, filled = header_at(lines, index)
        columns = columns_of(headings, lines[filled.stop : filled.stop + SAMPLE])
        if index == filled.start and (score := _score(columns, first=index == 0)):
            scores[index] = score, len(set(headings) - {""}) > 1
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _same_shape(above: Line, line: Line) -> bool:
    """Figures in the very columns that have them in the row above make a row data."""
    upper, lower = (
        [(at, is_figure(cell)) for at, cell in enumerate(one.cells) if cell]
        for one in (above, line)
    )
    return upper == lower and any(figure for _, figure in lower)


def _score(columns: list[Column], first: bool) -> int:
    """How many headings are understood, or 0 for a row of data."""
    headed = [column for column in columns if column.heading]
    said = {column.meaning for column in headed if not _recurs(column)} - {None}
    figures = [column for column in headed if is_figure(column.heading)]
    counted = [int(one.heading) for one in figures if one.night and one.heading.isdecimal()]
    orderly = len(counted) == len(set(counted)) and sorted(counted) in (counted, counted[::-1])
    nights = [column for column in headed if column.night and (orderly or column not in figures)]
    if said & NAMING:
        names = next(column for column in headed if column.meaning in NAMING)
        after_figures = counted and figures[0].at < names.at and 1 not in counted
        return 0 if after_figures else len(said) + len(nights)
    if not orderly or not headed or not headed[0].below:
        return 0
    if any(meaning_of(cell) in NAMING for cell in headed[0].below[0].cells):  # so this is a title
        return 0
    if (first or len(headed) > 1) and any(has_names(column) for column in headed):
        return len(said) + len(nights) + 1
    return _score_without_names(columns, len(said), nights)


def _score_without_names(columns: list[Column], said: int, nights: list[Column]) -> int:
    headed = [column for column in columns if column.heading]
    finishers = [one for one in headed if finisher_of(one.heading) and one.holds == "words"]
    if len(finishers) > 1 and 1 in (finisher_of(one.heading) for one in finishers):
        return said + len(finishers)
    if nights:
        plain_nights = [one for one in nights if not is_figure(one.heading)]
        corner = next((one for one in columns if one.holds == "words"), None)
        scored = all(one.holds in ("numbers", "") for one in nights)
        from_one = [one.heading for one in nights[:2]] == ["1", "2"]
        sure = plain_nights or (from_one and corner and not corner.heading)
        if corner and nights[0].at < corner.at:
            return 0
        return said + len(nights) if scored and sure and (corner or len(nights) > 1) else 0
    dated = next((one for one in columns if one.meaning in WHEN or one.holds == "nights"), None)
    if dated and not any(is_figure(one.heading) for one in headed) and _data_follows(dated):
        players = [one for one in headed if one.unknown and one.holds == "numbers"]
        if len(players) > 1 or (said and len(headed) > 2):
            return said + len(players)
    return said if said > 1 else 0


def _data_follows(dated: Column) -> bool:
    cells = dated.below[0].cells if dated.below else []
    titled = dated.meaning in ("date", "night") or dated.holds in ("nights", "numbers")
    return titled and any(dated.cells[:1]) and not any(map(meaning_of, cells))


def has_names(column: Column) -> bool:
    """Under a heading such as “Display name”."""
    return (
        bool(SOME_NAME.fullmatch(plain(column.heading[:LONGEST_HEADING])))
        and column.holds == "words"
    )


def _recurs(column: Column) -> bool:
    """As “Member” does down a column of roles. A header repeated whole is another matter."""
    return bool(column.meaning) and column.cells.count(column.heading) * 2 > len(column.cells)


def end_of_block(header: list[Line], body: list[Line]) -> int:
    """How many lines come before a blank row and the header of another table."""
    own = [[plain(cell) for cell in line.cells if cell] for line in header]
    after_gaps = (
        (count, list(filter(None, line.cells)))
        for count, (above, line) in enumerate(pairwise(body), 1)
        if line.number > above.number + 1
    )
    openings = (
        count
        for count, cells in after_gaps
        if len(cells) > 1 and meaning_of(cells[0]) in OPENERS and list(map(plain, cells)) not in own
        if not all(map(is_figure, cells[1:]))
    )
    tried = islice(openings, HEADER_WITHIN)
    return next((count for count in tried if _is_header(body, count)), len(body))


def _is_header(lines: list[Line], index: int) -> bool:
    near = [Line(line.number, line.cells[:GLANCE]) for line in lines[index : index + 5]]
    headings, filled = header_at(near, 0)
    return _score(columns_of(headings, near[filled.stop :]), first=False) > 1
