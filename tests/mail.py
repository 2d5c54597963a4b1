"""A real SMTP server on loopback, whose answers a test chooses."""

import asyncio
import email
import email.policy
import queue

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.server import PATIENCE, free_port

SILENCE = "no answer"


class MailServer:
    """Use in a `with`. A message gets the next of `replies`, or with none left is accepted."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.replies = []
        self.unknown = {}  # the reply to each address that it refuses
        self.accepted = []
        self._offered = queue.Queue()

    def __enter__(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=PATIENCE)
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    @property
    def recipients(self):
        return sorted(message["To"] for message in self.accepted)

    def require_sign_in(self, user, password, *, without=()):
        """`without` names the mechanisms that it does not offer."""

        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given == (user.encode(), password.encode()), handled=False)

        self._controller.SMTP_kwargs.update(
            auth_require_tls=False, authenticator=check, auth_exclude_mechanism=without
        )

    def next_offered(self):
        return self._offered.get(timeout=PATIENCE)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.unknown.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        reply = self.replies.pop(0) if self.replies else None
        if reply is None:
            self.accepted.append(message)
        self._offered.put(message)
        if reply == SILENCE:
            await asyncio.Future()
        return reply or "250 OK"
