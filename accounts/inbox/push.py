"""Web push: the site's key, and posting one encrypted message to a browser's push service."""

import json
import re
from base64 import urlsafe_b64encode
from contextlib import closing
from email.utils import parseaddr
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat
from django.apps import apps as installed
from django.conf import settings

from accounts.models import PushDevice, PushKey
from core import jobs

TIMEOUT = 5  # seconds, for which every other job waits
DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def make_key(using: str, apps: Any = installed, **_: Any) -> None:
    """After migrating, which `serve` and `restore` do."""
    try:
        model = apps.get_model("accounts", "PushKey")
    except LookupError:  # migrated only as far as an older release
        return
    model.objects.using(using).get_or_create(pk=1, defaults={"pem": _new_pem})


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


def _pem() -> bytes:
    return PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})[0].pem.encode()


def _public(pem: bytes, encoding: Encoding, shape: PublicFormat) -> bytes:
    return serialization.load_pem_private_key(pem, None).public_key().public_bytes(encoding, shape)


def public_key() -> str:
    """As a browser takes it."""
    point = _public(_pem(), Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def known(endpoint: str) -> bool:
    """The whole address is matched, so no two parsers can disagree about its host."""
    hosts = "|".join(settings.PUSH_SERVICES)
    return bool(re.fullmatch(rf"https://(?:{hosts})/[\w.~%:/?=&+-]+", endpoint, re.ASCII))


def send(device: PushDevice, message: dict[str, str], seconds: int) -> None:
    """From a task. The service keeps it for `seconds` if the device is off."""
    if not known(device.endpoint):
        device.delete()
        return
    status = _post(device.endpoint, *_sealed(device, message, seconds))
    if status in DEAD:
        device.delete()
    elif status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        raise jobs.TryAgain(f"HTTP {status}")
    elif status >= 300:
        raise jobs.GiveUp(f"HTTP {status}")


def _sealed(
    device: PushDevice, message: dict[str, str], seconds: int
) -> tuple[bytes, dict[str, str]]:
    # Here, since it is slow to import and many sites never push.
    from webpush import WebPush, WebPushSubscription

    pem = _pem()
    public = _public(pem, Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    to = WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})
    text = json.dumps(message, ensure_ascii=False)
    sealed = WebPush(pem, public, _contact(), ttl=seconds).get(text, to)
    return sealed.encrypted, {**sealed.headers, "urgency": "high"}


def _contact() -> str:
    """A service wants someone to write to, and Apple's takes no address at localhost."""
    address, host = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], urlsplit(settings.SITE_URL).hostname
    return f"postmaster@{host}" if host and address.endswith("@localhost") else address


def _post(endpoint: str, body: bytes, headers: dict[str, str]) -> int:
    """With http.client, which follows no redirect."""
    host = urlsplit(endpoint).netloc
    try:
        with closing(HTTPSConnection(host, timeout=TIMEOUT)) as service:
            service.request("POST", endpoint.removeprefix(f"https://{host}"), body, headers)
            return service.getresponse().status
    except (OSError, HTTPException) as error:
        raise jobs.TryAgain(type(error).__name__) from None
