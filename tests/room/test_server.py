"""`streamlit run app.py` as a process: how it starts, stops, survives and compresses."""

import asyncio
import gzip
import os
import queue
import re
import signal
import socket
import sys
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from benchmarks.servers import STREAMLIT, serve
from logit_lab.room import limits, page
from tests.room.relay import relay
from tests.rooms import RATE, VOTE, Lecturer, fetch, post, stored

GZIP = {"Accept-Encoding": "gzip"}
needs_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")


@pytest.fixture(scope="module")
def under_a_prefix():
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 4096))"
    start = "from streamlit.web.cli import main; main()"
    start = f"{few_files}; {start}" if sys.platform == "linux" else start
    with serve((sys.executable, "-c", start, "run", "app.py", "--server.baseUrlPath", "stats")) as server:
        yield replace(server, url=f"{server.url}/stats")


def test_a_counted_answer_survives_a_kill(database):
    with serve() as server:
        lecturer = Lecturer(server.url)
        lecturer.open()
        lecturer.move(RATE, VOTE)
        phones = [lecturer.phone() for _ in range(100)]
        [ballot] = {phone()["ballot"] for phone in phones}
        with ThreadPoolExecutor(10) as pool:
            replies = [pool.submit(phone, "answer", ballot=ballot, answer=1) for phone in phones]
            replies[30].result()
            psutil.Process(server.pid).kill()
    counted = [phone for phone, reply in zip(phones, replies, strict=True) if not reply.exception()]
    assert counted
    with serve() as server:
        assert all(replace(phone, server=server.url)()["mine"] == [1, None] for phone in counted)
        assert replace(phones[-1], server=server.url).answer(2) == {"counted": True}


@needs_ctrl_c
def test_ctrl_c_releases_held_requests():
    with serve() as server, ThreadPoolExecutor() as pool:
        lecturer = Lecturer(server.url)
        lecturer.open()
        phone = lecturer.phone()
        held = pool.submit(phone, since=phone()["version"], hold=20)
        with pytest.raises(TimeoutError):
            held.result(timeout=1)
        os.kill(server.pid, signal.SIGINT)
        assert held.result(timeout=10)["same"]
        psutil.Process(server.pid).wait(timeout=10)


@needs_ctrl_c
def test_ctrl_c_ends_the_server_while_the_database_is_silent(postgresql):
    with relay(postgresql()) as line, serve(environment={"LOGIT_LAB_DATABASE": line.url}) as server:
        lecturer = Lecturer(server.url)
        lecturer.open()
        line.fall_silent()
        with ThreadPoolExecutor() as pool:
            moving = pool.submit(lecturer.move, RATE, VOTE)
            with pytest.raises(TimeoutError):
                moving.result(timeout=1)
            os.kill(server.pid, signal.SIGINT)
            assert moving.result()["refused"] == "store_failed"
        psutil.Process(server.pid).wait(timeout=20)


def test_the_databases_address_can_be_a_secret(monkeypatch, tmp_path):
    monkeypatch.delenv("LOGIT_LAB_DATABASE")
    database, secrets = f"sqlite:///{tmp_path / 'secret.sqlite'}", tmp_path / "secrets.toml"
    secrets.write_text(f"LOGIT_LAB_DATABASE = '{database}'")
    command = (*STREAMLIT, "app.py", "--secrets.files", str(secrets))
    with serve(command, environment={"XDG_DATA_HOME": str(tmp_path)}) as server:
        assert Lecturer(server.url).open()["code"] == stored(database)["rooms"][0].code


