"""What one connection may cost the server. Daphne alone would buffer without end."""

import logging
from functools import cache
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.template.loader import render_to_string

from leagues.sheets.sheet import MAX_BYTES

logger = logging.getLogger(__name__)

MAX_BODY = MAX_BYTES + 1024 * 1024  # the largest upload, and the form round it
MAX_UNSENT = 256 * 1024  # bytes, beyond what the operating system holds
MAX_UNHANDLED = 16  # messages
# A browser reads no answer until it has finished sending, so it gets this long to finish.
LINGER = 10


class BoundedRequest(WebRequest):
    """Refuses an over-large body as soon as that is known, and keeps none of the rest."""

    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads forms in a thread; Twisted would read them too, on the loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        too_large = (length or 0) > MAX_BODY
        super().gotLength(0 if too_large else length)
        if too_large:
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.refused:
            return
        if self.content.tell() + len(data) > MAX_BODY:  # its length was not announced
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *args: Any) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*args)

    def process(self) -> None:
        super().process()
        if self.transport is None:  # it became a socket
            self.channel.requests.clear()  # a cycle: see `BoundedSocket.connectionLost`

    def _refuse(self) -> None:
        self.refused = True
        self.transport.write(_too_large())
        twisted_loop.call_later(LINGER, self.transport.abortConnection)


@cache
def _too_large() -> bytes:
    page = render_to_string("413.html", {"limit": MAX_BYTES}).encode()
    return (
        b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
        b"Content-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s"
    ) % (len(page), page)


class BoundedRequests(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(addr)
        channel.requestFactory = BoundedRequest
        return channel


class BoundedSocket(WebSocketProtocol):
    """Drops a peer that does not read, and stops reading from one that sends too fast."""

    held = False

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        # Twisted asks a producer to pause once this much is waiting to be sent.
        self.transport.bufferSize = MAX_UNSENT
        self.transport.unregisterProducer()  # the request that became this socket
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:  # noqa: N802
        if self.state != self.STATE_CLOSED:
            logger.warning("Dropped a socket that was not reading: %s", self.request.path)
            self.dropConnection(abort=True)

    def resumeProducing(self) -> None:  # noqa: N802
        """It never pauses and lives."""

    stopProducing = resumeProducing  # noqa: N815

    def connectionLost(self, reason: Any = None) -> None:  # noqa: N802
        super().connectionLost(reason)
        # It holds this socket, and what is caught in a cycle waits for a rare full collection.
        self.is_closed.result = None

    def serverSend(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        # Sending on a closing socket raises, which would cut its consumer off in mid-move.
        if self.state == self.STATE_OPEN:
            super().serverSend(*args, **kwargs)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        # Twisted would first wait to hear that there is room, which costs more than the write.
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            if isinstance(sent, int):  # and not an error, which Twisted will meet for itself
                data = data[sent:]
        if data:
            super().sendData(data, *args, **kwargs)

    def onMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        super().onMessage(*args, **kwargs)
        if not self.held and self.application_queue.qsize() > MAX_UNHANDLED:
            self.held = True
            self.transport.pauseProducing()
            self._resume_once_handled()

    def _resume_once_handled(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > MAX_UNHANDLED:
            twisted_loop.call_later(0.05, self._resume_once_handled)
        else:
            self.held = False
            self.transport.resumeProducing()
