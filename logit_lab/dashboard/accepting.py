"""Keeps the server listening on Windows when a phone drops while it connects.

There uvicorn runs asyncio's proactor loop, which closes the listening socket at any error in an accept
(https://github.com/python/cpython/issues/93821). The other loop cannot hold more than 512 sockets there.
"""

import asyncio
import logging
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from typing import Any

# ERROR_NETNAME_DELETED, ERROR_CONNECTION_ABORTED and WSAENOTCONN.
DROPPED = (64, 1236, 10057)
RETRY_SECONDS = 1


def keep_accepting(loop: asyncio.AbstractEventLoop) -> None:
    """Call it before the loop starts to serve."""
    if not isinstance(loop, BaseProactorEventLoop):
        return
    proactor = vars(loop)["_proactor"]
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept_once(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                has_dropped = isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in DROPPED
                if not has_dropped:
                    logging.getLogger(__name__).error("A connection could not be accepted. %s", error)
                await asyncio.sleep(0 if has_dropped else RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept(listener))
