"""Who is asking, and whether by HTTPS, as told by a proxy that we trust and by nobody else."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def as_forwarded(scope: dict[str, Any]) -> dict[str, Any]:
    """The connection as the proxy saw it."""
    if not (scope.get("client") and _trusted(scope["client"][0])):
        return scope
    scope = dict(scope)
    # Each proxy adds the address it saw on the right. Anything further left is the visitor's word.
    for address in reversed(_values(scope, b"x-forwarded-for")):
        try:
            scope["client"] = [str(ip_address(address)), 0]
        except ValueError:
            break
        if not _trusted(address):
            break
    if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return scope


def _trusted(text: str) -> bool:
    address = ip_address(text)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.PROXIES)


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [value.strip() for line in lines for value in line.split(",")]
