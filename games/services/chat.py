"""Talk at the table. Strangers get set phrases; people who came by a link may type."""

import unicodedata

from accounts.limits import allow
from games.models import Game
from games.services.change import changing
from games.services.table import Refusal

PHRASES = ("Hello!", "Good luck", "Well played", "Oops", "Thanks", "Back in a minute", "Good game")
REACTIONS = ("👍", "😄", "😮", "😢", "🤔", "🎉")
MAX_LENGTH = 200
MAX_RATE = 8, 15  # lines by one person, in seconds
LINES_KEPT = 30
# Controls, lone surrogates, and the marks that turn the rest of a line right to left.
_UNPRINTABLE = ("Cc", "Cs")
_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def say(game_id: str, user_id: int, text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is too long: a message may have {MAX_LENGTH} characters.")
    text = " ".join("".join(map(_printable, text)).split())
    if not text:
        raise Refusal("Type a message first.")
    if not allow(f"chat:{user_id}", *MAX_RATE):
        raise Refusal("That is a lot of messages. Wait a few seconds.")
    with changing(game_id) as table:
        seat, game = table.own_seat(user_id), table.game
        if not table.dealt or game.status == Game.Status.CLOSED:
            raise Refusal("Nobody is playing at this table.")
        if game.public and text not in PHRASES + REACTIONS:
            raise Refusal("At a public table only the set phrases can be sent.")
        number = game.chat[-1]["number"] + 1 if game.chat else 1
        line = {"number": number, "seat": seat.number, "text": text}
        game.chat = [*game.chat, line][-LINES_KEPT:]


def _printable(character: str) -> str:
    unwanted = (
        unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
    )
    return " " if unwanted else character
