"""A room goes when it is deleted or its time is up, and not because the clock was set."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from logit_lab.room import expiry, limits
from logit_lab.room.store import Store
from tests.room.conftest import replica
from tests.rooms import RATE, VOTE, Lecturer, eventually, execute, stored

DAY = 24 * 3600


@pytest.fixture
def set_clock(monkeypatch):
    true_time = time.time

    def set_by(seconds):
        monkeypatch.setattr(time, "time", lambda: true_time() + seconds)
        monkeypatch.setattr(time, "time_ns", lambda: int(time.time() * 1e9))

    return set_by


@pytest.fixture
def after_a_sweep(monkeypatch):
    """Sweeps come at once and often. Calling it waits for one that begins after the call."""
    for name in ("TICK_SECONDS", "GRACE_SECONDS", "SWEEP_SECONDS"):
        monkeypatch.setattr(expiry, name, 0.02)
    swept, sweep = [], Store.sweep
    monkeypatch.setattr(Store, "sweep", lambda store, now: swept.append(sweep(store, now)))

    def wait():
        swept.clear()
        eventually(lambda: len(swept) >= 2)

    return wait


def answered(server):
    lecturer = Lecturer(server)
    lecturer.open()
    lecturer.move(RATE, VOTE)
    assert lecturer.phone().answer(1) == {"counted": True}
    return lecturer


def test_a_deleted_room_is_gone_from_the_store_and_every_replica(lecturer, database, new_replica, tmp_path):
    lecturer.move(RATE, VOTE)
    phones = [replace(lecturer.phone(), server=server) for server in (lecturer.server, new_replica())]
    assert [phone.answer(1) for phone in phones] == [{"counted": True}] * 2
    with ThreadPoolExecutor() as pool:
        held = [pool.submit(phone, since=phone()["version"], hold=20) for phone in phones]
        assert lecturer("delete") == {"deleted": True}
    assert {request.result()["refused"] for request in held} == {"no_room"}
    assert {phone()["refused"] for phone in phones} == {lecturer("results")["refused"]} == {"no_room"}
    assert stored(database) == {}
    assert not any(b"SECRET" in file.read_bytes() for file in tmp_path.glob("rooms.sqlite*"))


@pytest.mark.parametrize("days", [8, 3650, -8, -3650])
def test_setting_the_clock_costs_no_room_its_life(after_a_sweep, database, new_replica, set_clock, days):
    lecturer = answered(new_replica())
    set_clock(days * DAY)
    after_a_sweep()
    assert stored(database)["rooms"][0].expires - time.time() == pytest.approx(limits.LIFE_SECONDS, abs=600)
    assert lecturer.phone().answer(2) == {"counted": True}
    assert lecturer.open() == {"code": lecturer.code}
    assert sorted(row["choice"] for row in lecturer.results()) == ["B", "C"]


def test_a_room_in_use_outlives_a_clock_that_was_set_between_two_runs(database, set_clock, request):
    with replica() as server:
        followed, reopened, _ = (answered(server) for _ in range(3))
    set_clock(365 * DAY)
    with replica() as followed.server:
        reopened.server = followed.server
        assert followed("tally")["rounds"][0] == [0, 1, 0]
        assert "code" in reopened.open()
    after_a_sweep = request.getfixturevalue("after_a_sweep")
    with replica():
        after_a_sweep()
    assert {answer.code for answer in stored(database)["answers"]} == {followed.code, reopened.code}


def test_an_expired_room_is_deleted_while_the_server_runs(after_a_sweep, database, new_replica):
    phone = answered(new_replica()).phone()
    execute(database, f"UPDATE logit_lab_rooms SET expires = expires - {limits.LIFE_SECONDS}")
    after_a_sweep()
    assert stored(database) == {}
    eventually(lambda: phone().get("refused") == "no_room")


def test_an_expired_room_is_deleted_after_a_restart_with_no_visitor(after_a_sweep, database, set_clock):
    with replica() as server:
        answered(server)
    set_clock(8 * DAY)
    with replica():
        after_a_sweep()
    assert stored(database) == {}


def test_sweeping_makes_no_store(after_a_sweep, monkeypatch, tmp_path, new_replica):
    monkeypatch.setenv("LOGIT_LAB_DATABASE", f"sqlite:///{tmp_path / 'rooms.sqlite'}")
    looks, exists = [], expiry.Database.exists
    monkeypatch.setattr(expiry.Database, "exists", lambda database: looks.append(1) or exists(database))
    new_replica()
    eventually(lambda: len(looks) > 2)
    assert not any(tmp_path.iterdir())


def test_versions_go_on_growing_when_the_clock_is_set_back(lecturer, set_clock):
    before = lecturer.move(RATE, VOTE)["version"]
    set_clock(-365 * DAY)
    lecturer("delete")
    lecturer.open()
    assert lecturer("tally")["version"] > before
