"""A line to the tests' server, on loopback, that can be cut."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Line:
    def __init__(self, server, listener):
        self.server, self.listener = ("127.0.0.1", urlsplit(server).port), listener
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.is_up, self.ends = True, []

    def cut(self):
        self.is_up = False
        while self.ends:
            hang_up(self.ends.pop())

    def mend(self):
        self.is_up = True

    def serve(self):
        with suppress(OSError):
            while client := self.listener.accept()[0]:
                if not self.is_up:
                    hang_up(client)
                    continue
                server = socket.create_connection(self.server)
                self.ends += client, server
                for ends in [(client, server), (server, client)]:
                    threading.Thread(target=carry, args=ends, daemon=True).start()


def carry(source, sink):
    with suppress(OSError):
        while data := source.recv(1 << 20):
            sink.sendall(data)
    hang_up(sink)


def hang_up(end):
    with end, suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


@contextmanager
def line_to(server):
    listener = socket.create_server(("127.0.0.1", 0))
    line = Line(server, listener)
    threading.Thread(target=line.serve, daemon=True).start()
    try:
        yield line
    finally:
        hang_up(listener)
        line.cut()
