"""Windows' event loop, as CPython ships it, over a stand-in for the completion port beneath it."""

import asyncio
import signal
import socket
import sys
import threading
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from uvicorn.loops.asyncio import asyncio_loop_factory

from logit_lab.dashboard import server


class Port:
    """The first phones drop while they are being accepted, with the error that Windows gives."""

    def __init__(self, drops):
        self.drops, self.listening = drops, []

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        self.listening.append((listener, future := self.loop.create_future()))
        return future

    def select(self, timeout):
        for listener, future in [pair for pair in self.listening if not pair[1].done()]:
            try:
                connection, address = listener.accept()
            except BlockingIOError:
                continue
            if self.drops:
                self.drops -= 1
                connection.close()
                future.set_exception(
                    error := OSError(22, "The specified network name is no longer available")
                )
                error.winerror = 64
            else:
                future.set_result((connection, address))
        return []

    def recv(self, *given):
        return self.loop.create_future()

    recv_into = recv

    def close(self, *given):
        pass

    _stop_serving = close


class WindowsLoop(BaseProactorEventLoop):
    def __init__(self):
        super().__init__(Port(drops=3))


async def lets_a_fourth_phone_in():
    loop, phones = asyncio.get_running_loop(), []
    welcomed = loop.create_future()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        loop.set_exception_handler(lambda loop, report: welcomed.set_result(False))
        phones += (socket.create_connection(listener.getsockname()) for _ in range(4))
        serving = await asyncio.start_server(
            lambda reader, writer: (welcomed.set_result(True), writer.close()), sock=listener
        )
        is_listening = await asyncio.wait_for(welcomed, 20) and listener.fileno() != -1
        if is_listening:
            serving.close()
    for phone in phones:
        phone.close()
    return is_listening


def on_windows(work):
    def run():
        with asyncio.Runner(loop_factory=WindowsLoop) as runner:
            return runner.run(work())

    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(run).result()


def test_uvicorn_takes_the_proactor_loop_on_windows(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(asyncio, "ProactorEventLoop", WindowsLoop, raising=False)
        windows.setattr(sys, "platform", "win32")
        chosen = asyncio_loop_factory()
    assert chosen is WindowsLoop


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="the fault was read in CPython 3.11")
def test_left_to_itself_the_loop_stops_listening():
    assert not on_windows(lets_a_fourth_phone_in)


def test_phones_that_drop_do_not_keep_out_the_next(monkeypatch):
    options = {"server.headless": True, "server.baseUrlPath": ""}
    monkeypatch.setattr(server, "st", SimpleNamespace(get_option=options.__getitem__))
    monkeypatch.setattr(server, "serving_rooms", threading.Event())
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)

    async def in_the_app():
        async with server.with_rooms()["lifespan"](None):
            return await lets_a_fourth_phone_in()

    assert on_windows(in_the_app)
