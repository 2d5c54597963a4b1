"""House rules in plain words, and the presets that the new-table form offers."""

from dataclasses import replace
from typing import NamedTuple

from games.engine import Rules


class Preset(NamedTuple):
    label: str
    about: str
    rules: Rules


PRESETS = {
    "standard": Preset("Standard", "Three lives and a free ride.", Rules()),
    "quick": Preset("Quick", "One life and a free ride: a few minutes.", Rules(lives=1)),
    "gentle": Preset(
        "Gentle",
        "Everyone gets a turn before a knock, and a failed knock costs only one life.",
        Rules(failed_knock=1, first_lap_knock=False),
    ),
}


def rules_name(rules: Rules) -> str:
    # A big table needs a second deck whatever its rules.
    one_deck = replace(rules, decks=1)
    labels = (preset.label for preset in PRESETS.values() if preset.rules == one_deck)
    return f"{next(labels, 'House')} rules"


def in_words(rules: Rules) -> list[str]:
    """What a newcomer to this table needs to know, a sentence a rule."""
    lives = "One life" if rules.lives == 1 else f"{rules.lives} lives"
    trips = {0: "has no bonus", 30: "is worth 30", 30.5: "is worth 30½"}[rules.trips]
    failed = (
        "two lives" if min(rules.failed_knock, rules.lives + rules.free_ride) == 2 else "one life"
    )
    unusual = (
        (rules.knock_minimum, f"You need {rules.knock_minimum} or more to knock."),
        (not rules.first_lap_knock, "Nobody knocks until everyone has had a turn."),
        (rules.throw_back, "A card taken from the pile may go straight back."),
        (rules.empty_stock == "showdown", "The round ends when the stock runs out."),
        (rules.decks == 2, "Two decks are shuffled together."),
    )
    return [
        f"{lives} each, {'then a free ride' if rules.free_ride else 'and no free ride'}.",
        f"Three of a kind {trips}.",
        f"Knock with the lowest hand and you lose {failed}.",
        *(sentence for applies, sentence in unusual if applies),
    ]
