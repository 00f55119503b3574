"""Every piece of work has a fair turn, and an end when nobody waits for it."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Semaphore
from unittest.mock import Mock

import pytest

from logit_lab.dashboard import job, lecture
from logit_lab.engine import film_request as requests
from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.work_queue import Line, long_job, quick_turn, tracked, turn
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.document import write
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.viewer.baking import bake
from tests.films import call, film_request, follow_link, new_visitor

WORDS_ONLY = "format = 2\n[[moment]]\nquestion = 'Why?'"


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def experiments(seeds):
    moment = {"question": "How many?", "view": "generative/sample_size"}
    moments = [moment | {"settings": {"dimensions": 2, "seed": seed}} for seed in seeds]
    return read_lecture(write({"format": 2, "moment": moments}))


@pytest.fixture(autouse=True)
def no_films_yet(monkeypatch):
    monkeypatch.setattr(requests, "SHARED_FILMS", ByteCache(10_000_000))


@pytest.mark.parametrize(("take", "line"), [(turn, work_queue._slow), (quick_turn, work_queue._quick)])
def test_turns_go_by_arrival_even_if_the_first_comes_straight_back(monkeypatch, take, line):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", 60)
    served = []

    def visit(name):
        with take():
            served.append(name)

    with ThreadPoolExecutor(5) as pool:
        with take():
            for name in range(5):
                pool.submit(visit, name)
                until(lambda name=name: len(line) == name + 2)
        visit("again")
    assert served == [0, 1, 2, 3, 4, "again"]


def test_a_visitor_waits_for_one_film_however_many_jobs_there_are(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", 60)
    served, line = [], work_queue._slow

    def work(name):
        with long_job(lambda share: None), turn():
            served.append(name)

    def visit():
        with turn():
            served.append("visitor")

    with ThreadPoolExecutor(4) as pool, turn():
        for name in range(3):
            pool.submit(work, name)
            until(lambda name=name: len(work_queue._jobs_before[line]) == name + 1 and len(line) == 2)
        pool.submit(visit)
        until(lambda: len(line) == 3)
    assert served == [0, "visitor", 1, 2]


def test_a_job_outwaits_a_busy_server(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", 0)
    reports = Semaphore(0)

    def check():
        with long_job(lambda share: reports.release()):
            return faults_of_pictures(experiments([1]))

    with ThreadPoolExecutor() as pool:
        with turn():
            checked = pool.submit(check)
            assert all(reports.acquire(timeout=60) for _ in range(4))
        assert checked.result(60) == []


def test_whoever_gives_up_leaves_the_line():
    line = Line()
    with line.place():
        with pytest.raises(KeyError), line.place(Mock(side_effect=KeyError)):
            pass
        assert len(line) == 1


def test_a_jobs_progress_counts_moments_and_never_goes_back():
    shares = []
    with long_job(shares.append):
        faults_of_pictures(experiments([1, 2]))
    assert shares == sorted(shares) and set(shares) == {0, 0.5}
    # The reports from inside a film are what lets it be ended half way.
    assert len(shares) > 6


@pytest.mark.parametrize("work", [faults_of_pictures, as_slides, as_handout])
def test_a_film_that_is_known_is_not_computed_again(work):
    same = experiments([1] * 20)
    view = same.moments[0].view
    counted = replace(view, compute=Mock(wraps=view.compute))
    same = replace(same, moments=tuple(replace(moment, view=counted) for moment in same.moments))
    work(same, "en")
    work(same, "en")
    assert counted.compute.call_count == 1


def test_a_busy_server_is_not_taken_for_a_view_without_snaps(monkeypatch):
    start = film_request("loss_comparison/surface")
    monkeypatch.setattr(requests.FilmRequest, "result", Mock(side_effect=work_queue.Busy("busy")))
    with pytest.raises(work_queue.Busy):
        bake([start], ())


class Endless:
    """Stands in for an export that would never finish."""

    def __init__(self):
        self.began, self.ended = Event(), Event()

    def __call__(self, *arguments):
        self.began.set()
        try:
            for _ in tracked(range(6000)):
                with quick_turn():
                    time.sleep(0.01)
        except job.Abandoned:
            self.ended.set()
            raise


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr(lecture, "as_slides", stand_in := Endless())
    return stand_in


def exporting(handout):
    """A new visitor, and the first reply to their export."""
    follow_link(app := new_visitor(), "/lecture")
    name = call(app, "lecture", "open_lecture", query={}, source=WORDS_ONLY)["name"]
    return app, call(app, "lecture", "export", name=name, handout=handout, whole=True)


def outcome(app, reply):
    while reply.get("working"):
        reply = call(app, "lecture", "job_progress")
    return reply


def test_a_long_export_blocks_neither_another_nor_its_own_page_and_can_be_cancelled(endless):
    app, reply = exporting(handout=False)
    assert reply["working"] and endless.began.wait(60)
    assert outcome(*exporting(handout=True))["html"].startswith("<!doctype html>")
    assert call(app, "lecture", "notes_of", name="steps")["notes"]
    assert not endless.ended.is_set()
    call(app, "lecture", "cancel_job")
    assert endless.ended.wait(30)


def test_a_job_ends_when_its_page_stops_asking(monkeypatch, endless):
    app, _ = exporting(handout=False)
    assert endless.began.wait(60)
    monkeypatch.setattr(job, "UNASKED_SECONDS", 0)
    assert endless.ended.wait(30)
    assert outcome(app, {"working": True}) == {"lost": True}


def test_an_export_past_the_limit_waits_and_is_not_refused(monkeypatch):
    monkeypatch.setattr(job, "EXPORTS", line := Line())
    with line.place():
        app, reply = exporting(handout=True)
        assert reply == {"working": True, "share": None}
    assert "html" in outcome(app, reply)
