"""A button's value, such as "move:12:discard 7H", by socket or by POST, to its service."""

from accounts.models import User
from core import limits
from core.refusal import Refusal
from games.engine import Action, Malformed
from games.services import absence, moves, pausing, presence, seating
from games.services.table import GameTable

MAX_LENGTH = 64
NOT_UNDERSTOOD = "That was not understood, so nothing changed. Try reloading the page."


def perform(game_id: str, user: User, command: object) -> str:
    """Carry out the command. Returns a sentence if it was refused, otherwise nothing."""
    return str(attempt(game_id, user, command) or "")


def attempt(game_id: str, user: User, command: object) -> Refusal | None:
    try:
        limits.COMMANDS.count(user.pk)
        if not isinstance(command, str) or len(command) > MAX_LENGTH or not command.isascii():
            raise Malformed
        _dispatch(game_id, user, command.split(":"))
    except Malformed:
        return Refusal(NOT_UNDERSTOOD, "not_understood")
    except Refusal as refusal:
        return refusal
    return None


def _dispatch(game_id: str, user: User, words: list[str]) -> None:
    match words:
        case ["move", version, action]:
            moves.move(game_id, user.pk, _number(version), Action.parse(action))
        case ["ready", round_number]:
            moves.ready(game_id, user.pk, _number(round_number))
        case ["back"]:
            absence.come_back(game_id, user.pk)
        case ["stand-in", seat]:
            absence.hand_over(game_id, user.pk, _number(seat))
        case ["resign", round_number]:
            absence.resign(game_id, user.pk, _number(round_number))
        case ["pause", round_number]:
            pausing.pause(game_id, user.pk, _number(round_number))
        case ["resume"]:
            pausing.resume(game_id, user.pk)
        case _:
            _dispatch_seating(game_id, user, words)


def _dispatch_seating(game_id: str, user: User, words: list[str]) -> None:
    match words:
        case ["handicap", seat_id, lives]:
            seating.set_handicap(game_id, user.pk, _number(seat_id), _number(lives))
        case ["join"]:
            seating.join(game_id, user)
            presence.here(GameTable.load(game_id), user.pk)  # their socket is open already
        case ["bot", bot]:
            seating.add_bot(game_id, user.pk, bot)
        case ["remove", seat_id]:
            seating.remove(game_id, user.pk, _number(seat_id))
        case ["seat", guest_id]:
            seating.seat_arrival(game_id, user.pk, _number(guest_id))
        case ["readmit", guest_id]:
            seating.readmit(game_id, user.pk, _number(guest_id))
        case ["take-over"]:
            seating.take_over(game_id, user.pk)
        case ["start"]:
            seating.start(game_id, user.pk)
        case _:
            raise Malformed


def _number(text: str) -> int:
    if not text.isdigit():
        raise Malformed
    return int(text)
