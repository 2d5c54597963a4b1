"""The table of standings, as a club's first page and the full standings both show it."""

from typing import Any

from accounts import faces
from leagues.models import Member, Season
from leagues.scoring.points import show
from leagues.scoring.standings import Row
from leagues.standings.services.by_night import ByNight, Move
from leagues.standings.services.standings import eligible, making_the_cut

RECENT = 5
WAYS = {"up": "up", "down": "down", "new": "new", "": ""}  # the words, by code


def rankings(progress: ByNight, me: Member | None, most: int | None = None) -> list[dict[str, Any]]:
    """Each division that has anyone in it. Past `most` rows, only the reader's own is kept."""
    divisions = []
    for level, (name, moves) in enumerate(progress.moves(len(progress.nights))):
        rows = [move.row for move in moves]
        cut = _last_in_the_final(progress.season, rows) if level == 0 else 0
        shown = max(most or len(rows), cut)
        lines = [
            _line(move, progress, me) | {"last_in_final": at == cut, "after_gap": at > shown + 1}
            for at, move in enumerate(moves, 1)
            if at <= shown or (me and move.row.member == me.pk)
        ]
        if lines:
            divisions.append({"name": name, "rows": rows, "lines": lines, "cut": cut})
    return divisions


def _last_in_the_final(season: Season, rows: list[Row]) -> int:
    """How many rows are above the final's line. It has none once the standings do not decide."""
    seated = season.nights.filter(final=True, cancelled=False, tables__published=True)
    if season.closed_at or season.finalists.filter(active=True).exists() or seated.exists():
        return 0
    active = {member.pk for member in season.club.labels if member.active}
    through = making_the_cut(season, eligible(rows, active))
    if not through or len(through) < season.final_size:
        return 0
    return rows.index(through[-1]) + 1


def _line(move: Move, progress: ByNight, me: Member | None) -> dict[str, Any]:
    """Ready-made text, which a template sets out far quicker than numbers in a long table."""
    row = move.row
    way = "up" if move.climb > 0 else "down" if move.climb else ""
    if move.was is None and len(progress.nights) > 1:
        way = "new"
    return {
        "member": str(row.member),
        "mine": me is not None and row.member == me.pk,
        "rank": str(row.rank),
        "level": len(row.sharing) > 1,
        "qualified": row.qualified,
        "face": faces.draw(progress.season.club.avatars[row.member]),
        "name": row.name,
        "recent": [str(score.place or "–") for score in row.scores[-RECENT:]],
        "played": str(row.played),
        "won": str(row.wins),
        "points": show(row.points),
        "way": way,
        "way_in_words": WAYS[way],
        "steps": str(move.steps or ""),
    }
