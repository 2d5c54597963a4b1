"""Telling the site's staff that something needs them."""

from accounts import inbox
from accounts.models import User


def tell(kind: inbox.Kind, key: str) -> None:
    staff = User.objects.filter(is_staff=True, is_active=True)
    inbox.tell(kind, list(staff.values_list("pk", flat=True)), key)
