"""Who may see and do what in a club."""

from enum import IntEnum

from leagues.models import Club, Member


class Level(IntEnum):
    VISITOR = 0  # anyone, but only of a public club
    MEMBER = 1
    ORGANISER = 2
    OWNER = 3


def member_of(club: Club, user_id: int | None) -> Member | None:
    return club.members.filter(user=user_id, active=True).first() if user_id else None


def level_of(member: Member | None) -> Level:
    return Level[member.role.upper()] if member else Level.VISITOR


def may_see(club: Club, member: Member | None) -> bool:
    return club.public or member is not None
