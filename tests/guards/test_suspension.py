"""A suspension, seen from real sockets on a real server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.live.socket import SIGNED_OUT
from leagues.nights.big_screen import SHUT_OUT
from tests.games.tables import PATIENCE, frame_with, open_socket, press

LAY_TABLE = """
import json
from accounts.models import User
from tests.games.tables import *
from tests.leagues.factories import MemberFactory, NightFactory

rude, calm = (User.objects.create(username=name) for name in ("rude", "calm"))
boss = User.objects.create(username="suspender", is_staff=True, is_superuser=True)
night = NightFactory(season__club__slug="suspension")
MemberFactory(club=night.season.club, user=rude)
cookies = dict(laptop=rude, phone=rude, calm=calm, boss=boss)
print(json.dumps({
    "game": started(LOW, HIGH, players=[calm, rude]).id,
    "night": night.pk,
    "rude": rude.pk,
    **{name: session_cookie(user) for name, user in cookies.items()},
}))
"""


def suspend(server, cookie, user_id):
    token = "a" * 32
    headers = {
        "Cookie": f"{cookie}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    form = urlencode({"action": "suspend", "_selected_action": user_id, "reason": "Rudeness"})
    admin = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    admin.request("POST", "/admin/accounts/user/", form, headers)
    assert admin.getresponse().status == 302
    admin.close()


def socket_at(server, path, cookie):
    address, headers = f"ws://127.0.0.1:{server.port}{path}", {"Cookie": cookie}
    return connect(address, additional_headers=headers, origin=server.url, proxy=None)


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        frame_with(socket)
    return closed.value.rcvd.code


def test_it_closes_every_socket_of_theirs_and_the_game_goes_on(server):
    laid = json.loads(server.shell(LAY_TABLE))
    with (
        open_socket(server, laid["game"], laid["calm"]) as opponent,
        open_socket(server, laid["game"], laid["laptop"]) as table,
        socket_at(server, "/ws/lobby/", laid["phone"]) as lobby,
        socket_at(server, f"/ws/nights/{laid['night']}/", laid["phone"]) as screen,
    ):
        for socket in opponent, table, lobby, screen:
            socket.recv(PATIENCE)
        suspend(server, laid["boss"], laid["rude"])
        assert [*map(closing_code, (table, lobby, screen))] == [SIGNED_OUT, SIGNED_OUT, SHUT_OUT]
        with pytest.raises(InvalidStatus), open_socket(server, laid["game"], laid["laptop"]):
            pass
        press(opponent, "move:1:stock")
        assert frame_with(opponent, "Discard the")
