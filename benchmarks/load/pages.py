"""Asking a loopback site for a page as a signed-in person."""

import asyncio
import re
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "x" * 32


class Answer(NamedTuple):
    status: int
    location: str
    text: str


async def request(port: int, session: str, path: str, form: dict[str, str] | None = None) -> Answer:
    """A POST if there is a form. By hand, since thousands may be on their way at once."""
    body = urlencode(form or {})
    lines = (
        f"{'GET' if form is None else 'POST'} {path} HTTP/1.0",
        f"Host: 127.0.0.1:{port}",
        f"Cookie: sessionid={session}; csrftoken={CSRF}",
        f"X-CSRFToken: {CSRF}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    )
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write("\r\n".join((*lines, "", body)).encode())
        head, _, text = (await reader.read()).decode().partition("\r\n\r\n")
    if not head:
        raise ConnectionResetError
    location = re.search(r"^Location: (\S+)", head, re.MULTILINE | re.IGNORECASE)
    return Answer(int(head.split()[1]), location[1] if location else "", text)
