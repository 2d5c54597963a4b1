"""A person's e-mail address. Anyone can type any address, so only a confirmed one is trusted.

`User.email` is where ordinary mail goes: the confirmed address, or else the one they last gave.
"""

from typing import Any

from allauth.account.models import EmailAddress

from accounts.models import User


def confirmed_by(email: str) -> User | None:
    row = EmailAddress.objects.filter(email=email, verified=True).first()
    return row.user if row else None


def unconfirmed(user: User) -> str:
    """The address that is waiting for them to confirm it, if any."""
    if not user.email:
        return ""
    # An account made by `createsuperuser` has no row until its e-mail page is opened.
    rows = list(EmailAddress.objects.filter(user=user))
    return next((row.email for row in rows if not row.verified), "") if rows else user.email


def use_until_confirmed(user: User, email_address: EmailAddress, **_: Any) -> None:
    """allauth would leave someone who corrects a mistyped address with none."""
    if not EmailAddress.objects.get_verified(user) and not confirmed_by(email_address.email):
        email_address.set_as_primary()


def take_from_others(email_address: EmailAddress, **_: Any) -> None:
    """Its owner has turned up, and should get no more mail meant for whoever mistyped it."""
    email, owner = email_address.email, email_address.user_id
    for mistyped in EmailAddress.objects.filter(email=email).exclude(user=owner):
        mistyped.remove()
    User.objects.filter(email=email).exclude(pk=owner).update(email="")
