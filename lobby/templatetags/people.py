"""For the pages of games, which know nothing of friends."""

from django import template

from accounts.models import User
from lobby.people import friends

register = template.Library()


@register.filter
def as_seen_by(other: User, viewer: User) -> friends.Person:
    return friends.as_seen_by(viewer.pk, [other])[0]
