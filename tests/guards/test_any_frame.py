"""Whatever a table's socket is sent, it carries it out or answers with a sentence."""

import json
import re

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.cache import cache
from hypothesis import event, given
from hypothesis import strategies as st

from config.asgi import sockets
from games.display import frames
from tests.games.tables import HIGH, LOW, PATIENCE, session_cookie, started, waiting_room
from tests.guards.mutations import JSON, examples, spliced

VERBS = "move|ready|back|stand-in|resign|pause|resume|handicap|join|bot|remove|start"
NUMBERS = st.sampled_from(["0", "1", "2", "13", "-1", "", "²", "9" * 40])
WORDS = NUMBERS | st.sampled_from(["stock", "pile", "knock", "discard 2C", "discard", "steady"])
COMMANDS = st.builds(
    lambda verb, words: ":".join([verb, *words]),
    st.sampled_from(VERBS.split("|")),
    st.lists(WORDS, max_size=2),
)
PRESSES = (COMMANDS | JSON).map(lambda command: json.dumps({"command": command}))
FRAMES = st.one_of(
    COMMANDS.map(lambda command: json.dumps({"command": command})),
    PRESSES,
    PRESSES.flatmap(lambda press: spliced(press, st.text(max_size=3))),
    JSON.map(json.dumps) | st.text() | st.binary(),
    st.sampled_from(["[" * 4000, "9" * 4000, " " * 5000]),
)
NOTICE = frames.notice("SENTENCE").partition("SENTENCE")[0]


@async_to_sync
async def answer_to(frame, game, cookie):
    """Everything sent back. An error in the consumer is raised from here."""
    headers = [(b"host", b"site"), (b"origin", b"http://site"), (b"cookie", cookie.encode())]
    socket = WebsocketCommunicator(sockets, f"/ws/games/{game.id}/", headers)
    await socket.connect(PATIENCE)
    await socket.receive_from(PATIENCE)
    kind = "bytes" if isinstance(frame, bytes) else "text"
    await socket.send_input({"type": "websocket.receive", kind: frame})
    await socket.disconnect(timeout=PATIENCE)
    queue = socket.output_queue
    return "".join(queue.get_nowait().get("text", "") for _ in range(queue.qsize()))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("stage", ["waiting", "playing"])
def test_any_frame(user, stage, caplog):
    cookie = session_cookie(user)

    def lay():
        if stage == "waiting":
            return waiting_room(user, "steady")
        return started(LOW, HIGH, players=[user, "steady"])

    game = lay()

    @examples(60)
    @given(FRAMES)
    def check(frame):
        nonlocal game
        cache.clear()
        refused = NOTICE in answer_to(frame, game, cookie)
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        event("refused" if refused else "carried out")
        if not refused:
            assert re.match(VERBS, json.loads(frame)["command"])
            type(game).objects.update(status="closed")
            game = lay()

    check()
