"""Talk at the table. Strangers get set phrases; people who came by a link may type."""

import unicodedata

from core import limits
from core.refusal import Refusal
from games.models import Game
from games.services.change import changing

PHRASES = ("Hello!", "Good luck", "Well played", "Oops", "Thanks", "Back in a minute", "Good game")
REACTIONS = ("👍", "😄", "😮", "😢", "🤔", "🎉")
MAX_LENGTH = 200
LINES_KEPT = 30
# Controls, lone surrogates, and the marks that turn the rest of a line right to left.
_UNPRINTABLE = ("Cc", "Cs")
_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def say(game_id: str, user_id: int, text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is too long: a message may have {MAX_LENGTH} characters.", "too_long")
    text = " ".join("".join(map(_printable, text)).split())
    if not text:
        raise Refusal("Type a message first.", "empty_message")
    limits.CHAT.count(user_id)
    with changing(game_id) as table:
        seat, game = table.own_seat(user_id), table.game
        if not table.dealt or game.status == Game.Status.CLOSED:
            raise Refusal("Nobody is playing at this table.", "not_playing")
        if game.public and text not in PHRASES + REACTIONS:
            raise Refusal("At a public table only the set phrases can be sent.", "phrases_only")
        number = game.chat[-1]["number"] + 1 if game.chat else 1
        line = {"number": number, "seat": seat.number, "text": text}
        game.chat = [*game.chat, line][-LINES_KEPT:]


def _printable(character: str) -> str:
    unwanted = (
        unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
    )
    return " " if unwanted else character
