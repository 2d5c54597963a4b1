"""Moves share one database thread. Slower work for sockets and the clock gets another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

from core.writers import turns

Result = TypeVar("Result")

_moves = ThreadPoolExecutor(
    max_workers=1, thread_name_prefix="moves", initializer=turns.serve_moves
)
_aside = ThreadPoolExecutor(max_workers=1, thread_name_prefix="aside")


async def in_turn(work: Callable[..., Result], *arguments: Any) -> Result:
    with turns.expecting_move():
        return await _run(_moves, work, arguments)


async def aside(work: Callable[..., Result], *arguments: Any) -> Result:
    return await _run(_aside, work, arguments)


async def _run(thread: Executor, work: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    def trip() -> Result:
        try:
            return work(*arguments)
        finally:
            close_old_connections()  # hands a pooled connection back

    return await asyncio.get_running_loop().run_in_executor(thread, trip)
