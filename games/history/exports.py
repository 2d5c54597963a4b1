"""A history as a file. The iterators are async because Django buffers a sync one under ASGI."""

import json
from collections.abc import AsyncIterator, Callable
from datetime import tzinfo

from asgiref.sync import sync_to_async
from django.db.models import QuerySet

from core.spreadsheets import BYTE_ORDER_MARK, csv_line
from games.display.words.house_rules import rules_name
from games.history.listing import Bookmark, Row, older, rows_of
from games.models import Seat
from games.services.records import record_of
from games.services.table import GameTable

CSV_BATCH = 200
RECORD_BATCH = 10  # each is replayed through the rules
COLUMNS = (
    "Finished",
    "Time zone",
    "Place",
    "Players",
    "Opponents",
    "Rules",
    "Rated",
    "With bots",
    "Rating change",
    "Rating after",
    "Link",
)


async def spreadsheet(seats: QuerySet[Seat], zone: tzinfo, site: str) -> AsyncIterator[str]:
    def lines(batch: list[Seat]) -> str:
        return "".join(csv_line(_cells(row, zone, site)) for row in rows_of(batch))

    yield BYTE_ORDER_MARK + csv_line(COLUMNS)
    async for chunk in _in_batches(seats.defer("game__snapshot", "game__chat"), CSV_BATCH, lines):
        yield chunk


def _cells(row: Row, zone: tzinfo, site: str) -> list[object]:
    seat, game = row.seat, row.seat.game
    assert seat.finished_at is not None
    rating = getattr(seat, "rating_change", None)
    return [
        f"{seat.finished_at.astimezone(zone):%Y-%m-%d %H:%M}",
        str(zone),
        seat.place,
        len(row.opponents) + 1,
        "; ".join(row.opponents),
        rules_name(game.rules),
        "yes" if game.rated else "no",
        "yes" if game.with_bots else "no",
        rating and rating.change,
        rating and rating.after,
        site + game.get_absolute_url(),
    ]


def records(seats: QuerySet[Seat]) -> AsyncIterator[str]:
    return _in_batches(seats.prefetch_related("game__seats"), RECORD_BATCH, _record_lines)


def _record_lines(batch: list[Seat]) -> str:
    tables = (GameTable(seat.game, list(seat.game.seats.all())) for seat in batch)
    return "".join(f"{json.dumps(record_of(table))}\n" for table in tables)


async def _in_batches(
    seats: QuerySet[Seat], size: int, write: Callable[[list[Seat]], str]
) -> AsyncIterator[str]:
    """A fresh query for each batch, so that a slow download holds no cursor open."""
    bookmark = None
    while batch := [seat async for seat in older(seats, bookmark)[:size]]:
        yield await sync_to_async(write)(batch)
        bookmark = Bookmark.of(batch[-1])
