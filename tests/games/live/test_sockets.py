"""A real server and real sockets."""

import json
import re
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from core.refusal import NOT_SAVED
from games.live.commands import NOT_UNDERSTOOD
from games.live.socket import CONNECT_AGAIN, MOST_EACH, SIGNED_OUT, TOO_MANY
from tests.games.tables import PATIENCE, buttons, frame_with, open_socket, plays, press
from tests.server import Server

# One trip to the server's database lays a table for every test.
LAY_TABLES = """
import json
from accounts.models import User
from tests.games.tables import *

def lay(number, with_bots=False):
    ann, ben, cat = (User.objects.create(username=f"{n}{number}") for n in ("ann", "ben", "cat"))
    players = [ann, BOT, BOT] if with_bots else [ann, ben]
    hands = [HIGH, LOW, "2S 3H 4C"] if with_bots else [LOW, HIGH]
    cookies = dict(ann=ann, anns_phone=ann, ben=ben, outsider=cat)
    return {
        "id": started(*hands, players=players).id,
        "room": waiting_room(ann).id,
        **{name: session_cookie(user) for name, user in cookies.items()},
    }

print(json.dumps({"people": [lay(n) for n in range(20)], "bots": [lay(n, True) for n in (98, 99)]}))
"""
DRAW = "Draw from the stock"
DISCARD = "Discard the"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sockets")) as running:
        yield running


@pytest.fixture(scope="module")
def laid(site):
    tables = json.loads(site.shell(LAY_TABLES))
    return {kind: [SimpleNamespace(**table) for table in tables[kind]] for kind in tables}


@pytest.fixture
def table(laid):
    return laid["people"].pop()


@pytest.fixture
def tab(site):
    """Opens a socket and reads its first frame, which it keeps as `first`."""
    with ExitStack() as sockets:

        def open_tab(game_id, cookie, **options):
            socket = sockets.enter_context(open_socket(site, game_id, cookie, **options))
            socket.first = socket.recv(PATIENCE)
            return socket

        yield open_tab


