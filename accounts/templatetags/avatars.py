from typing import Any

from django import template
from django.utils.safestring import SafeString

from accounts import faces

register = template.Library()


@register.filter
def avatar(who: Any) -> SafeString:
    """Of a Face, or of anyone who has one: a user, a seat or a club's member."""
    return faces.draw(who if isinstance(who, faces.Face) else getattr(who, "avatar", faces.NOBODY))
