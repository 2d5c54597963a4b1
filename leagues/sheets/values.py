"""Numbers and places as people type them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from leagues.limits import MAX_POINTS
from leagues.sheets.sheet import Line, quoted

ABSENT = {"", "-", "--", "–", "—", ".", "x", "a", "abs", "absent", "away", "dnp", "n/a", "na"}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
PLACE = re.compile(
    r"(?:=|t-?|#|tied |joint )? ?([0-9]{1,2})(?:[.,]0*|st|nd|rd|th|o|°|e|er)?(?: place)? ?=?"
)
NUMBER = re.compile(r"([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d\d?)?) ?(?:pts?|points?)?")
LONGEST_FIGURE = 80  # characters


def plain(text: str) -> str:
    """In lower case, with no accents and no wide or raised forms."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_absent(text: str) -> bool:
    return text.lower().lstrip("'") in ABSENT


def is_figure(text: str) -> bool:
    return number_in(text) is not None or as_place(text) is not None


def as_place(text: str) -> int | None:
    return _as_place(text) if len(text) < LONGEST_FIGURE else None


@lru_cache(maxsize=4096)
def _as_place(text: str) -> int | None:
    word = plain(text).lstrip("'")
    if word in ORDINALS:
        return ORDINALS.index(word) + 1
    if match := PLACE.fullmatch(word):
        return int(match[1])
    number = number_in(word) if "e+" in word else None  # a column formatted as scientific
    return int(number) if number and number == int(number) and 0 < number < 100 else None


def place_in(line: Line, text: str, name: str) -> int:
    if not text:
        raise line.wrong(f"{name} has no place.")
    if (place := as_place(text)) is None:
        raise line.wrong(f"{quoted(text)} is not a place. Write it like 1, 2nd or =2.")
    return place


def points_in(line: Line, text: str) -> Decimal | None:
    """None for someone who was absent."""
    word = plain(text).lstrip("'")
    if word in ABSENT:
        return None
    if "," in word and re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", word):
        raise line.wrong(f"{quoted(text)} could be thousands or decimals. Write it with no comma.")
    points = number_in(word)
    if points is None:
        raise line.wrong(f"{quoted(text)} is not a number of points. Leave an absence blank.")
    return points


def number_in(text: str) -> Decimal | None:
    return _number_in(text) if len(text) < LONGEST_FIGURE else None


@lru_cache(maxsize=4096)  # a large grid has the same few figures over and over
def _number_in(text: str) -> Decimal | None:
    match = NUMBER.fullmatch(plain(text).replace("−", "-").replace("–", "-"))
    number = Decimal(match[1].replace(",", ".")) if match else None
    return round(number, 6) if number is not None and abs(number) <= MAX_POINTS else None
