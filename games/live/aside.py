"""Moves share one database thread. Slower work for sockets and the clock gets another."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="aside")


def aside(work: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
    return database_sync_to_async(work, thread_sensitive=False, executor=_thread)
