"""What one person does about another at a waiting room: inviting, declining and blocking."""

from accounts import blocks
from accounts.models import User
from core.refusal import Refusal
from games.services import seating
from games.services.change import changing


def invite(game_id: str, user_id: int, other_id: int) -> bool:
    """The host keeps a seat for someone. False if they have one already."""
    with changing(game_id) as table:
        table.check_host(user_id)
        seating.check_waiting(table)
        if table.seat_of(other_id):
            return False
        if (invited := User(pk=other_id).lock_if_active()) is None:
            raise Refusal("That account is no longer active.", "account_inactive")
        if invited.guest and table.game.rated:
            raise Refusal(
                f"{invited.name} is a guest, so cannot play a rated game.", "guest_unrated"
            )
        if len(table.seats) >= table.game.size:
            raise Refusal("Every seat at this table is taken or kept.", "table_full")
        unannounced = blocks.has_blocked(other_id, user_id)
        seating.seat_person(table, invited, reserved=True, invited=True, unannounced=unannounced)
        table.game.barred = [each for each in table.game.barred if each != other_id]
    return True


def decline(game_id: str, user_id: int) -> bool:
    """Give up a kept seat. False if there is none, or they have sat down in it since."""
    with changing(game_id) as table:
        seat = table.seat_of(user_id)
        if not (seat and seat.reserved and table.waiting) or table.game.event_id:
            return False
        seating.vacate(table, seat)
    return True


def keep_apart(game_id: str, user_id: int, blocked_id: int) -> None:
    """A new block, at a waiting room that one of the two hosts."""
    with changing(game_id) as table:
        if not table.waiting:
            return
        table.game.revision += 1  # who is shown the table has changed, if nothing else has
        if table.game.host_id == user_id:
            table.game.arrived = [other for other in table.game.arrived if other != blocked_id]
            table.game.barred = [other for other in table.game.barred if other != blocked_id]
            if seat := table.seat_of(blocked_id):
                seating.vacate(table, seat)
        elif (seat := table.seat_of(user_id)) and seat.reserved:
            seat.change(unannounced=True)
