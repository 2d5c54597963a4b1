"""A club's own scoring, in words."""

from decimal import Decimal
from fractions import Fraction

from leagues.scoring.extras import RATES, Extras, Figures, Part
from leagues.scoring.points import show

FIGURE = {  # one, several, and not recorded
    "typed": ("{} point", "{} points", "no points typed"),
    "lives": ("{} life left", "{} lives left", "lives left not recorded"),
    "rounds": ("{} round survived", "{} rounds survived", "rounds survived not recorded"),
    "thirty_ones": ("{} hand of 31", "{} hands of 31", "31s not recorded"),
}
RULE = {
    "turning_up": "Turning up earns {}, once a night.",
    "lives": "Each life left at the end of a game earns {}.",
    "rounds": "Each round survived earns {}.",
    "thirty_ones": "Each 31 earns {}.",
}
IN_BRIEF = {
    "turning_up": "{} for turning up",
    "lives": "{} for each life left",
    "rounds": "{} for each round survived",
    "thirty_ones": "{} for each 31",
}
TYPED = "Each game’s points are typed in. Where none are, it scores by place."


def figure_in_words(name: str, figure: int | Decimal | None) -> str:
    one, several, missing = FIGURE[name]
    if figure is None:
        return missing
    return (one if figure == 1 else several).format(show(Fraction(figure)))


def figures_in_words(figures: Figures, extras: Extras) -> str:
    """Those that earn points. A count of 0 goes without saying."""
    said = [name for name in extras.asked if name == "typed" or getattr(figures, name) != 0]
    return ", ".join(figure_in_words(name, getattr(figures, name)) for name in said)


def parts_in_words(parts: list[Part], extras: Extras) -> list[str]:
    """A figure of 0 goes without saying, but not one that is missing."""
    return [_part(part, extras) for part in parts if part.figure != 0]


def _part(part: Part, extras: Extras) -> str:
    points = show(part.points)
    if part.code == "typed":
        return f"{points} typed in"
    if part.code == "place":
        return (
            f"{points} for the place (no points typed)"
            if extras.typed
            else f"{points} for the place"
        )
    figure = figure_in_words(part.code, part.figure)
    return figure if part.figure is None else f"{points} for {figure}"


def rules_in_words(extras: Extras) -> list[str]:
    rates = {name: rate for name in RATES if (rate := getattr(extras, name))}
    rules = [RULE[name].format(figure_in_words("typed", rate)) for name, rate in rates.items()]
    return [TYPED, *rules] if extras.typed else rules


def extras_in_brief(extras: Extras) -> list[str]:
    rates = {name: rate for name in RATES if (rate := getattr(extras, name))}
    brief = [IN_BRIEF[name].format(show(Fraction(rate))) for name, rate in rates.items()]
    return ["each game’s points typed in", *brief] if extras.typed else brief
