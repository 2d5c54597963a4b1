"""The addresses to tell people, read from this machine's own network interfaces."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = {"0.0.0.0", "::"}
VIRTUAL_INTERFACES = ("br-", "docker", "veth", "virbr", "vmnet")

# The ports on which this process can be reached from the wifi.
wifi_ports: list[int] = []


def note_listening(host: str, port: int) -> None:
    wifi_ports[:] = [port] if host in EVERY_INTERFACE else []


def announcement(host: str, port: int) -> str:
    if host not in EVERY_INTERFACE:
        shown = f"[{host}]" if ":" in host else host
        return f"Thirty-One is at http://{shown}:{port}/"
    lines = [f"Thirty-One is at http://127.0.0.1:{port}/"]
    lines += [f"On the same wifi, use http://{address}:{port}/" for address in _own_addresses()]
    return "\n".join(lines)


def origin_for_others(request: HttpRequest) -> str:
    """Where other people can reach the site, which may not be where this person has."""
    origin = settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
    if settings.SITE_URL or not only_this_computer(origin) or not wifi_ports:
        return origin
    return next((f"http://{address}:{wifi_ports[0]}" for address in _own_addresses()), origin)


def only_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _own_addresses() -> list[IPv4Address]:
    addresses = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(VIRTUAL_INTERFACES)
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    return [each for each in addresses if not (each.is_loopback or each.is_link_local)]
