"""The lobby's lists: your games, open tables and games to watch."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from games.display.words.house_rules import rules_name
from games.display.words.lists import listed
from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from games.services.table import GameTable

MOST_OPEN_TABLES = 30
MOST_TO_WATCH = 5
MOST_NAMES = 3


class Row(NamedTuple):
    """One line of a list. It holds no cards, so its template can show none."""

    game_id: str
    title: str
    about: str
    status: str = ""
    needs_you: bool = False


class Lobby(NamedTuple):
    game_ids: list[str]  # the viewer's own
    regions: tuple[SafeString, ...]  # each swaps itself in by its id


def look(user_id: int) -> Lobby:
    yours = your_games(user_id)
    regions = (
        render_to_string("lobby/your_games.html", {"rows": yours}),
        render_to_string("lobby/open_tables.html", {"rows": open_tables(user_id)}),
        render_to_string("lobby/watch.html", {"rows": to_watch(user_id)}),
    )
    return Lobby([row.game_id for row in yours], regions)


def your_games(user_id: int) -> list[Row]:
    """Unfinished games: those that wait for this person, and then the rest, newest first."""
    games = Game.objects.filter(
        seats__user=user_id, status__in=(Game.Status.WAITING, Game.Status.PLAYING)
    )
    rows = [
        _your_row(table, seat)
        for table in _tables(games.order_by("-created_at"))
        if (seat := table.seat_of(user_id))
    ]
    return sorted(rows, key=lambda row: not row.needs_you)


def open_tables(user_id: int) -> list[Row]:
    """Public waiting rooms where this person could sit down; deserted ones come last."""
    games = (
        Game.objects.filter(status=Game.Status.WAITING, public=True)
        .exclude(seats__user=user_id)
        .alias(taken=Count("seats"))
        .filter(taken__lt=F("size"))
        .order_by(_attended().desc(), "-created_at")
    )
    return [
        Row(
            table.game.id,
            _title(table, user_id),
            _about(table),
            "" if table.attended else "Nobody is there just now",
        )
        for table in _tables(games[:MOST_OPEN_TABLES])
        if user_id not in table.game.barred
    ]


def to_watch(user_id: int) -> list[Row]:
    """Public games in play that allow spectators; deserted ones come last."""
    games = (
        Game.objects.filter(status=Game.Status.PLAYING, public=True, spectators=True, paused=False)
        .exclude(seats__user=user_id)
        .order_by(_attended().desc(), "-started_at")
    )
    return [
        Row(table.game.id, _players(table, user_id), _about(table))
        for table in _tables(games[:MOST_TO_WATCH])
    ]


def _attended() -> Exists:
    lately = timezone.now() - PRESENCE_LASTS
    return Exists(Seat.objects.filter(game=OuterRef("pk"), seen_at__gt=lately))


def _tables(games: QuerySet[Game]) -> list[GameTable]:
    return [GameTable(game, list(game.seats.all())) for game in games.prefetch_related("seats")]


def _your_row(table: GameTable, seat: Seat) -> Row:
    return Row(table.game.id, _title(table, seat.user_id), _about(table), *_status(table, seat))


def _title(table: GameTable, user_id: int | None) -> str:
    if table.game.event_id:
        return table.game.event_title().words
    if table.waiting:
        if table.game.host_id == user_id:
            return "Your table"
        host = table.seat_of(table.game.host_id)
        return f"{host.name}’s table" if host else "A table"
    return f"With {_players(table, user_id)}"


def _players(table: GameTable, user_id: int | None) -> str:
    # People first, since they are what tells one game from another.
    seats = sorted(table.seats, key=lambda seat: bool(seat.bot))
    names = [seat.label for seat in seats if seat.user_id != user_id]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 1 :] = [f"{len(names) - MOST_NAMES + 1} others"]
    return listed(names)


def _about(table: GameTable) -> str:
    taken = sum(not seat.reserved for seat in table.seats)
    seats = f"{taken} of {table.game.size} seats taken"
    progress = seats if table.waiting else f"Round {table.round_number}"
    seconds = table.game.turn_seconds
    clock = f"{seconds} s a turn".replace(" ", "\N{NO-BREAK SPACE}") if seconds else "No clock"
    rules = "Rated" if table.game.rated else rules_name(table.game.rules)
    return f"{progress} · {rules} · {clock}"


def _status(table: GameTable, seat: Seat) -> tuple[str, bool]:
    """What the game is waiting for, and whether that is this seat."""
    if table.waiting and table.game.event_id:
        return ("League: seat kept", True) if seat.reserved else ("League: waiting", False)
    if table.waiting:
        if seat.reserved:
            return "Rematch: seat kept", True
        if any(other.reserved for other in table.seats):
            return "Rematch: waiting", False
        can_start = table.game.host_id == seat.user_id and len(table.seats) == table.game.size
        return ("Ready to start", True) if can_start else ("Waiting room", False)
    if table.game.paused:
        return "Paused", False
    if table.state.lives[seat.number] is None:
        return "You’re out", False
    to_play = table.state.to_play
    if to_play is None:
        return "Showdown", seat in table.not_ready
    if to_play == seat.number:
        return "Your turn", True
    return f"{table.names[to_play]} to play", False
