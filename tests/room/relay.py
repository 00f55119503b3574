"""A line to the tests' PostgreSQL, on loopback, that counts round trips and can be slow or silent."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from math import inf

import sqlalchemy as sql


class Relay:
    def __init__(self, database, listener):
        self.database, self.listener = sql.make_url(database), listener
        self.url = self.database.set(port=listener.getsockname()[1]).render_as_string()
        self.trips, self.delay, self.silent_from = 0, 0, inf
        self.sockets = []

    def fall_silent(self, after_trips=0):
        """A connection that is used meanwhile stays dead for good, and neither end is told."""
        self.silent_from = self.trips + after_trips

    def come_back(self):
        self.silent_from = inf

    def hang_up(self):
        while self.sockets:
            with self.sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def serve(self):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                server = socket.create_connection((self.database.host, self.database.port))
                self.sockets += client, server
                answered = threading.Event()
                answered.set()
                for carry in (self.ask, self.answer):
                    threading.Thread(target=carry, args=[client, server, answered], daemon=True).start()

    def ask(self, client, server, answered):
        with suppress(OSError):
            while data := client.recv(1 << 20):
                if answered.is_set():
                    answered.clear()
                    self.trips += 1
                    time.sleep(self.delay)
                if self.trips > self.silent_from:
                    return
                server.sendall(data)
            server.shutdown(socket.SHUT_WR)

    def answer(self, client, server, answered):
        with suppress(OSError):
            while data := server.recv(1 << 20):
                answered.set()
                client.sendall(data)


@contextmanager
def relay(database):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        line = Relay(database, listener)
        threading.Thread(target=line.serve, daemon=True).start()
        try:
            yield line
        finally:
            line.hang_up()
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
