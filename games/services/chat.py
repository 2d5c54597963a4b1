"""Talk at the table. Strangers get set phrases; people who came by a link may type."""

import unicodedata
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from accounts.models import Block
from accounts.silence import check_may_speak
from core import limits
from core.refusal import Refusal
from games.models import Game
from games.services.change import changing
from games.services.table import GameTable

SET_PHRASES = {
    "hello": "Hello!",
    "good_luck": "Good luck",
    "well_played": "Well played",
    "oops": "Oops",
    "thanks": "Thanks",
    "back_soon": "Back in a minute",
    "good_game": "Good game",
}
PHRASES = tuple(SET_PHRASES.values())
REACTIONS = ("👍", "😄", "😮", "😢", "🤔", "🎉")
MAX_LENGTH = 200
LINES_KEPT = 30
# Controls, lone surrogates, and the marks that turn the rest of a line right to left.
_UNPRINTABLE = ("Cc", "Cs")
_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def say(game_id: str, user_id: int, text: str = "", *, phrase: str = "", key: str = "") -> None:
    """Either typed text, or the code of a set phrase. A `key` sent twice is said once."""
    said: dict[str, Any] = {"phrase": phrase} if phrase in SET_PHRASES else _typed(text)
    limits.CHAT.count(user_id)
    check_may_speak(user_id)
    with changing(game_id) as table:
        seat, game = table.own_seat(user_id), table.game
        if game.status == Game.Status.CLOSED:
            raise Refusal("Nobody is playing at this table.", "not_playing")
        if seat.reserved:
            raise Refusal("Take your seat first.", "not_seated")
        if game.public and "text" in said and said["text"] not in REACTIONS:
            raise Refusal("At a public table only the set phrases can be sent.", "phrases_only")
        if key:
            said["key"] = f"{seat.pk}-{crc32(key.encode(errors='replace')):x}"
            if any(line.get("key") == said["key"] for line in game.chat):
                return
        # Settled here, so that showing the line at each move takes no query.
        blocks = Block.objects.filter(blocked=user_id, user__seats__game=game)
        if not_for := list(blocks.values_list("user", flat=True)):
            said["not_for"] = not_for
        # Never one that an erased line had, or open pages would not take this line for news.
        number = max(game.revision, game.chat[-1]["number"] if game.chat else 0) + 1
        game.chat = [*game.chat, {"number": number, "seat": seat.number, **said}][-LINES_KEPT:]


def hide(game_id: str, user_id: int, speaker_id: int) -> None:
    """What the speaker has said so far is no longer shown to this person."""
    with changing(game_id) as table:
        if speaker := table.seat_of(speaker_id):
            table.game.chat = [
                line | {"not_for": sorted({*line.get("not_for", ()), user_id})}
                if line["seat"] == speaker.number
                else line
                for line in table.game.chat
            ]


def follow_speakers(table: GameTable, before: Sequence[int | None]) -> None:
    """`before` is each seat's user id until they changed. Whoever has gone takes their lines."""
    now = {seat.user_id: seat.number for seat in table.people}
    table.game.chat = [
        line | {"seat": now[speaker]}
        for line in table.game.chat
        if (speaker := before[line["seat"]]) in now
    ]


def words_of(line: dict[str, Any]) -> str:
    return SET_PHRASES[line["phrase"]] if "phrase" in line else str(line["text"])


def _typed(text: str) -> dict[str, str]:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is too long: a message may have {MAX_LENGTH} characters.", "too_long")
    text = " ".join("".join(map(_printable, text)).split())
    if not text:
        raise Refusal("Type a message first.", "empty_message")
    # Programs may send a set phrase by its words.
    code = next((code for code, words in SET_PHRASES.items() if words == text), None)
    return {"phrase": code} if code else {"text": text}


def _printable(character: str) -> str:
    unwanted = (
        unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
    )
    return " " if unwanted else character
