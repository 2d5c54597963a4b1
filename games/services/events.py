"""Games laid on by an event, such as a league night: kept seats, no host, and a closing time.

Whoever calls these has checked who may.
"""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from core.refusal import Refusal
from games import engine
from games.engine.rules import MIN_SEATS
from games.engine.steps import Step
from games.models import Game
from games.models.game import likeness
from games.services import chat, ledger, pausing, seating
from games.services.change import changing

DEALT = "The cards have been dealt at that online table, so its seats cannot change."


def keep_seats(game_id: str | None, players: Sequence[User], **options: Any) -> Game:
    """Open a waiting room for these people, or re-seat one. The options are Game's fields."""
    game_id = game_id or Game.objects.create(size=len(players), counts=True, **options).id
    with changing(game_id) as table:
        if table.dealt:
            raise Refusal(DEALT, "already_dealt")
        vars(table.game).update(options, size=len(players), status=Game.Status.WAITING)
        before = [seat.user_id for seat in table.seats]
        if before != [player.pk for player in players]:
            sitting = {seat.user_id: seat.seen_at for seat in table.seats if not seat.reserved}
            table.game.seats.all().delete()
            table.seats = [
                table.game.seats.create(
                    number=number,
                    user=player,
                    **likeness(player),
                    # A tournament's entrants have agreed to play, so coming to the table is enough.
                    reserved=player.pk not in sitting and not table.game.tournament_link,
                    seen_at=sitting.get(player.pk),
                )
                for number, player in enumerate(players)
            ]
            chat.follow_speakers(table, before)
            seating.deal_if_gathered(table)
    return table.game


def amend(game_id: str, **options: Any) -> None:
    """New times or rules for a game not yet dealt. One that was called off opens again."""
    with changing(game_id) as table:
        if not table.dealt:
            vars(table.game).update(options, status=Game.Status.WAITING)


def call_off(game_id: str) -> None:
    with changing(game_id) as table:
        if table.dealt:
            raise Refusal(DEALT, "already_dealt")
        table.game.status = Game.Status.CLOSED


def start_now(game_id: str) -> None:
    with changing(game_id) as table:
        seating.deal_to_those_present(table)


def start_or_close(game_id: str) -> list[int] | None:
    """Deal to those present. If they are too few, close the room and return their ids."""
    with changing(game_id) as table:
        if table.dealt:
            return None
        present = [seat.user_id for seat in table.people if seat not in table.missing]
        if table.waiting and len(present) >= MIN_SEATS:
            seating.deal_to_those_present(table)
            return None
        table.game.status = Game.Status.CLOSED
        return [user_id for user_id in present if user_id]


def set_paused(game_id: str, *, paused: bool) -> None:
    with changing(game_id) as table:
        table.check_playing()
        if paused or table.game.paused:
            pausing.set_paused(table, paused, by_organiser=True)


def call_time(game_id: str) -> None:
    """A game in play is ranked by lives, and a waiting room closes."""
    with changing(game_id) as table:
        if table.playing:
            ledger.write(table, [Step(engine.stop(table.state))], stand_in=True)
        elif table.waiting:
            table.game.status = Game.Status.CLOSED
