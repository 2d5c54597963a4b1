"""Log lines that a host can pass on: no secret link, password or hidden card."""

import logging
import re
import time
import traceback
from typing import Any

from django.db import OperationalError
from redis import RedisError

SECRETS = (
    # Links that work for whoever holds them.
    re.compile(
        r"(/(?:join|claim|calendar|reminders|shared/\w+|reset/key|confirm-email"
        r"|table|new-phone|inbox/e-mail)/)[^\s'\"/]+"
    ),
    re.compile(r"(/[^\s?]*\?)[^\s'\"]+"),  # a query, which may hold such a link or a code
    re.compile(r"(://[^\s/:@]*:)\S+(?=@)"),  # a password in an address
)
# Errors about the machine. The text of any other could quote a hand or a form.
QUOTABLE = (OSError, OperationalError, RedisError, ImportError)

requests = logging.getLogger("config.requests")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.message = record.getMessage()
        record.asctime = self.formatTime(record)
        error = record.exc_info[1] if record.exc_info else None
        # A refused request is no fault of ours, so its traceback would say nothing.
        if error is None or record.name.startswith("django.security"):
            return masked(self.formatMessage(record))
        if not isinstance(error, QUOTABLE):
            kind = type(error).__name__
            record.message = record.message.replace(repr(error), kind)
            if str(error) and record.message.endswith(str(error)):
                record.message = record.message.removesuffix(str(error)) + kind
        return masked(f"{self.formatMessage(record)}\n{_trace(error)}")


def masked(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(r"\1***", text)
    return text


def _trace(error: BaseException) -> str:
    """Where it arose, after whatever caused it."""
    chain = [error]
    while (cause := chain[0].__cause__ or chain[0].__context__) and cause not in chain:
        chain.insert(0, cause)
    return "\n".join(
        "".join(traceback.format_tb(each.__traceback__))
        + type(each).__name__
        + (f": {each}" if isinstance(each, QUOTABLE) else "")
        for each in chain
    )


def noting(scope: dict[str, Any], send: Any) -> Any:
    """`send`, writing a line for the request if the host has asked for that."""
    if not requests.isEnabledFor(logging.INFO):
        return send
    began = time.monotonic()

    async def note_and_send(message: dict[str, Any]) -> None:
        if status := message.get("status"):
            # The raw path, in which a line break is still %0A.
            asked = scope["client"][0], scope["method"], scope["raw_path"].decode()
            requests.info("%s %s %s %d %.0f ms", *asked, status, (time.monotonic() - began) * 1000)
        await send(message)

    return note_and_send
