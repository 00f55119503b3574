"""What app.py adds to Streamlit's server, and how the `logit-lab` command starts it."""

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from logit_lab.dashboard import private
from logit_lab.dashboard.accepting import keep_accepting
from logit_lab.dashboard.compression import ZipStaticFiles
from logit_lab.engine.words import CONTENT
from logit_lab.room.addresses import EVERY_ADDRESS
from logit_lab.room.routes import RoomRoutes

# Not set while the dashboard's script runs alone.
serving_rooms = threading.Event()


def run(flags: Sequence[str]) -> None:
    private.command(["run", str(CONTENT.with_name("app.py")), *flags], prog_name="streamlit")


def with_rooms() -> dict[str, Any]:
    """Arguments for st.App."""
    served = RoomRoutes()

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        keep_accepting(asyncio.get_running_loop())
        async with served.rooms.running():
            serving_rooms.set()
            _when_told_to_stop(served.rooms.release)
            if not st.get_option("server.headless"):
                # Streamlit opens the browser for a plain script, but not for an st.App.
                threading.Thread(target=webbrowser.open, args=[_own_url()], daemon=True).start()
            yield

    zipping = Middleware(ZipStaticFiles, root=_root())
    return {"routes": served.routes(_root()), "middleware": [zipping], "lifespan": lifespan}


def _root() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _own_url() -> str:
    host, bound = st.get_option("browser.serverAddress"), st.get_option("server.address")
    if host == "localhost" and bound not in EVERY_ADDRESS:
        host = f"[{bound}]" if ":" in bound else bound
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}{_root()}"


def _when_told_to_stop(callback: Callable[[], None]) -> None:
    """Uvicorn ends the lifespan only after the last request, which is too late to release the held ones."""
    loop = asyncio.get_running_loop()

    def handle(then: Callable[..., object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        then(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(uvicorns := signal.getsignal(number)):
            signal.signal(number, partial(handle, uvicorns))
