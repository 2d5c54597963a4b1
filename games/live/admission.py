"""Sockets are let in a few at a time, so that a crowd coming back cannot hold up moves."""

import asyncio
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from core.cache import redis_is_away

AT_ONCE = 32  # they share their queries, and arriving.py lets only a few ahead of a move
CROWD = 100
REAL_PEOPLE = 20
LONGEST_WAIT = 25  # seconds; the page gives up at 35

_doors: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()
_waiting = 0
_let_in: set[int] = set()  # people, since the queue was last empty


def crowded() -> bool:
    return _waiting + AT_ONCE > CROWD  # nobody waits unless the door is full


def keeping_people_out() -> bool:
    """One person can make a crowd of sockets, and must not stop the turn clocks that way."""
    return crowded() and len(_let_in) >= REAL_PEOPLE


def note(user_id: int) -> None:
    if _waiting:
        _let_in.add(user_id)


def _door() -> asyncio.Semaphore:
    return _doors.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(AT_ONCE))


async def _queue() -> bool:
    global _waiting
    _waiting += 1
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                return await _door().acquire()
        return False
    finally:
        _waiting -= 1
        if not _waiting:
            _let_in.clear()


def queueing(sockets: Any) -> Any:
    """A socket holds the door from its first query until it is accepted or refused."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # Without Redis a socket would hear nothing, and its page does better to poll.
        if redis_is_away() or not (holding := await _queue()):
            await send({"type": "websocket.close"})
            return

        def let_go() -> None:
            nonlocal holding
            if holding:
                holding = False
                _door().release()

        async def answer(message: Any) -> None:
            let_go()
            await send(message)

        try:
            await sockets(scope, receive, answer)
        finally:
            let_go()

    return application


def shedding_polls(pages: Any) -> Any:
    """Every page in the crowd polls too, and answering them would keep them all outside."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if crowded() and scope["path"].endswith("/poll/"):
            await send({"type": "http.response.start", "status": 503, "headers": []})
            await send({"type": "http.response.body", "body": b"Busy. Try again in a moment."})
        else:
            await pages(scope, receive, send)

    return application
