"""One of the lobby's lists as HTML. Most people see the same, so each is rendered only once."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.faces import Face

YOUR_GAMES = "lobby/your_games.html"
OPEN_TABLES = "lobby/open_tables.html"
WATCH = "lobby/watch.html"


class Row(NamedTuple):
    """One line of a list. It holds no cards, so its template can show none."""

    game_id: str
    title: str
    about: str
    status: str = ""
    needs_you: bool = False
    faces: tuple[Face, ...] = ()
    ratings: tuple[tuple[str, str], ...] = ()  # by name


class Panel(NamedTuple):
    template: str
    rows: tuple[Row, ...]


@lru_cache(maxsize=256)
def html(panel: Panel, shown: Panel | None = None) -> SafeString:
    """For a page that has `shown`, the rows that have not changed are only named."""
    kept = set(shown.rows if shown else ())
    return render_to_string(panel.template, {"rows": panel.rows, "kept": kept})
