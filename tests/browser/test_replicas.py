"""deploy/nginx.conf, with only its ports changed, in front of two replicas."""

import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from benchmarks.servers import ROOT, free_port, serve, wait_for
from tests.browser.stage import open_stage, saved

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Replicas:
    def __init__(self):
        self.running = {}
        for _ in range(2):
            self.start(free_port())

    def start(self, port):
        self.running[port] = ExitStack()
        self.running[port].enter_context(serve(port=port))

    def stop(self, port):
        self.running[port].close()


@pytest.fixture(scope="module")
def replicas(browser):
    replicas = Replicas()
    yield replicas
    for port in replicas.running:
        replicas.stop(port)


@pytest.fixture(scope="module")
def server(replicas, tmp_path_factory):
    """Takes the place of the single server that `open_page` would use."""
    prefix, port = tmp_path_factory.mktemp("nginx"), free_port()
    ports = dict(zip(("8501", "8502"), map(str, replicas.running), strict=True))
    site = re.sub("|".join(ports), lambda found: ports[found[0]], (ROOT / "deploy/nginx.conf").read_text())
    site, listeners = re.subn(r"listen \S+", f"listen 127.0.0.1:{port}", site)
    assert listeners == 1
    folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
    # One process runs as whoever started it, and so can write to the temporary prefix.
    main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (prefix / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {folders}\n{site}}}")
    with subprocess.Popen([NGINX, "-p", prefix, "-c", "nginx.conf"]) as nginx:
        try:
            wait_for(port, nginx)
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.terminate()


def replica_of(page):
    return next(int(cookie["value"]) for cookie in page.context.cookies() if cookie["name"] == "replica")


def upload(page, name):
    # Larger than the 1 MB that nginx allows unless told otherwise.
    rows = "".join(f"{i % 97:.30f},{i % 89:.30f},{i % 2}\n" for i in range(17_000))
    file = {"name": name, "mimeType": "text/csv", "buffer": f"first,second,label\n{rows}".encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_test_id("summary")).to_contain_text(name)


def test_visitors_at_one_address_are_spread_and_can_each_upload(open_page, replicas):
    pages = [open_page(), open_page()]
    for page in pages:
        open_stage(page, "/your_data")
    assert {replica_of(page) for page in pages} == set(replicas.running)
    for page in pages:
        upload(page, "marks.csv")


def test_a_visitor_moves_when_their_replica_stops_and_stays_when_it_returns(page, replicas):
    open_stage(page, "/your_data")
    first = replica_of(page)
    with page.expect_websocket():
        replicas.stop(first)
    replicas.start(first)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
    upload(page, "marks.csv")
    assert replica_of(page) != first


def test_a_link_restores_the_screen_after_a_restart(page, replicas):
    stage = open_stage(page, "/binary?data=penguins")
    reading, slider = page.get_by_test_id("reading"), page.get_by_role("slider", name="Iterations")
    at_first = reading.inner_text()
    slider.press("Home")
    expect(stage).to_have_attribute("data-revision", "2")
    assert saved(page, "steps") == "1"
    link, chosen = page.url, reading.inner_text()
    assert chosen != at_first

    page.goto("about:blank")
    for port in replicas.running:
        replicas.stop(port)
        replicas.start(port)
    open_stage(page, link)
    expect(reading).to_have_text(chosen, use_inner_text=True)
    expect(slider).to_have_attribute("aria-valuetext", "1")