@pytest.mark.parametrize(("bound", "host"), [(None, "localhost"), ("127.0.0.1", "127.0.0.1")])
def test_the_browser_opens_unless_the_server_is_headless(monkeypatch, bound, host):
    from logit_lab.dashboard import server

    opened = queue.Queue()
    options = {
        "server.address": bound,
        "server.port": 8600,
        "server.baseUrlPath": "stats/",
        "server.sslCertFile": None,
    }
    options |= {"browser.serverAddress": "localhost"}
    monkeypatch.setattr(server, "st", SimpleNamespace(get_option=options.__getitem__))
    monkeypatch.setattr(server, "serving_rooms", threading.Event())
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(webbrowser, "open", opened.put)

    async def start_and_stop():
        async with server.with_rooms()["lifespan"](None):
            pass

    for options["server.headless"] in (True, False):
        # Playwright may have a loop running in this thread.
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, start_and_stop()).result()
    assert opened.get(timeout=10) == f"http://{host}:8600/stats"
    assert opened.empty()


def test_rooms_are_under_the_apps_prefix(under_a_prefix):
    root = under_a_prefix.url
    assert post(f"{root}/room/check", echo="hello") == {"echo": "hello"}
    assert fetch(f"{root}/room")[1]["Location"] == "room/"
    assert fetch(f"{root}/room/12345678/")[1]["Location"] == "../12345678"
    assert b"logit-lab-room" in fetch(f"{root}/room/12345678")[2]


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_the_limit_on_open_files_is_raised(under_a_prefix):
    fetch(f"{under_a_prefix.url}/_stcore/health")
    assert psutil.Process(under_a_prefix.pid).rlimit(psutil.RLIMIT_NOFILE) == (4096, 4096)
    assert 2 * limits.MOST_DEVICES < limits.WANTED_OPEN_FILES


def test_streamlits_scripts_are_zipped(under_a_prefix):
    root = under_a_prefix.url
    for path in re.findall(r'"\./(static/(?:js|css)/index[^"]+)"', fetch(f"{root}/")[2].decode()):
        (_, plain_headers, plain), (_, headers, zipped) = (
            fetch(f"{root}/{path}"),
            fetch(f"{root}/{path}", None, GZIP),
        )
        assert gzip.decompress(zipped) == plain
        assert headers["Content-Encoding"] == "gzip"
        assert all(headers[name] == plain_headers[name] for name in ("Content-Type", "Cache-Control"))
    assert len(zipped) < len(plain)
    assert "Content-Encoding" not in fetch(f"{root}/static/js/missing.js", None, GZIP)[1]


def test_the_dashboard_runs_alone():
    command = (*STREAMLIT, "dashboard_only.py", "--server.scriptHealthCheckEnabled", "true")
    with serve(command) as server:
        assert fetch(f"{server.url}/_stcore/script-health-check")[2] == b"ok"
        assert fetch(f"{server.url}/room/check", b"{}")[0] == 405


def test_the_students_page_is_light_and_es5():
    es5 = pytest.importorskip("calmjs.parse", reason="needs the development extras: .[dev]").es5
    assert len(page.page()) < 25_000
    [script] = re.findall(r"<script>(.*)</script>", gzip.decompress(page.page()).decode(), re.DOTALL)
    es5(script)
    with pytest.raises(SyntaxError):
        es5(script.replace("var ", "const ", 1))


@pytest.mark.skipif(sys.platform != "linux", reason="sets the data folder as Linux does")
def test_the_store_is_in_the_users_data_folder_by_default(monkeypatch, tmp_path, new_replica):
    monkeypatch.delenv("LOGIT_LAB_DATABASE")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    Lecturer(new_replica()).open()
    assert (tmp_path / "logit-lab" / "rooms.sqlite").exists()


@pytest.mark.parametrize(
    ("bound", "hosts"),
    [(None, ["192.168.1.7", "172.17.0.1"]), ("172.17.0.1", ["172.17.0.1"]), ("127.0.0.1", [])],
)
def test_a_laptop_offers_the_addresses_that_it_listens_on(monkeypatch, bound, hosts):
    from logit_lab.room.addresses import on_the_network

    networks = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "wlan0": "192.168.1.7"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=host)] for name, host in networks.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in networks}
    )
    assert on_the_network("http://localhost:8501/a/room/1", bound) == [
        f"http://{h}:8501/a/room/1" for h in hosts
    ]
