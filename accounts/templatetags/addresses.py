from django import template
from django.contrib.auth.models import AnonymousUser

from accounts import addresses
from accounts.models import User
from core import mail

register = template.Library()


@register.simple_tag
def address_to_confirm(user: User | AnonymousUser) -> str:
    """Empty on a site that sends no mail, where no link would ever come."""
    return addresses.unconfirmed(user) if isinstance(user, User) and not mail.only_printed() else ""
