"""How someone stops being a guest: by signing up, by signing in, or by staying away."""

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone

from accounts import hooks
from accounts.deletion import delete_account
from accounts.display_names import clean_display_name
from accounts.guests import KEPT_UNUSED
from accounts.models import DELETED_PREFIX, User
from core import jobs

CLEARED_AT_ONCE = 500


def sign_up(guest: User, username: str, password: str, email: str) -> User:
    """The same row becomes a full account. May raise NotSaved, or IntegrityError for the name."""
    hashed = make_password(password)  # slow, so before the transaction
    with transaction.atomic():
        user = guest.lock_if_active()
        if user is None or not user.guest:
            raise hooks.NotSaved
        user.guest, user.username, user.password, user.email = False, username, hashed, email
        try:
            clean_display_name(user.display_name, user)
        except ValidationError:  # it has since become someone's username
            user.display_name = ""
        user.save()
        hooks.guest_signed_up.send(User, user=user)
        hooks.renamed.send(User, user=user)
    return user


def hand_over(request: HttpRequest, guest: User, user: User) -> None:
    """Just before `user` is signed in on the guest's device. NotSaved leaves the guest whole."""
    if guest.pk != user.pk:
        for sentence in merge(guest, user):
            messages.info(request, sentence)
    # With an owner, Django would empty the session, and allauth forget how they signed in.
    request.session.pop(SESSION_KEY, None)
    request.session.set_expiry(None)


@transaction.atomic
def merge(guest: User, user: User) -> list[str]:
    """Move what the guest has to `user`. Returns what to tell them."""
    pair = User.objects.filter(pk__in=[guest.pk, user.pk], is_active=True).order_by("pk")
    now = {each.pk: each for each in pair.select_for_update(no_key=True)}
    if user.pk not in now:
        raise hooks.NotSaved
    if guest.pk not in now or not now[guest.pk].guest:  # another tab came first
        return []
    answers = hooks.guest_merged.send(User, user=now[user.pk], guest=now[guest.pk])
    _retire(now[guest.pk])
    return [sentence for _, sentence in answers if isinstance(sentence, str) and sentence]


def _retire(guest: User) -> None:
    """They did not ask to be forgotten, so other people's games and clubs keep their name."""
    delete_account(guest, keep_name=True, keep_in_games=True)


def _unused() -> QuerySet[User]:
    guests = User.objects.filter(guest=True).exclude(username__startswith=DELETED_PREFIX)
    seen = guests.alias(seen=Coalesce("last_login", "date_joined"))
    return seen.filter(seen__lt=timezone.now() - KEPT_UNUSED)


@jobs.task()
def clear_unused() -> None:
    """A job for each, so that one which fails holds up no other."""
    for guest_id in _unused().order_by("pk").values_list("pk", flat=True)[:CLEARED_AT_ONCE]:
        jobs.enqueue(clear_one, key=str(guest_id), guest_id=guest_id)


@jobs.task(atomic=True)
def clear_one(guest_id: int) -> None:
    if guest := _unused().select_for_update(no_key=True).filter(pk=guest_id).first():
        _retire(guest)
