"""People who stop playing: running out of time, being away, coming back, and resigning."""

from core.refusal import Refusal
from games import engine
from games.engine.steps import Step
from games.models import Seat
from games.services import moves, pace, pausing
from games.services.change import changing
from games.services.table import GameTable

TIMEOUTS_UNTIL_AWAY = 2


def time_out(table: GameTable, seat: Seat) -> None:
    """The stand-in plays the rest of this turn."""
    seat.change(timeouts=seat.timeouts + 1, away=seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY)
    while table.state.to_play == seat.number:
        moves.play_for(table, seat)


def hand_over(game_id: str, user_id: int, number: int) -> None:
    """Give someone else's idle seat to the stand-in."""
    with changing(game_id) as table:
        asker = table.own_seat(user_id)
        table.check_playing()
        if any(seat.number == number and seat.away for seat in table.seats):
            return
        seat = next((seat for seat in pace.idle_seats(table) if seat.number == number), None)
        if seat is None or seat == asker:
            raise Refusal(
                "The stand-in takes a seat only once it has been idle for two minutes.", "not_idle"
            )
        seat.change(away=True)


def come_back(game_id: str, user_id: int) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        if table.playing and seat.away:
            seat.change(away=False, timeouts=0)
            if table.state.to_play == seat.number and not table.game.paused:
                table.restart_wait()


def resign(game_id: str, user_id: int, round_number: int) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        if seat.resigned:
            return
        table.check_playing()
        if seat not in table.people_in:
            raise Refusal("You are out already.", "already_out")
        if round_number != table.round_number:
            raise Refusal("A new round had begun, so you have not resigned.", "stale")
        seat.change(resigned=True, away=False)
        if table.game.host_id == user_id and table.people_in:
            table.game.host_id = table.people_in[0].user_id
        if table.state.to_play is not None:
            moves.take(table, Step(engine.resign(table.state, seat.number)))
        elif _nothing_to_wait_for(table):
            moves.deal(table)
        pausing.pause_if_agreed(table)  # this may have been the only one yet to agree


def _nothing_to_wait_for(table: GameTable) -> bool:
    staying = [number for number in table.state.seats_in if not table.seats[number].resigned]
    return len(staying) == 1 or not table.people_in or not (table.not_ready or table.game.paused)
