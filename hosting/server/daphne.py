"""Daphne, set up for the site."""

import asyncio
import contextlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet.defer import Deferred

from games.live import admission
from hosting.server import garbage
from hosting.server.connections import BoundedRequests, BoundedSocket

logger = logging.getLogger(__name__)

# Together they drop a peer that has gone silent in 40 seconds, since Daphne looks every two.
PING_INTERVAL = 28
PING_TIMEOUT = 10
# Room for every socket to reconnect at once. The system may allow less (net.core.somaxconn).
BACKLOG = 16_384
# More than the door lets in meanwhile. A crowd must wait there, where the turn clocks know of it.
ACCEPT_AT_ONCE = 6
# Longer than the wait at the door, or its turn would come to sockets that are already gone.
HANDSHAKE_TIMEOUT = admission.LONGEST_WAIT + 5
OPEN_FILES = (1_048_576, 65_536, 10_240)  # the first that the system allows
GRACE = 5  # seconds for requests and moves to finish
SERVICE_RESTART = 1012  # a page connects again after this code


class SiteServer(Server):
    """Calls `ready` once it listens, or keeps in `refusal` its reason for not listening."""

    refusal: Exception | None = None

    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_TIMEOUT,
            websocket_timeout=-1,  # or a socket would be closed after a day
            websocket_connect_timeout=HANDSHAKE_TIMEOUT,
            websocket_handshake_timeout=HANDSHAKE_TIMEOUT,
            websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
            websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
            ready_callable=lambda: twisted_loop.call_soon(ready),
        )

    def run(self) -> None:
        _allow_many_files()
        tune_interpreter()
        super().run()

    def listen_success(self, port: Any) -> None:
        # Daphne makes its factories in run(), and this is the first hook after that.
        self.port = port
        accept_a_few_at_a_time(port)
        port.factory = BoundedRequests(self)
        self.ws_factory.protocol = BoundedSocket
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self.refusal = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's answer to SIGTERM and Ctrl+C, made gentle."""
        return Deferred.fromFuture(twisted_loop.create_task(self._wind_down()))

    async def _wind_down(self) -> None:
        logger.info("Stopping: finishing requests and moves, and closing sockets")
        # A thread stuck on a dead database would otherwise keep the process alive.
        last_resort = threading.Timer(GRACE + 3, _leave_now)
        last_resort.daemon = True
        last_resort.start()
        self.port.stopListening()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(GRACE):
                await self._drain()
        # The clock and whatever overran. Cancelling waits for a change that has begun.
        if rest := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in rest:
                task.cancel()
            await asyncio.wait(rest, timeout=1)

    async def _drain(self) -> None:
        busy = True
        while busy:
            for protocol in list(self.connections):
                if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.sendCloseFrame(code=SERVICE_RESTART)
            busy = any(map(_unfinished, self.connections.values()))
            await asyncio.sleep(0.05)  # also lets the last answer leave


def _unfinished(connection: dict[str, Any]) -> bool:
    task = connection.get("application_instance")
    return "disconnected" not in connection or bool(task and not task.done())


def _leave_now() -> None:
    logger.warning("Stopped without waiting any longer for unfinished work")
    os._exit(0)


def accept_a_few_at_a_time(port: Any) -> None:
    """Twisted would take a whole crowd in one turn of the loop, and answer nobody meanwhile."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = ACCEPT_AT_ONCE
        accept()

    port.doRead = accept_a_few


def tune_interpreter() -> None:
    # A move gives up the interpreter dozens of times, at each query and write. Beside a busy
    # page, Python's usual 5 ms to get it back would add up to half a second.
    sys.setswitchinterval(0.0002)
    garbage.collect_in_short_pauses()


def _allow_many_files() -> None:
    """Each socket is an open file, and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return
