"""A file of game records, read one at a time so that its length does not matter."""

import codecs
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, BinaryIO

from games.engine.errors import Malformed

MAX_CHARACTERS = 4_000_000
MAX_DEPTH = 100
MAX_DIGITS = 100

_TOO_LONG = f"A record may be at most {MAX_CHARACTERS:,} characters long."
_TOO_DEEP = f"A record may nest at most {MAX_DEPTH} levels deep."
_NOT_SPACE = re.compile(r"[^\s\ufeff]")  # Joining files leaves byte order marks between records.


def read_records(file: BinaryIO) -> Iterator[Any]:
    """Each whitespace-separated JSON value of a UTF-8 or UTF-16 file."""
    text, position, lines_dropped = "", 0, 0
    for chunk in _chunks(file):
        lines_dropped += text.count("\n", 0, position)
        text, position = text[position:] + chunk, 0
        # Until the file ends, start only a record that cannot run past the text in hand.
        reserve = MAX_CHARACTERS if chunk else 0
        while (position := _skip_space(text, position)) < len(text) - reserve:
            record, position = _decode(text, position, lines_dropped)
            yield record


def _chunks(file: BinaryIO) -> Iterator[str]:
    """The file's text in pieces, then one empty piece."""
    data = file.read(MAX_CHARACTERS)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))()
    try:
        while data:
            if chunk := decoder.decode(data):
                yield chunk
            data = file.read(MAX_CHARACTERS)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise Malformed("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from error


def _skip_space(text: str, position: int) -> int:
    found = _NOT_SPACE.search(text, position)
    return found.start() if found else len(text)


def _decode(text: str, start: int, lines_dropped: int) -> tuple[Any, int]:
    try:
        record, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        reached = len(text) if error.msg.startswith("Unterminated") else error.pos
        if reached - start > MAX_CHARACTERS:
            raise Malformed(_TOO_LONG) from None
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Malformed(f"Line {lines_dropped + error.lineno} is not JSON. {problem}.") from None
    if end - start > MAX_CHARACTERS:
        raise Malformed(_TOO_LONG)
    _check_depth(record)
    return record, end


def _check_depth(record: Any) -> None:
    level = [record] if isinstance(record, dict | list) else []
    for _ in range(MAX_DEPTH):
        lists = [item.values() if isinstance(item, dict) else item for item in level]
        level = [x for items in lists for x in items if isinstance(x, dict | list)]
        if not level:
            return
    raise Malformed(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let the later of two equal keys win in silence."""
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Malformed(f"The key {json.dumps(key[:40])} appears twice in one object.")
    return data


def _whole(text: str) -> int:
    if len(text.removeprefix("-")) > MAX_DIGITS:
        raise Malformed(f"A whole number may have at most {MAX_DIGITS} digits.")
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Malformed(f"{text[:20]} is not a number that a record can hold.")
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_whole, parse_float=_finite, parse_constant=_finite
)
