"""Hashing passwords one at a time, so that a crowd signing in leaves the games their share."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth import hashers
from django.db import connection

Result = TypeVar("Result")

THREAD_NAME = "passwords"
# Not a lock: this serves people in order, and only one thread holds on to Argon2's memory.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=THREAD_NAME)


def _in_turn(work: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    if threading.current_thread().name.startswith(THREAD_NAME):
        return work(*args, **kwargs)
    if not connection.in_atomic_block:
        # Hands a pooled connection back, or a queue of people would leave none for moves.
        connection.close_if_unusable_or_obsolete()
    return _thread.submit(work, *args, **kwargs).result()


class Argon2(hashers.Argon2PasswordHasher):
    """19 MiB on one core, where Django's takes 100 MiB on eight."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _in_turn(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(super().verify, password, encoded)


def check(password: str | None, stored: str) -> tuple[bool, str | None]:
    """Whether it is right, and then its new hash if the stored one is of an older kind."""

    def in_one_turn() -> tuple[bool, str | None]:
        right, outdated = hashers.verify_password(password, stored)
        return right, hashers.make_password(password) if right and outdated else None

    return _in_turn(in_one_turn)
