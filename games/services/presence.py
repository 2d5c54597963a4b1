"""Who is connected. It is stored, so that every worker knows and a restart forgets nothing."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from core import rows
from core.faults import contained
from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from games.services import seating
from games.services.change import changing
from games.services.table import GameTable

RENEW_AFTER = PRESENCE_LASTS / 2
MOST_AT_ONCE = 50
MOST_ARRIVALS = 20
# After a shorter absence than this, a turn's clock goes on from where it stopped.
LONG_ABSENCE = timedelta(minutes=1)


def here(table: GameTable, user_id: int | None, *, just_come: bool = False) -> GameTable:
    """This person is looking at the table, by socket or by polling. Returns it as it now is."""
    seat = table.seat_of(user_id)
    if not (table.waiting or table.playing):
        return table
    with contained(f"Game {table.game.id} could not note who is here"):
        if seat is None:
            return _look_in(table.game.id, user_id) if _is_news(table, user_id) else table
        if not seat.connected:
            return _arrive(table.game.id, user_id)
        if just_come or (seat.seen_at and seat.seen_at <= timezone.now() - RENEW_AFTER):
            _renew([seat.pk])
    return table


def _is_news(table: GameTable, user_id: int | None) -> bool:
    """Someone who was sent the link has come, and the host has yet to hear of it."""
    game = table.game
    known = table.seat_of(user_id) or user_id in (None, *game.arrived, *game.barred)
    if known or not table.invites_by_link or len(table.arrivals) >= MOST_ARRIVALS:
        return False
    return user_id not in seating.shut_out(table)


def _look_in(game_id: str, user_id: int | None) -> GameTable:
    with changing(game_id) as table:
        if _is_news(table, user_id):
            table.game.arrived = [*table.game.arrived, user_id]
    return table


def _arrive(game_id: str, user_id: int | None) -> GameTable:
    with changing(game_id) as table:
        if seat := table.seat_of(user_id):
            game = table.game
            if table.playing and game.turn_seconds and not (table.attended or game.paused):
                _start_the_clock_again(table)
            game.deserted_at = None
            seat.change(seen_at=timezone.now())
            seating.deal_if_gathered(table)
    return table


def _start_the_clock_again(table: GameTable) -> None:
    """It stood still while nobody was here."""
    game, now = table.game, timezone.now()
    if game.deserted_at and now - game.deserted_at < LONG_ABSENCE:
        game.waiting_since = now - max(game.deserted_at - game.waiting_since, timedelta())
    else:
        table.restart_wait()


def _depart(table: GameTable, seat: Seat, at: datetime) -> None:
    seat.change(seen_at=None)
    if not table.attended:
        table.game.deserted_at = at
    if table.waiting and seat.user_id == table.game.host_id:
        table.restart_wait()  # which is how long the others have been without a host


def _renew(seat_ids: Collection[int]) -> None:
    """Quietly: nothing that anyone sees has changed."""
    now = timezone.now()
    Seat.objects.filter(pk__in=seat_ids, seen_at__gt=now - PRESENCE_LASTS).update(seen_at=now)


def still_here(viewers: Collection[tuple[str, int]]) -> dict[tuple[str, int], int]:
    """Renew those whose coming is no news to a game in play. Returns its revision for each."""
    seats = _connected_seats(viewers, game__status=Game.Status.PLAYING)
    with contained("Presence could not be renewed"):
        _renew([pk for pk, _ in seats.values()])
    return {viewer: revision for viewer, (_, revision) in seats.items()}


def were_here(viewers: Collection[tuple[str, int]], at: datetime) -> None:
    """Their sockets were open until then, so their presence lasts from then."""
    seat_ids = [pk for pk, _ in _connected_seats(viewers).values()]
    Seat.objects.filter(pk__in=seat_ids, seen_at__lt=at).update(seen_at=at)


def _connected_seats(
    viewers: Collection[tuple[str, int]], **only: str
) -> dict[tuple[str, int], tuple[int, int]]:
    """Each one's seat id, and its game's revision."""
    seats = Seat.objects.filter(
        game__in={game_id for game_id, _ in viewers},
        seen_at__gt=timezone.now() - PRESENCE_LASTS,
        **only,
    ).order_by()
    return {
        (game_id, user_id): (pk, revision)
        for game_id, user_id, pk, revision in seats.values_list(
            "game", "user", "pk", "game__revision"
        )
        if (game_id, user_id) in viewers
    }


def roll_call(viewers: Collection[tuple[str, int]]) -> dict[str, int]:
    """Renew every (game id, user id) with a socket open. Returns those games' revisions."""
    found = rows.among(Game, {game_id for game_id, _ in viewers}, "revision", "status")
    now = timezone.now()
    ageing = Seat.objects.filter(
        Q(seen_at=None) | Q(seen_at__lte=now - RENEW_AFTER),
        game__in=[game_id for game_id, _, status in found if status in Game.UNFINISHED],
        user__isnull=False,
    ).order_by()
    seats = ageing.values_list("pk", "game", "user", "seen_at")
    present = [seat for seat in seats if (seat[1], seat[2]) in viewers]
    with contained("Presence could not be renewed"):
        _renew([pk for pk, *_ in present])
    lapsed = [s for s in present if s[3] is None or s[3] <= now - PRESENCE_LASTS]
    for _, game_id, user_id, _ in lapsed[:MOST_AT_ONCE]:
        with contained(f"Game {game_id} missed the roll call"):
            here(GameTable.load(game_id), user_id)
    return {game_id: revision for game_id, revision, _ in found}


def gone(game_id: str, user_id: int, left_at: datetime | None = None) -> None:
    """Unless they have been seen since, as on another worker."""
    seen = Seat.objects.filter(game=game_id, user=user_id, seen_at__lte=left_at or timezone.now())
    if seen.exists():
        with changing(game_id) as table:
            if seat := table.seat_of(user_id):
                _depart(table, seat, timezone.now())


def sweep() -> None:
    """Tell the tables about people who went without a word."""
    lapsed = Seat.objects.filter(seen_at__lte=timezone.now() - PRESENCE_LASTS).order_by()
    for game_id in set(lapsed.values_list("game", flat=True)[:MOST_AT_ONCE]):
        with contained(f"Game {game_id} could not be swept"), changing(game_id) as table:
            for seat in table.people:
                if seat.seen_at and not seat.connected:
                    _depart(table, seat, seat.seen_at)
