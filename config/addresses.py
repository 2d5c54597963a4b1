"""The addresses to tell people, read from this machine's own network interfaces."""

from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = {"0.0.0.0", "::"}
VIRTUAL_INTERFACES = ("br-", "docker", "veth", "virbr", "vmnet")


def announcement(host: str, port: int) -> str:
    if host not in EVERY_INTERFACE:
        shown = f"[{host}]" if ":" in host else host
        return f"Thirty-One is at http://{shown}:{port}/"
    lines = [f"Thirty-One is at http://127.0.0.1:{port}/"]
    lines += [f"On the same wifi, use http://{address}:{port}/" for address in _own_addresses()]
    return "\n".join(lines)


def _own_addresses() -> list[IPv4Address]:
    addresses = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(VIRTUAL_INTERFACES)
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    return [each for each in addresses if not (each.is_loopback or each.is_link_local)]
