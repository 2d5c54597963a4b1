"""Filters and tags for a club's pages."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django import template

from leagues.models import Attendance, Club, Member, Night
from leagues.models.club import by_name
from leagues.nights.cards import card_of, missed_at
from leagues.scoring.points import show
from leagues.seasons.services.schedule import takes_answers

register = template.Library()
register.filter("card", card_of)
register.filter(missed_at)
register.filter(by_name)


@register.filter
def pts(points: Any) -> str:
    return show(Fraction(points))


@register.filter
def known_in(member: Member, club: Club) -> str:
    return club.label(member)


@register.simple_tag
def answers_for(night: Night, me: Member | None) -> list[dict[str, Any]]:
    """Each answer that this member can give, and how many have given it."""
    if not me or not takes_answers(night):
        return []
    said = dict(night.attendance.filter(member__active=True).values_list("member", "coming"))
    counts = Counter(said.values())
    return [
        {"value": value, "label": label, "count": counts[value], "mine": said.get(me.pk) == value}
        for value, label in Attendance.Way.choices
    ]
