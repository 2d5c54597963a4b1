"""A change to someone's seat, before it is made: which games it could touch, and how."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.refusal import why_not
from leagues.models import Member, Night, Table
from leagues.nights.services import reseat
from leagues.nights.services.seating_plan import SeatingPlan, is_dealt, plans_of


class Action(StrEnum):
    SWAP = "swap"
    MOVE = "move"
    TAKE_OUT = "take_out"
    LEAVE = "leave"
    SUBSTITUTE = "substitute"
    ARRIVE = "arrive"


FROM_THEN_ON = (Action.LEAVE, Action.SUBSTITUTE, Action.ARRIVE)


@dataclass(frozen=True)
class Change:
    action: Action
    member: Member
    game: int = 0  # under which their name was ticked, if it was
    other: Member | None = None
    to: Table | None = None
    way: str = ""


class Seat(NamedTuple):
    member: Member
    table: Table
    started: bool


class GameChoice(NamedTuple):
    number: int
    seats: list[Seat]  # that the change would touch
    ticked: bool
    started: bool


def choices_for(night: Night, change: Change) -> list[GameChoice]:
    """The games that it can be made in. None before the one that was ticked is presumed."""
    found = []
    for game, plan in plans_of(night).items():
        people = [change.member, *([change.other] if change.other else [])]
        seats = [
            Seat(each, table, table in plan.started)
            for each in people
            if (table := plan.table_of(each))
        ]
        if any(is_dealt(seat.table) for seat in seats if seat.started):
            continue
        if _can_be_made(night, game, plan, change, seats):
            to = change.to and plan.numbered(change.to.number)
            started = to in plan.started or any(seat.started for seat in seats)
            follows = change.action in FROM_THEN_ON and game > change.game and not started
            found.append(GameChoice(game, seats, game == change.game or follows, started))
    return found


def _can_be_made(
    night: Night, game: int, plan: SeatingPlan, change: Change, seats: list[Seat]
) -> bool:
    if change.action == Action.ARRIVE:
        return reseat.takes_arrival(night, game, plan, change.member)
    if not seats or seats[0].member != change.member:
        return False
    match change.action:
        case Action.SWAP:
            return len({seat.table for seat in seats}) == 2
        case Action.SUBSTITUTE:
            return len(seats) == 1
        case Action.LEAVE:
            return not seats[0].started
        case Action.MOVE:
            to = change.to and plan.numbered(change.to.number)
            if to is None or to.result_id or is_dealt(to):
                return False
            return not why_not(reseat.check_move, plan, change.member, seats[0].table, to)
    return True


def make(night: Night, version: int, change: Change, games: list[int] | None, by: Member) -> str:
    member, other = change.member, change.other
    match change.action:
        case Action.SWAP if other:
            return reseat.swap(night, version, change.game, member, other, games, by)
        case Action.SUBSTITUTE if other:
            return reseat.substitute(night, version, member, other, games, by)
        case Action.MOVE if change.to:
            return reseat.move(night, version, member, change.to, games, by)
        case Action.TAKE_OUT:
            return reseat.take_out(night, version, member, games or [], by)
        case Action.LEAVE:
            return reseat.leave(night, version, member, games)
    return reseat.arrive(night, version, member, change.way, games)
