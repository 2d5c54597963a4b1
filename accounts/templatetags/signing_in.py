"""Which ways of signing in are worth offering."""

from django import template
from django.http import HttpRequest

from accounts import passkeys
from core import mail

register = template.Library()


@register.simple_tag
def site_sends_mail() -> bool:
    return not mail.only_printed()


@register.filter
def allows_passkeys(request: HttpRequest) -> bool:
    return passkeys.work_at(request)
