"""The figures beside a place: lives left, rounds survived, 31s and typed points."""

from decimal import Decimal
from typing import Any

from leagues.scoring.extras import MOST, Figures
from leagues.sheets.choices import FIGURES
from leagues.sheets.headings import Header
from leagues.sheets.sheet import Line, quoted
from leagues.sheets.values import is_absent, number_in

NOT_A_COUNT = "Row {row}: {text} ({label}) is not a whole number from 0 to {most}. It was left out."
NOT_POINTS = "Row {row}: {text} ({label}) is not a number from -{most} to {most}. It was left out."


def figures_in(header: Header, line: Line, warnings: list[str]) -> Figures:
    """One that cannot be read is left out with a warning, since the place is still good."""
    found: dict[str, Any] = {}
    for name, label in FIGURES.items():
        if is_absent(text := header.read(line, name)):
            continue
        found[name] = _figure(name, number_in(text))
        if found[name] is None:
            sentence = NOT_POINTS if name == "typed" else NOT_A_COUNT
            warnings.append(
                sentence.format(row=line.number, text=quoted(text), label=label, most=MOST[name])
            )
    return Figures(**found)


def _figure(name: str, number: Decimal | None) -> int | Decimal | None:
    if number is None or abs(number) > MOST[name]:
        return None
    if name == "typed":
        return round(number, 2)
    return int(number) if number >= 0 and number == int(number) else None
