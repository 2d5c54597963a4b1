from fractions import Fraction
from typing import Any

from django import template

from leagues.scoring.points import show

register = template.Library()


@register.filter
def pts(points: Any) -> str:
    return show(Fraction(points))
