"""Everything the site holds about one person, as one JSON document written piece by piece."""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.forms import model_to_dict

from accounts import hooks, passkeys
from accounts.models import User

ACCOUNT_FIELDS = ("username", "display_name", "face", "email", "date_joined", "last_login")


async def stream(user: User) -> AsyncIterator[str]:
    """Async, since under ASGI Django reads any other iterator whole before sending it."""
    pieces = _pieces(user)
    while piece := await sync_to_async(lambda: next(pieces, ""))():
        yield piece


def _sections(user: User) -> dict[str, Any]:
    addresses = EmailAddress.objects.filter(user=user).values("email", "verified", "primary")
    # Never `data`, which holds the app's key and the seed of the recovery codes.
    factors = Authenticator.objects.filter(user=user).exclude(type=Authenticator.Type.WEBAUTHN)
    sections: dict[str, Any] = {
        "account": {field: getattr(user, field) for field in ACCOUNT_FIELDS},
        "emails": list(addresses),
        "two_factor": list(factors.values("type", "created_at", "last_used_at")),
        "passkeys": [
            {"name": str(key), "created_at": key.created_at, "last_used_at": key.last_used_at}
            for key in passkeys.of(user)
        ],
        "preferences": model_to_dict(user.profile, exclude=["user"]),
    }
    for _, more in hooks.collect_data.send(User, user=user):
        sections |= cast(dict[str, Any], more)
    return sections


def _pieces(user: User) -> Iterator[str]:
    for at, (name, value) in enumerate(_sections(user).items()):
        yield f"{',' if at else '{'}\n{_json(name)}: "
        yield from _list(value) if isinstance(value, Iterator) else [_json(value)]
    yield "\n}\n"


def _list(items: Iterator[Any]) -> Iterator[str]:
    yield "["
    for at, item in enumerate(items):
        yield f"{',' if at else ''}\n{_json(item)}"
    yield "]"


def _json(value: Any) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)
