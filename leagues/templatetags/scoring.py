"""Filters for a club's own scoring. Each gives nothing in a season that has none."""

from django import template

from leagues.models import Season
from leagues.scoring.extras import LABELS, Figures
from leagues.scoring.words import figures_in_words, rules_in_words

register = template.Library()


@register.filter
def scored_in(figures: Figures, season: Season) -> str:
    return figures_in_words(figures, season.extras) if figures and season else ""


@register.filter
def own_rules(season: Season) -> list[str]:
    return rules_in_words(season.extras)


@register.filter
def slip_columns(season: Season) -> list[str]:
    return [LABELS[name] for name in season.extras.asked]
