"""deploy/nginx.conf, with only its ports changed, in front of two replicas on PostgreSQL."""

import re
from contextlib import ExitStack

import pytest

from benchmarks.nginx import PROGRAM, nginx
from benchmarks.servers import ROOT, free_port, serve
from tests.browser.room import choose, join, open_room, own_lecture_at
from tests.browser.stage import open_stage, saved
from tests.rooms import fetch, post

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


class Replicas:
    def __init__(self, database):
        self.running, self.environment = {}, {"LOGIT_LAB_DATABASE": database}
        for _ in range(2):
            self.start(free_port())

    def start(self, port):
        self.running[port] = ExitStack()
        self.running[port].enter_context(serve(port=port, environment=self.environment))

    def stop(self, port):
        self.running[port].close()


@pytest.fixture(scope="module")
def replicas(browser, postgresql):
    replicas = Replicas(postgresql())
    yield replicas
    for port in replicas.running:
        replicas.stop(port)


@pytest.fixture(scope="module")
def server(replicas, tmp_path_factory):
    """Takes the place of the single server that `open_page` would use."""
    if not PROGRAM:
        pytest.skip("needs nginx")
    prefix, port = tmp_path_factory.mktemp("nginx"), free_port()
    ports = dict(zip(("8501", "8502"), map(str, replicas.running), strict=True))
    site = re.sub("|".join(ports), lambda found: ports[found[0]], (ROOT / "deploy/nginx.conf").read_text())
    site, listeners = re.subn(r"listen \S+", f"listen 127.0.0.1:{port}", site)
    assert listeners == 1
    with nginx(site, port, prefix) as url:
        yield url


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


def test_two_replicas_share_a_room_and_it_outlives_either(open_page, replicas, server):
    projector = own_lecture_at(open_page(), "rate")
    cookie, link = replica_of(projector), open_room(projector)
    direct = [link.replace(server, f"http://127.0.0.1:{port}") for port in replicas.running]
    phones = [join(open_page, url) for url in (link, *direct)]
    projector.keyboard.press("PageDown")
    for choice, phone in enumerate(phones):
        choose(phone, choice)
    expect(projector.get_by_test_id("answered")).to_have_text("3")
    assert replica_of(projector) == cookie

    replicas.stop(cookie)
    try:
        assert all(post(f"{server}/room/check", echo="") == {"echo": ""} for _ in range(4))
        projector.keyboard.press("v")
        expect(phones[0].locator(".votes b")).to_have_text(["1", "1", "1"])
    finally:
        replicas.start(cookie)


def test_what_is_sent_is_compressed(server):
    zipped = {"Accept-Encoding": "gzip"}
    script = re.search(r"static/js/index[^\"]+", fetch(f"{server}/")[2].decode())[0]
    for path in ("", script, "room/", "room/scripts"):
        assert fetch(f"{server}/{path}", None, zipped)[1].get_all("Content-Encoding") == ["gzip"]
