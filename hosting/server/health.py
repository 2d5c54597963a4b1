"""/healthz: whether this worker can run games and jobs.

It is answered before Django, so a monitor needs neither the site's host name nor HTTPS.
"""

import asyncio
import contextvars
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from uuid import uuid4

from channels.layers import get_channel_layer
from django.db import connection

from core.jobs import runner
from games.live import clock
from games.models import Game

logger = logging.getLogger(__name__)

PATHS = ("/healthz", "/healthz/")
PATIENCE = 2  # seconds
CHANNEL = f"health.{uuid4().hex}"

# One thread of its own: a database that hangs then costs no more than that.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="health")
_checkup: asyncio.Task[dict[str, str]] | None = None


async def healthz(scope: Any, receive: Any, send: Any) -> None:
    global _checkup
    # Everyone who asks meanwhile shares one check-up.
    if _checkup is None or _checkup.done():
        _checkup = asyncio.create_task(check_up(), context=contextvars.Context())
    report = await asyncio.shield(_checkup)
    status = 200 if set(report.values()) == {"ok"} else 503
    headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{json.dumps(report)}\n".encode()})


async def check_up() -> dict[str, str]:
    checks = {"database": _database, "layer": _layer, "clock": _clock, "jobs": _jobs}
    verdicts = await asyncio.gather(*(_verdict(name, check) for name, check in checks.items()))
    return dict(zip(checks, verdicts, strict=True))


async def _verdict(name: str, check: Any) -> str:
    task = asyncio.create_task(check())
    # Not asyncio.timeout, which would also wait for a stuck check to tidy up.
    await asyncio.wait([task], timeout=PATIENCE)
    error = TimeoutError() if task.cancel() else task.exception()
    if error:
        logger.warning("The %s failed its health check: %s", name, type(error).__name__)
    return "failed" if error else "ok"


async def _database() -> None:
    await asyncio.get_running_loop().run_in_executor(_thread, _read_a_row)


def _read_a_row() -> None:
    try:
        Game.objects.exists()
    finally:
        connection.close()


async def _layer() -> None:
    layer = get_channel_layer()
    assert layer is not None
    message = {"type": "health", "mark": uuid4().hex}

    async def hear() -> None:
        while await layer.receive(CHANNEL) != message:
            pass

    heard = asyncio.create_task(hear())
    try:
        # Sent again until heard, since Redis drops a message that overtakes the subscription.
        while not heard.done():
            await layer.send(CHANNEL, message)
            await asyncio.wait([heard], timeout=0.1)
        heard.result()
    finally:
        heard.cancel()


async def _clock() -> None:
    # It has had no tick yet in a worker's first moments.
    while not clock.running():  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def _jobs() -> None:
    while not runner.working():  # noqa: ASYNC110
        await asyncio.sleep(0.1)