def request(site, path, cookie, method="GET"):
    token = "a" * 32
    browser = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)
    browser.request(
        method, path, headers={"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}
    )
    response = browser.getresponse()
    page = response.read().decode()
    browser.close()
    assert response.status < 400
    return page


def unstamped(frame):
    return frame.partition("</i>")[2]


def read_until_closed(socket):
    with pytest.raises(ConnectionClosed) as closed:
        frame_with(socket)
    return closed.value.rcvd and closed.value.rcvd.code


def test_a_socket_from_another_origin_or_none_is_refused(site, tab, table):
    for origin in None, "null", "http://elsewhere.example", "http://127.0.0.1", "http://[":
        # Daphne itself answers 400 to an origin that it cannot read.
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            tab(table.id, table.ann, origin=origin)
    assert DRAW in buttons(tab(table.id, table.ann).first)


def test_a_socket_is_refused_to_a_visitor_to_an_outsider_and_for_no_game(tab, table):
    for game_id, cookie in (
        (table.id, None),
        (table.room, None),
        (table.id, "sessionid=expired"),
        (table.id, table.outsider),
        ("nosuchgame", table.ann),
        ("NO-SUCH-PATH", table.ann),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            tab(game_id, cookie)


def test_signing_out_closes_that_browsers_sockets_and_no_others(site, tab, table):
    tabs = [tab(table.id, table.ann), tab(table.room, table.ann)]
    phone = tab(table.id, table.anns_phone)
    request(site, "/accounts/logout/", table.ann, "POST")
    assert [read_until_closed(socket) for socket in tabs] == [SIGNED_OUT] * 2
    with pytest.raises(InvalidStatus, match="403"):
        tab(table.id, table.ann)
    press(phone, "move:1:stock")
    assert len(buttons(frame_with(phone, DISCARD))) == 4


def test_a_move_reaches_every_seat_but_the_drawn_card_only_its_own(tab, table):
    ann, ben = tab(table.id, table.ann), tab(table.id, table.ben)
    press(ann, buttons(ann.first)[DRAW])
    discards = buttons(frame_with(ann, "five of diamonds"))
    assert "five of diamonds" not in frame_with(ben, "Drew a card")
    press(ann, discards["Discard the two of clubs"])
    assert set(buttons(frame_with(ben, "Your turn"))) == {DRAW, "Take the two of clubs", "Knock"}


def test_a_second_tab_has_the_same_four_cards_and_both_follow_the_play(tab, table):
    first = tab(table.id, table.ann)
    press(first, "move:1:stock")
    discards = buttons(frame_with(first, DISCARD))
    second = tab(table.id, table.ann)
    assert len(discards) == 4
    assert plays(second.first) == discards
    press(second, discards["Discard the two of clubs"])
    assert plays(frame_with(first, "threw")) == plays(frame_with(second, "threw")) == {}


def test_a_malformed_frame_gets_a_sentence_and_changes_nothing(tab, table):
    ann = tab(table.id, table.ann)
    padded = json.dumps({"command": "move:1:stock", "padding": "x" * 5000})
    for frame in "", "{", "[]", "null", '{"command": {}}', "[" * 4000, "9" * 4000, b"\xff", padded:
        ann.send(frame)
        answer = frame_with(ann, NOT_UNDERSTOOD)
        assert answer.split()[2] == ann.first.split()[2]  # the revision
        assert unstamped(answer).startswith(unstamped(ann.first))


def test_an_oversized_frame_closes_its_socket_and_changes_nothing(tab, table):
    ann = tab(table.id, table.ann, compression=None)
    ann.send(json.dumps({"command": "move:1:stock", "padding": "x" * 70_000}))
    read_until_closed(ann)
    assert unstamped(tab(table.id, table.ann).first) == unstamped(ann.first)


def test_of_two_simultaneous_moves_exactly_one_counts(tab, table):
    laptop, phone = tab(table.id, table.ann), tab(table.id, table.anns_phone)
    press(laptop, "move:1:stock")
    press(phone, "move:1:pile")
    refused = 0
    for socket in laptop, phone:
        # A socket answers in order, so this answer follows the answer to its move.
        press(socket, "nonsense")
        while NOT_UNDERSTOOD not in (frame := socket.recv(PATIENCE)):
            refused += "The table had moved on" in frame
    now = tab(table.id, table.ann).first
    assert refused == 1
    assert set(re.findall(r"move:(\d+):", now)) == {"2"}
    assert now.count(DISCARD) == 4


def test_the_waiting_room_is_live_and_shuts_out_onlookers_at_the_deal(tab, table):
    ann, ben, cat = (tab(table.room, who) for who in (table.ann, table.ben, table.outsider))
    press(ben, buttons(ben.first)["Take a seat"])
    press(ann, buttons(frame_with(ann, "2 of 4 seats taken"))["Start the game"])
    assert frame_with(ben, "Round 1")
    assert frame_with(cat, "2 of 4 seats taken")
    with pytest.raises(ConnectionClosed):
        frame_with(cat, 'data-stage="table"')


def test_after_kill_9_between_draw_and_discard_play_goes_on_bots_included(site, tab, laid):
    mine, bots = laid["bots"]
    ann = tab(mine.id, mine.ann)
    press(ann, "move:1:stock")
    discards = buttons(frame_with(ann, DISCARD))

    site.kill()
    # A second game is left as if it was a bot that had drawn when the server died.
    site.shell(
        "from games.services import schedule\n"
        "from tests.games.tables import *\n"
        f"game = Game.objects.get(pk='{bots.id}')\n"
        "idle(game, 1)\n"
        "schedule.advance(game.id)\n"
        "assert load(game).state.round.draw"
    )
    site.start()

    ann = tab(mine.id, mine.ann)
    assert len(discards) == 4
    assert plays(ann.first) == plays(request(site, f"/games/{mine.id}/", mine.ann)) == discards
    press(ann, discards["Discard the five of diamonds"])
    assert DRAW in buttons(frame_with(ann, "Your turn"))
    other = tab(bots.id, bots.ann)
    assert DRAW in buttons(other.first) or DRAW in buttons(frame_with(other, "Your turn"))


def test_the_others_see_someone_come_and_go(tab, table):
    ann = tab(table.id, table.ann)
    assert "Not connected" in ann.first
    ben = tab(table.id, table.ben)
    assert "Not connected" not in frame_with(ann, 'id="seat-1"')
    ben.close()
    assert "Not connected" in frame_with(ann, 'id="seat-1"')


def test_a_heartbeat_brings_a_move_whose_message_never_came(site, tab, table):
    ann = tab(table.id, table.ann)
    site.shell(f"from tests.games.tables import *; play(Game(pk='{table.id}'), 'stock')")
    assert len(plays(frame_with(ann, DISCARD))) == 4


def test_sockets_end_with_their_password_account_or_session_even_if_nobody_says(site, tab, table):
    sockets = [tab(table.id, cookie) for cookie in (table.ann, table.ben)]
    sockets.append(tab(table.room, table.outsider))
    site.shell(
        "from django.contrib.sessions.models import Session\n"
        f"Session.objects.get(pk='{table.outsider.partition('=')[2]}').delete()\n"
        "from tests.games.tables import *\n"
        f"ann, ben = (seat.user for seat in GameTable.load('{table.id}').seats)\n"
        "ann.set_password('a new one'); ann.save()\n"
        "ben.is_active = False; ben.save()"
    )
    assert [read_until_closed(socket) for socket in sockets] == [CONNECT_AGAIN] * 3
    for cookie in table.ann, table.ben:
        with pytest.raises(InvalidStatus, match="403"):
            tab(table.id, cookie)


def test_one_socket_too_many_is_told_so_and_the_others_play_on(site, tab, table):
    ann, *_ = [tab(table.id, table.ann) for _ in range(MOST_EACH)]
    with open_socket(site, table.id, table.anns_phone) as extra:
        assert read_until_closed(extra) == TOO_MANY
    press(ann, "move:1:stock")
    assert len(plays(frame_with(ann, DISCARD))) == 4


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux")
@pytest.mark.slow
def test_a_full_disk_refuses_the_move_and_breaks_nothing(tmp_path):
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as site:
        table = SimpleNamespace(**json.loads(site.shell(LAY_TABLES))["people"][0])
        server = psutil.Process(site.process.pid)
        room = server.rlimit(psutil.RLIMIT_FSIZE)
        with open_socket(site, table.id, table.ann) as ann:
            frame_with(ann, DRAW)
            server.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))  # now every write to a file fails
            press(ann, "move:1:stock")
            assert DRAW in buttons(frame_with(ann, NOT_SAVED))
            assert DRAW in buttons(request(site, f"/games/{table.id}/", table.ann))
            server.rlimit(psutil.RLIMIT_FSIZE, room)
            press(ann, "move:1:stock")
            assert len(plays(frame_with(ann, DISCARD))) == 4
        check = f"from games.services.verify import *; print(disagreements('{table.id}'))"
        assert site.shell(check) == "[]"
