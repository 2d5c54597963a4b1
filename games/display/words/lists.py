"""Small pieces of English."""

from collections.abc import Sequence

from games.engine import Value


def listed(words: Sequence[str], joiner: str = "and") -> str:
    """ "Rosa", "Rosa and Bo", "Rosa, Bo and Cy"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def some_of(names: Sequence[str], most: int) -> str:
    """With `most` as 3, six are "Rosa, Bo and 4 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return listed(names)


def lives(count: int) -> str:
    return {1: "a life", 2: "two lives"}.get(count, f"{count} lives")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def points(value: Value | None) -> str:
    return "" if value is None else f"{value:g}".replace(".5", "½")
