"""The rooms' routes alone, served from a thread, on each of the two databases."""

import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from starlette.applications import Starlette

from logit_lab.room.routes import RoomRoutes
from tests.rooms import Lecturer


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, monkeypatch):
    is_a_file = request.param == "sqlite"
    url = f"sqlite:///{tmp_path / 'rooms.sqlite'}" if is_a_file else request.getfixturevalue("postgresql")()
    monkeypatch.setenv("LOGIT_LAB_DATABASE", url)
    return url


@contextmanager
def replica(host="127.0.0.1"):
    served = RoomRoutes()
    app = Starlette(routes=served.routes(""), lifespan=lambda app: served.rooms.running())
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, 0), family=family, dualstack_ipv6=":" in host) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def new_replica():
    with ExitStack() as running:
        yield lambda *host: running.enter_context(replica(*host))


@pytest.fixture
def lecturer(database, new_replica):
    opened = Lecturer(new_replica())
    assert "code" in opened.open()
    return opened
