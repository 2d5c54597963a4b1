"""The addresses to tell people."""

from ipaddress import ip_address
from socket import AF_INET, SOCK_DGRAM, socket
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = {"0.0.0.0", "::"}
# Kept for examples (RFC 5737), so no network has a route of its own to it.
NOWHERE = ("203.0.113.1", 9)

# The ports on which this process listens to every network.
wifi_ports: list[int] = []


def note_listening(host: str, port: int) -> None:
    wifi_ports[:] = [port] if host in EVERY_INTERFACE else []


def own_origin(host: str, port: int) -> str:
    """From the computer that the site runs on."""
    shown = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}"


def announcement(host: str, port: int) -> str:
    lines = [f"Thirty-One is at {own_origin(host, port)}/"]
    if host not in EVERY_INTERFACE or settings.SITE_URL:  # it answers to no other address
        return lines[0]
    if address := _own_address():
        lines += [
            f"Phones on the same network can try http://{address}:{port}/",
            "A firewall, a VPN, WSL, a container or a virtual machine may keep them out.",
        ]
    else:
        lines += ["No network address was found to give to other devices."]
    return "\n".join(lines)


def origin_for_others(request: HttpRequest) -> str:
    """Where other people can reach the site, which may not be where this person has."""
    origin = settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
    if settings.SITE_URL or not only_this_computer(origin) or not wifi_ports:
        return origin
    address = _own_address()
    return f"http://{address}:{wifi_ports[0]}" if address else origin


def only_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _own_address() -> str | None:
    """That of the default route, if there is one. Connecting a UDP socket sends nothing."""
    try:
        with socket(AF_INET, SOCK_DGRAM) as unused:
            unused.connect(NOWHERE)
            address: str = unused.getsockname()[0]
    except OSError:
        return None
    return None if only_this_computer(f"http://{address}") else address
