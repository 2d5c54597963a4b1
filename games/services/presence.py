"""Who is connected. It is stored, so that every worker knows and a restart forgets nothing."""

from collections.abc import Collection

from django.utils import timezone

from games.models import Game, Seat
from games.models.game import PRESENCE_LASTS
from games.services import seating
from games.services.change import changing
from games.services.faults import contained
from games.services.table import Table

RENEW_AFTER = PRESENCE_LASTS / 4
MOST_SWEPT = 50


def here(table: Table, user_id: int | None) -> None:
    """This person is looking at the table, by socket or by polling."""
    seat = table.seat_of(user_id)
    if seat is None or not (table.waiting or table.playing):
        return
    with contained(f"Game {table.game.id} could not note who is here"):
        if seat.connected:
            still_here([seat.pk])
        else:
            _arrive(table.game.id, user_id)


def _arrive(game_id: str, user_id: int | None) -> None:
    with changing(game_id) as table:
        if seat := table.seat_of(user_id):
            # The clock stood still while nobody was here, so the turn starts afresh.
            if table.game.turn_seconds and not table.contested and not table.game.paused:
                table.restart_wait()
            seat.change(seen_at=timezone.now())
            seating.deal_if_gathered(table)


def still_here(seat_ids: Collection[int]) -> None:
    """Renews quietly: nothing that anyone sees has changed."""
    now = timezone.now()
    ageing = (now - PRESENCE_LASTS, now - RENEW_AFTER)
    Seat.objects.filter(pk__in=seat_ids, seen_at__range=ageing).update(seen_at=now)


def roll_call(viewers: Collection[tuple[str, int]]) -> dict[str, int]:
    """Renew every (game id, user id) with a socket open. Returns those games' revisions."""
    game_ids = {game_id for game_id, _ in viewers}
    seats = Seat.objects.filter(
        game__in=game_ids, user__isnull=False, game__status__in=Game.UNFINISHED
    ).values_list("pk", "game", "user", "seen_at")
    lapsed = timezone.now() - PRESENCE_LASTS
    present = [seat for seat in seats if (seat[1], seat[2]) in viewers]
    still_here([pk for pk, *_ in present])
    for _, game_id, user_id, seen_at in present:
        if seen_at is None or seen_at <= lapsed:
            with contained(f"Game {game_id} missed the roll call"):
                here(Table.load(game_id), user_id)
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "revision"))


def gone(game_id: str, user_id: int) -> None:
    if Seat.objects.filter(game=game_id, user=user_id, seen_at__isnull=False).exists():
        with changing(game_id) as table:
            if seat := table.seat_of(user_id):
                seat.change(seen_at=None)


def sweep() -> None:
    """Tell the tables about people who went without a word."""
    lapsed = Seat.objects.filter(seen_at__lte=timezone.now() - PRESENCE_LASTS).order_by()
    for game_id in set(lapsed.values_list("game", flat=True)[:MOST_SWEPT]):
        with contained(f"Game {game_id} could not be swept"), changing(game_id) as table:
            for seat in table.people:
                if not seat.connected:
                    seat.change(seen_at=None)
