from django import template
from django.http import HttpRequest

from accounts.inbox import reading
from accounts.sessions import signed_in_user

register = template.Library()


@register.simple_tag
def unread_notices(request: HttpRequest) -> reading.Unread:
    """Asked once for a page, though both its header and its script need it."""
    if "unread_notices" not in vars(request):
        vars(request)["unread_notices"] = reading.unread(signed_in_user(request).pk)
    return vars(request)["unread_notices"]
