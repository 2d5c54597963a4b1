"""Pausing: the host's choice in a casual game, everyone's in a game that counts."""

from django.utils import timezone

from core.refusal import Refusal
from games.models import Seat
from games.services.change import changing
from games.services.pace import PAUSE_HOLDS
from games.services.table import GameTable


def may_pause(table: GameTable, seat: Seat) -> bool:
    return seat in table.people_in if table.game.counts else seat.user_id == table.game.host_id


def may_resume(table: GameTable, seat: Seat) -> bool:
    """Never down to one person alone, or their leaving would hang the game."""
    if timezone.now() >= table.game.waiting_since + PAUSE_HOLDS:
        return True
    if table.game.paused_by_organiser:
        return False
    if table.game.counts:
        return all(person.connected for person in table.people_in)
    host = table.seat_of(table.game.host_id)
    return host in (None, seat) or not (host and host.connected)


def pause(game_id: str, user_id: int, round_number: int) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        table.check_playing()
        if not may_pause(table, seat):
            who = "players still in" if table.game.counts else "host"
            raise Refusal(f"Only the {who} can pause this game.", "may_not_pause")
        if table.game.paused:
            return
        if round_number != table.round_number:
            raise Refusal("A new round had begun, so the game is not paused. Try again.", "stale")
        seat.change(wants_pause_in=round_number)
        if table.game.counts:
            pause_if_agreed(table)
        else:
            set_paused(table, True)


def pause_if_agreed(table: GameTable) -> None:
    if table.playing and table.want_pause and table.want_pause == table.people_in:
        set_paused(table, True)


def resume(game_id: str, user_id: int) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        if not (table.playing and table.game.paused):
            return
        if may_resume(table, seat):
            set_paused(table, False)
        elif table.game.paused_by_organiser:
            raise Refusal(
                "An organiser paused this game. It waits for them, or for a day.",
                "paused_by_organiser",
            )
        elif table.game.counts:
            raise Refusal(
                "This game resumes when everyone is back, or after a day.", "not_all_back"
            )
        else:
            raise Refusal("The host is here, so it is for them to resume.", "host_resumes")


def set_paused(table: GameTable, paused: bool, *, by_organiser: bool = False) -> None:
    """Without asking anyone: for a caller that has checked who may."""
    table.game.paused, table.game.paused_by_organiser = paused, paused and by_organiser
    table.restart_wait()
    for seat in table.people:
        seat.change(wants_pause_in=0)
