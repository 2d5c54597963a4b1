"""Deleting an account. Its row stays, blank, since other people's ratings were won against it."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts import hooks, passkeys, two_factor
from accounts.models import DELETED_NAME, DELETED_PREFIX, Profile, User
from accounts.sessions import sessions_of
from core import jobs


def delete_account(user: User, *, keep_name: bool = False, keep_in_games: bool = False) -> None:
    """With `keep_name`, clubs go on showing their name, and with `keep_in_games`, games do."""
    # A new object, so that every field goes back to its default, even one added later.
    blank = User(pk=user.pk, username=DELETED_PREFIX + secrets.token_hex(9), is_active=False)
    blank.set_unusable_password()
    if keep_in_games:
        blank.display_name, blank.face, blank.guest = user.bare_name, user.face, user.guest
    with transaction.atomic():
        # The user before the profile, in the order that saving the settings locks them.
        user.lock_if_active()
        Profile.objects.filter(user=user).delete()
        blank.save()  # which also gives it a fresh profile
        Profile.objects.filter(user=blank).update(private=True)
        blank.groups.clear()
        blank.user_permissions.clear()
        EmailAddress.objects.filter(user=user).delete()
        two_factor.switch_off(user)
        passkeys.of(user).delete()
        Session.objects.filter(pk__in=sessions_of(user)).delete()
        jobs.drop_owned_by(user.pk)  # such as mail that is waiting to go
        _blank_admin_log(user)
        hooks.account_deleted.send(User, user=blank, keep_name=keep_name)


def _blank_admin_log(user: User) -> None:
    kinds = ContentType.objects.get_for_models(User, Profile).values()
    about_them = LogEntry.objects.filter(content_type__in=kinds, object_id=str(user.pk))
    about_them.update(object_repr=DELETED_NAME, change_message="")
