from fractions import Fraction
from typing import Any

from django import template

from leagues.models import Club, Member
from leagues.scoring.points import show

register = template.Library()


@register.filter
def pts(points: Any) -> str:
    return show(Fraction(points))


@register.filter
def known_in(member: Member, club: Club) -> str:
    return club.label(member)
