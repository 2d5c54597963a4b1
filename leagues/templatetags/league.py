"""Filters and tags for a club's pages."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django import template
from django.db.models import Exists
from django.utils.safestring import SafeString

from accounts import faces
from leagues.groups.services.overview import Glance, groups_of
from leagues.models import Attendance, Club, Member, Night, Season
from leagues.models.club import by_name
from leagues.nights.cards import card_of, missed_at
from leagues.scoring.points import show
from leagues.seasons.services.schedule import takes_answers
from leagues.seasons.services.seasons import current_season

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


@register.filter
def face_in(member: Member | int, club: Club) -> SafeString:
    """Of a member or their id. The club reads all its faces at once, however long the list."""
    return faces.draw(club.avatars[member.pk if isinstance(member, Member) else member])


@register.filter
def size(club: Club) -> int:
    return club.members.filter(active=True).count()


@register.simple_tag
def season_in_view(club: Club, season: Season | None) -> Season | None:
    """The one that the tabs lead to."""
    return season or current_season(club)


@register.simple_tag
def seasons_of(club: Club) -> list[Season]:
    return list(club.seasons.prefetch_related("champions"))


@register.simple_tag
def answers_for(night: Night, me: Member | None) -> list[dict[str, Any]]:
    """Each answer that this member can give, and how many have given it."""
    if not me or not takes_answers(night):
        return []
    rows = night.attendance.filter(member__active=True).values_list(
        "member", "coming", "checked_in"
    )
    said = {member: coming for member, coming, _ in rows}
    known = any(member == me.pk and (coming or here) for member, coming, here in rows)
    counts = Counter(said.values())
    usual = Attendance.Way.ONLINE if night.is_window else Attendance.Way.ROOM
    return [
        {
            "value": value,
            "label": label,
            "count": counts[value],
            "mine": said.get(me.pk) == value,
            "suggested": value == usual and not known,
        }
        for value, label in Attendance.Way.choices
    ]


@register.simple_tag
def plays_by_video(night: Night, me: Member) -> bool:
    """Checked in online, with a game still to play at a table in the room."""
    in_the_room = night.tables.filter(published=True, online=False, result=None, chairs__member=me)
    online = night.attendance.filter(member=me, checked_in=Attendance.Way.ONLINE)
    return online.filter(Exists(in_the_room)).exists()


@register.simple_tag
def groups_for(user: Any) -> list[Glance]:
    return groups_of(user.pk) if user.is_authenticated else []
