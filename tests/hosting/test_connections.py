"""What a real server does with connections that send too much, read nothing or are cut off."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse
from random import Random
from unittest.mock import Mock

import psutil
import pytest
from twisted.internet import tcp
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games.live.commands import NOT_UNDERSTOOD
from hosting.server import daphne
from hosting.server.connections import MAX_BODY, MAX_UNHANDLED, BoundedSocket
from tests.games.tables import PATIENCE, frame_with, open_socket, plays, press
from tests.server import Server

pytestmark = pytest.mark.slow

LAY_TABLE = """
import json
from tests.games.tables import *
game = started(LOW, HIGH)
print(json.dumps([game.id, session_cookie(player(game, 0))]))
"""
MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("connections")) as running:
        running.seat = json.loads(running.shell(LAY_TABLE))
        yield running


def begin(site, request_line, *headers):
    line = socket.socket()
    line.settimeout(PATIENCE)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", site.port))
    head = [f"{request_line} HTTP/1.1", f"Host: 127.0.0.1:{site.port}", *headers, "", ""]
    line.sendall("\r\n".join(head).encode())
    return line


def answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, response.read().decode()


def test_a_body_announced_as_too_large_is_refused_before_it_is_sent(site):
    with begin(site, "POST /", f"Content-Length: {10**12}", "Expect: 100-continue") as line:
        assert line.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
        assert "A file may be up to 5.0\xa0MB" in answer(line)[1]


@pytest.mark.parametrize(
    ("size", "chunked", "status"),
    [(MAX_BODY, False, 403), (MAX_BODY + 1, False, 413), (MAX_BODY + 1, True, 413)],
)
def test_a_browser_that_sends_it_all_still_reads_the_answer(site, size, chunked, status):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)) as browser:
        browser.request("POST", "/accounts/login/", iter([bytes(size)]) if chunked else bytes(size))
        assert browser.getresponse().status == status


def bare_socket(site):
    """One that answers nothing by itself, not even a ping."""
    game_id, cookie = site.seat
    handshake = [
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
        f"Origin: {site.url}",
        f"Cookie: {cookie}",
    ]
    return begin(site, f"GET /ws/games/{game_id}/", *handshake)


class Altered(Server):
    alteration = ""

    def arguments(self):
        serve = (
            f"from django.core.management import call_command as c; c('serve', port={self.port})"
        )
        return ["shell", "--no-imports", "-c", f"{self.alteration}\n{serve}"]


class QuickToPing(Altered):
    alteration = "from hosting.server import daphne; daphne.PING_INTERVAL = daphne.PING_TIMEOUT = 2"


class EndsWhenASocketIsFreed(Altered):
    alteration = (
        "import gc, os; gc.disable()\n"
        "from hosting.server.connections import BoundedSocket\n"
        "BoundedSocket.__del__ = lambda self: os._exit(31)"
    )


def test_a_closed_socket_is_freed_without_the_garbage_collector(tmp_path):
    with EndsWhenASocketIsFreed(tmp_path) as site:
        with open_socket(site, *json.loads(site.shell(LAY_TABLE))) as tab:
            assert frame_with(tab, "Draw")
        assert site.process.wait(PATIENCE) == 31


def test_a_crowd_is_accepted_a_few_at_a_time():
    factory = Mock(buildProtocol=Mock(return_value=None))
    port = tcp.Port(0, factory, interface="127.0.0.1", reactor=Mock())
    port.startListening()
    daphne.accept_a_few_at_a_time(port)
    with port.socket, ExitStack() as crowd:
        for _ in range(daphne.ACCEPT_AT_ONCE * 3):
            crowd.enter_context(socket.create_connection(("127.0.0.1", port.getHost().port)))
        for turn in (1, 2):
            port.doRead()
            assert factory.buildProtocol.call_count == daphne.ACCEPT_AT_ONCE * turn


def test_a_socket_that_answers_no_ping_is_dropped_and_one_that_answers_stays(tmp_path):
    with QuickToPing(tmp_path) as site:
        site.seat = json.loads(site.shell(LAY_TABLE))
        with open_socket(site, *site.seat) as alive, bare_socket(site) as vanished:
            assert vanished.recv(12) == b"HTTP/1.1 101"
            with suppress(ConnectionError):
                for _ in range(50):
                    if not vanished.recv(MEGABYTE):
                        break
                else:
                    pytest.fail("It is still being sent heartbeats.")
            press(alive, "nonsense")
            assert frame_with(alive, NOT_UNDERSTOOD)


def test_a_socket_that_never_reads_is_dropped_before_it_costs_memory(site):
    # Each ping earns a pong as large, and no rate limit applies to them.
    pings = Frame(Opcode.PING, bytes(125)).serialize(mask=True) * 8000
    with bare_socket(site) as line:
        assert line.recv(12) == b"HTTP/1.1 101"
        before = psutil.Process(site.process.pid).memory_info().rss
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(40):
                line.sendall(pings)
    assert psutil.Process(site.process.pid).memory_info().rss - before < 10 * MEGABYTE
    assert site.prints("Dropped a socket that was not reading")


def test_a_socket_that_was_held_back_for_sending_too_fast_is_heard_again(site):
    with open_socket(site, *site.seat, max_queue=None) as tab:
        for _ in range(2):
            burst = Frame(Opcode.TEXT, b"{}").serialize(mask=True) * (MAX_UNHANDLED + 5)
            tab.socket.sendall(burst)
            for _ in range(MAX_UNHANDLED + 5):
                assert frame_with(tab, NOT_UNDERSTOOD)


def test_sigterm_finishes_the_move_and_the_request_in_flight(site):
    database = sqlite3.connect(site.data_dir / "thirtyone.sqlite3", timeout=PATIENCE)
    request = begin(site, "POST /accounts/login/", "Content-Length: 3", "Expect: 100-continue")
    with closing(database), request, open_socket(site, *site.seat) as tab:
        assert request.recv(25) == b"HTTP/1.1 100 Continue\r\n\r\n"
        draw = plays(tab.recv(PATIENCE))["Draw from the stock"]
        database.execute("BEGIN IMMEDIATE")  # the move has to wait for this
        press(tab, draw)
        assert tab.ping().wait(PATIENCE)

        site.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            frame_with(tab)
        assert closed.value.rcvd.code == 1012
        database.rollback()
        request.sendall(b"a=b")
        assert "reload the page" in answer(request)[1]
        assert site.process.wait(PATIENCE) == 0

    site.kill()
    assert "ERROR" not in site.output
    assert "without waiting" not in site.output
    with open_socket(site.start(), *site.seat) as tab:
        assert frame_with(tab, "Discard the")


def test_frames_leave_at_once_and_keep_their_order_when_there_is_no_room():
    ours, theirs = socket.socketpair()
    protocol = BoundedSocket()
    protocol.transport = transport = tcp.Connection(ours, protocol, Mock())
    protocol.state, protocol.trafficStats = protocol.STATE_OPEN, Mock(outgoingOctetsWireLevel=0)
    protocol.send_queue, protocol.logOctets, transport.connected = [], False, True
    with ours, theirs:
        theirs.settimeout(PATIENCE)
        protocol.sendData(b"first")
        assert theirs.recv(100) == b"first"

        large = Random(31).randbytes(2 * MEGABYTE)
        protocol.sendData(large)
        heard = theirs.recv(MEGABYTE)  # which makes room that the next must not take
        protocol.sendData(b"last")
        while len(heard) < len(large) + 4:
            transport.doWrite()
            heard += theirs.recv(MEGABYTE)
    assert heard == large + b"last"
