"""Telling the sockets, after the commit. A failure here is logged and fails nothing."""

import asyncio
from collections.abc import Collection
from typing import Any

from allauth.account.signals import password_changed, password_reset
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.http import HttpRequest

from accounts.hooks import account_deleted, inbox_changed
from accounts.models import User
from core.faults import contained
from games import hooks
from games.display.table import picture_of
from games.live import clock, groups
from games.live.socket import session_mark
from games.services.table import GameTable


def join_hooks() -> None:
    hooks.table_changed.connect(_table_changed)
    account_deleted.connect(_account_deleted)
    inbox_changed.connect(_inbox_changed)
    user_logged_out.connect(_signed_out)
    password_changed.connect(_new_password)
    password_reset.connect(_new_password)


def send(group: str, message: dict[str, Any]) -> None:
    if server := clock.loop():  # a slow layer must not hold up the next move
        asyncio.run_coroutine_threadsafe(_deliver(group, message), server)
    else:
        async_to_sync(_deliver)(group, message)


async def _deliver(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    with contained(f"The sockets of {group} could not be told"):
        await layer.group_send(group, message)


def _table_changed(table: GameTable, **_: Any) -> None:
    clock.expect(table.game.due_at)
    table.announced = picture_of(table)
    send(groups.table(table.game.id), {"type": "table.changed", "picture": table.announced})


def _inbox_changed(user_ids: Collection[int], crowd: int, **_: Any) -> None:
    for user_id in user_ids:
        send(groups.person(user_id), {"type": "inbox.changed", "crowd": crowd})


def _signed_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        _close_sockets(request, user, others=False)


def _new_password(request: HttpRequest, user: User, **_: Any) -> None:
    """A new password signs out every other browser."""
    _close_sockets(request, user, others=True)


def _account_deleted(user: User, **_: Any) -> None:
    all_sessions = {"type": "person.signed_out", "session": "", "others": True}
    transaction.on_commit(lambda: send(groups.person(user.pk), all_sessions), robust=True)


def _close_sockets(request: HttpRequest, user: User, *, others: bool) -> None:
    session = session_mark(request.session.session_key)
    send(
        groups.person(user.pk), {"type": "person.signed_out", "session": session, "others": others}
    )
