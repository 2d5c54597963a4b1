"""Asking a loopback site for a page as a signed-in person."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "x" * 32


class Answer(NamedTuple):
    location: str
    text: str


async def request(port: int, session: str, path: str, form: dict[str, str] | None = None) -> Answer:
    """A POST if there is a form."""
    return await asyncio.to_thread(_request, port, session, path, form)


def _request(port: int, session: str, path: str, form: dict[str, str] | None) -> Answer:
    headers = {
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    method, body = ("GET", None) if form is None else ("POST", urlencode(form))
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}.")
        return Answer(response.getheader("Location", ""), response.read().decode())
