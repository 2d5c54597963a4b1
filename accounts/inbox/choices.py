"""Which kinds of notice a person wants by e-mail and by push."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest

from accounts.inbox.kinds import KINDS, Kind
from accounts.models import InboxChoices, User

DEFAULT_SITE = "http://localhost:8000"
SALT = "accounts.inbox"


class Way(StrEnum):
    MAIL = "mail"
    PUSH = "push"

    def of(self, kind: Kind) -> str:
        return f"{self}-{kind.code}"


def of_people(user_ids: Collection[int]) -> defaultdict[int, InboxChoices]:
    return defaultdict(InboxChoices, InboxChoices.objects.in_bulk(user_ids))


def of(user_id: int) -> InboxChoices:
    return of_people([user_id])[user_id]


def wants(choices: InboxChoices, way: Way, kind: Kind) -> bool:
    return bool(choices.chosen.get(way.of(kind), kind.mail or way == Way.PUSH))


@transaction.atomic
def choose(user_id: int, changes: Mapping[str, bool]) -> None:
    choices, _ = InboxChoices.objects.select_for_update().get_or_create(user_id=user_id)
    choices.chosen.update(changes)
    choices.save(update_fields=["chosen"])


def addresses(user_ids: Collection[int]) -> dict[int, str]:
    """Only confirmed ones, or anyone could have the site write to a stranger."""
    confirmed = EmailAddress.objects.filter(user__in=user_ids, verified=True)
    return dict(confirmed.values_list("user", "email"))


def site_for(choices: InboxChoices) -> str:
    return settings.SITE_URL or choices.site or DEFAULT_SITE


def note_site(request: HttpRequest | None, **_: Any) -> None:
    """Only from a person's own request, since it decides where their links lead."""
    user_id = getattr(getattr(request, "user", None), "pk", None)
    if request and user_id and not settings.SITE_URL and addresses([user_id]):
        site = request.build_absolute_uri("/").rstrip("/")[:300]
        InboxChoices.objects.update_or_create(user_id=user_id, defaults={"site": site})


def token_for(user_id: int, kind: Kind) -> str:
    return signing.Signer(salt=SALT).sign(f"{user_id}:{kind.code}")


def read_token(token: str) -> tuple[User, Kind] | None:
    try:
        user_id, _, code = signing.Signer(salt=SALT).unsign(token).partition(":")
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=int(user_id), is_active=True).first()
    return (user, KINDS[code]) if user and code in KINDS else None
