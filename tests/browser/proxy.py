"""A bad network between a browser and a test's own server, both on loopback."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Proxy(ThreadingTCPServer):
    """Use as `with Proxy(server) as proxy`, and open pages at `proxy.url`."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Link)
        self.upstream = "127.0.0.1", server.port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.links = []
        self.blocks_websockets = False
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        for link in self.links:
            link.hang_up()
        self.server_close()

    def go_silent(self, only_websockets=False):
        """Drop the traffic of the connections that are open now, without closing them."""
        for link in self.links:
            link.silent = link.websocket or not only_websockets


class _Link(BaseRequestHandler):
    silent = websocket = False

    def handle(self):
        with socket.create_connection(self.server.upstream) as self.site:
            self.server.links.append(self)
            answers = Thread(target=self.carry, args=[self.site, self.request], daemon=True)
            answers.start()
            self.carry(self.request, self.site)
            answers.join()

    def carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.websocket = self.websocket or data.startswith(b"GET /ws/")
                if self.websocket and self.server.blocks_websockets:
                    break
                if not self.silent:
                    sink.sendall(data)
        if not self.silent:
            self.hang_up()

    def hang_up(self):
        for end in self.request, self.site:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
