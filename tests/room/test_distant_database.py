"""PostgreSQL at the far end of a line that is slow, or goes silent."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from logit_lab.room import limits, live
from tests.room.relay import relay
from tests.rooms import RATE, VOTE, Lecturer, Phone, eventually, post

ANSWER_TRIPS = 6


@pytest.fixture
def line(postgresql, monkeypatch):
    with relay(postgresql()) as line:
        monkeypatch.setenv("LOGIT_LAB_DATABASE", line.url.replace("postgresql://", "postgres://"))
        yield line


@pytest.fixture
def unwatched(monkeypatch):
    """Only requests use the line."""

    async def nothing(rooms):
        pass

    monkeypatch.setattr(live.LiveRooms, "_watch", nothing)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_STORE_SECONDS", 2)


def voting(server):
    lecturer = Lecturer(server)
    eventually(lambda: "code" in lecturer.open())
    lecturer.move(RATE, VOTE)
    phone = lecturer.phone()
    return lecturer, phone, phone()["ballot"]


def test_a_change_takes_few_round_trips(line, unwatched, new_replica):
    lecturer, phone, ballot = voting(new_replica())

    def trips(request, *arguments, **fields):
        before = line.trips
        assert "refused" not in request(*arguments, **fields)
        return line.trips - before

    assert 0 < trips(phone, "answer", ballot=ballot, answer=1) <= ANSWER_TRIPS
    assert trips(lecturer.phone()) <= ANSWER_TRIPS
    assert trips(lecturer.move, RATE, VOTE) <= 5
    assert trips(phone) == 0


def test_a_silent_database_is_named_to_everyone_and_used_again_when_it_is_back(line, impatient, new_replica):
    lecturer, phone, ballot = voting(server := new_replica())
    version, fresh = lecturer("tally")["version"], new_replica()
    line.fall_silent()
    with ThreadPoolExecutor(10) as pool:
        requests = [
            pool.submit(lecturer, "tally", since=version, hold=20),
            pool.submit(phone, "answer", ballot=ballot, answer=1),
            pool.submit(lecturer.move, RATE, VOTE),
            pool.submit(lecturer, "results"),
            pool.submit(lecturer.phone()),
            pool.submit(Phone(fresh, lecturer.code)),
            pool.submit(Lecturer(server).open),
            pool.submit(post, f"{server}/room/check", echo=""),
        ]
    assert {request.result().get("refused") for request in requests} == {"store_failed"}
    assert phone()["phase"] == "vote"
    line.come_back()
    eventually(lambda: phone("answer", ballot=ballot, answer=2) == {"counted": True})
    assert lecturer("tally")["rounds"][0] == [0, 0, 1]
    eventually(lambda: "phase" in Phone(fresh, lecturer.code)())


@pytest.mark.parametrize("trips", range(ANSWER_TRIPS))
def test_silence_within_a_change_leaves_no_lock_and_no_thread(line, unwatched, impatient, new_replica, trips):
    lecturer, phone, ballot = voting(new_replica())
    line.fall_silent(trips)
    assert phone("answer", ballot=ballot, answer=1)["refused"] == "store_failed"
    eventually(lambda: all(thread.name != "rooms" for thread in threading.enumerate()))
    line.come_back()
    eventually(lambda: phone("answer", ballot=ballot, answer=2) == {"counted": True})
    assert lecturer("tally")["rounds"][0] == [0, 0, 1]


def test_a_connection_that_the_database_has_closed_costs_no_answer(line, unwatched, new_replica):
    _, phone, ballot = voting(new_replica())
    line.hang_up()
    assert phone("answer", ballot=ballot, answer=1) == {"counted": True}
