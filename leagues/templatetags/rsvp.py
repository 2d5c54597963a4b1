from collections import Counter
from typing import Any

from django import template

from leagues.models import Attendance, Member, Night
from leagues.services.rsvp import takes_answers

register = template.Library()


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
