"""Finding unaided which worksheet to read."""

from leagues.sheets.block import block_of
from leagues.sheets.choices import NO_HEADER_ROW, Choices, Doubt
from leagues.sheets.header_row import GLANCE, glance
from leagues.sheets.headings import DATING
from leagues.sheets.sheet import Line, quoted

WORKSHEETS_TRIED = 30
COLUMNS_TRIED = 300  # shared between them, so that many worksheets take no longer than five
BEST_FIRST = ("places", "grid", "games", "results", "turned", "totals", "roster", "no header")


def worksheet_of(pages: dict[str, list[Line]]) -> tuple[str, list[Doubt]]:
    """The first of those that say most about each game."""
    if len(pages) == 1:
        return next(iter(pages)), []
    tried = list(pages)[:WORKSHEETS_TRIED]
    width = min(COLUMNS_TRIED // len(tried), GLANCE)
    ranks = {title: _rank(glance(pages[title], width)) for title in tried}
    best, *others = sorted(ranks, key=ranks.__getitem__)
    rivals = [quoted(title) for title in others if ranks[title] < BEST_FIRST.index("roster")]
    sentence = (
        f"The worksheet {quoted(best)} was read. Results are also in {', '.join(rivals[:5])}."
    )
    return best, [Doubt("worksheet", sentence)] if rivals else []


def _rank(lines: list[Line]) -> int:
    block = block_of(lines, Choices())
    if block.choices.header_row == NO_HEADER_ROW or not block.rows:
        return BEST_FIRST.index("no header")
    columns = block.header.columns.keys()
    if block.choices.layout == "results" and not columns & DATING:
        return BEST_FIRST.index("totals")
    return BEST_FIRST.index("places" if "place" in columns else block.choices.layout)
