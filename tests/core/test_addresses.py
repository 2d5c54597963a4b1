import errno
from socket import AF_INET, SOCK_DGRAM, socket
from unittest.mock import create_autospec

import pytest

from core import addresses

HERE = "Thirty-One is at http://127.0.0.1:8000/"
NO_NETWORK = [HERE, "No network address was found to give to other devices."]


@pytest.fixture
def route(monkeypatch):
    """Stands in for the socket that asks the system for its default route."""
    make = create_autospec(socket)
    made = make.return_value.__enter__.return_value = make.return_value
    made.__exit__.return_value = False
    made.getsockname.return_value = ("192.168.1.31", 50000)
    monkeypatch.setattr(addresses, "socket", make)
    return made


def announced():
    return addresses.announcement("0.0.0.0", 8000).splitlines()


def test_listening_everywhere_names_the_default_routes_address_and_promises_nothing(route):
    assert announced() == [
        HERE,
        "Phones on the same network can try http://192.168.1.31:8000/",
        "A firewall, a VPN, WSL, a container or a virtual machine may keep them out.",
    ]


def test_finding_it_sends_nothing(route):
    announced()
    addresses.socket.assert_called_once_with(AF_INET, SOCK_DGRAM)
    assert [name for name, *_ in route.method_calls] == ["connect", "getsockname"]


def test_a_computer_with_no_route_says_so(route):
    route.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    assert announced() == NO_NETWORK


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1"])
def test_an_address_that_only_this_computer_can_use_is_not_offered(route, address):
    route.getsockname.return_value = (address, 50000)
    assert announced() == NO_NETWORK


def test_a_site_with_an_address_of_its_own_offers_no_other(route, settings):
    settings.SITE_URL = "https://club.example.org"
    assert announced() == [HERE]
