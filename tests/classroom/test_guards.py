"""Past a limit, or on a malformed request, the room refuses and goes on."""

import json
import time
from dataclasses import replace

import pytest
import sqlalchemy as sql

from logit_lab.classroom import limits, store
from logit_lab.classroom.limits import Refusal
from logit_lab.engine.words import templates
from logit_lab.lecture.document import without_notes
from tests.rooms import LECTURE, RATE, VOTE, Lecturer, Phone, fetch, post, secret


def test_only_the_key_drives_a_room_or_reads_its_tallies(lecturer):
    stranger = replace(lecturer, key=secret())
    for action in ("move", "reset", "close", "delete", "tally", "results"):
        assert stranger(action, **lecturer.at(RATE), step=VOTE, round=0)["refused"] == "wrong_key"
    assert (stranger.phone()()["index"], stranger.phone()()["closed"]) == (0, False)


def test_the_store_holds_neither_keys_nor_the_phones_names(lecturer, database):
    phone = lecturer.phone()
    lecturer.move(RATE, VOTE)
    phone.answer(1)
    tables = sql.MetaData()
    with sql.create_engine(database, poolclass=sql.NullPool).connect() as connection:
        tables.reflect(connection)
        stored = str([connection.execute(table.select()).all() for table in tables.tables.values()])
    assert lecturer.code in stored
    assert not any(text in stored for text in (lecturer.key, phone.device, "127.0.0.1"))


def test_malformed_requests_are_refused(lecturer):
    room, phone = f"{lecturer.server}/room/{lecturer.code}", lecturer.phone()
    lecturer.move(RATE, VOTE)
    bodies = [
        b"",
        b"[]",
        b"{",
        b"\xff",
        b"[" * 10_000,
        b'{"device": 1, "key": 1}',
        b'{"device": "x", "key": "x"}',
    ]
    for url in (f"{room}/state", f"{room}/answer", f"{room}/move", f"{lecturer.server}/room/open"):
        assert {fetch(url, body)[0] for body in bodies} == {400}
    assert (
        fetch(f"{room}/state", json.dumps({"device": phone.device}), {"Content-Type": "text/plain"})[0] == 400
    )
    for answer in (-1, 3, True, 1.0, "1", None, [1, 2, 3, 4], {}):
        assert phone.answer(answer)["refused"] == "malformed"
    for fields in (
        {"moment": "missing"},
        {"moment": 1},
        {"edition": None},
        {"step": 9},
        {"step": "1"},
        {"changes": {"lr": 1}},
        {"changes": []},
    ):
        assert lecturer("move", **lecturer.at(RATE) | fields)["refused"] == "malformed"
    assert lecturer.move(RATE, VOTE, edits="\ud800")["refused"] == "malformed"
    assert lecturer.reset(RATE, 10**30)["refused"] == "malformed"
    assert phone(since="1")["refused"] == phone(hold=1.5)["refused"] == "malformed"
    assert Lecturer(lecturer.server).open(source="format = 9")["refused"] == "malformed"
    assert Lecturer(lecturer.server).open(lecture="../en")["refused"] == "malformed"
    assert [fetch(url)[0] for url in (f"{room}/state", f"{room}/nothing", f"{room}/film")] == [405, 404, 400]
    assert Phone(lecturer.server, "12%00")()["refused"] == "no_room"
    assert phone(lang="../en", since=10**30)["phase"] == "vote"
    assert phone.answer(1) == {"counted": True}


def test_a_large_body_is_refused_before_it_has_arrived(lecturer):
    room = f"{lecturer.server}/room"
    for path, largest in ((f"{lecturer.code}/answer", limits.LARGEST_BODY), ("open", limits.LARGEST_OPENING)):
        assert fetch(f"{room}/{path}", b"", {"Content-Length": str(largest + 1)})[0] == 413
    without_a_length = iter([b" " * (limits.LARGEST_BODY + 1)])
    assert fetch(f"{room}/{lecturer.code}/state", without_a_length)[0] == 413


def test_a_full_room_turns_newcomers_away(lecturer, monkeypatch):
    monkeypatch.setattr(limits, "MOST_DEVICES", 2)
    phones = [lecturer.phone() for _ in range(3)]
    lecturer.move(RATE, VOTE)
    assert [phone().get("refused") for phone in phones] == [None, None, "room_full"]
    assert phones[0].answer(1) == {"counted": True}


@pytest.mark.parametrize("limit", ["MOST_ROOM_BYTES", "MOST_STORED_BYTES"])
def test_stored_bytes_are_limited(lecturer, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, len(without_notes(LECTURE.encode())) + 3 * store.ROW_BYTES)
    first, second = lecturer.phone(), lecturer.phone()
    lecturer.move(RATE, VOTE)
    assert first.answer(0) == first.answer(1) == {"counted": True}
    assert second.answer(1)["refused"] == "store_full"
    assert Lecturer(lecturer.server).open(lecture="steps")["refused"] == "store_full"
    lecturer.reset(RATE, 0)
    assert second.answer(1) == {"counted": True}


def test_rooms_are_limited_and_expire(lecturer, monkeypatch, database):
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    later = Lecturer(lecturer.server)
    assert later.open()["refused"] == "store_full"
    lecturer.move(RATE, VOTE)
    lecturer.phone().answer(1)
    monkeypatch.setattr(limits, "LIFE_SECONDS", 0)
    assert lecturer.move(RATE, VOTE)["refused"] == lecturer.phone()()["refused"] == "no_room"
    monkeypatch.setattr(limits, "LIFE_SECONDS", 60)
    assert "code" in later.open()
    left = store.Store(database)
    assert (left.answers(lecturer.code), left.source(lecturer.code)) == ([], b"")


def test_one_busy_phone_does_not_slow_the_others_at_its_address(lecturer):
    busy = lecturer.phone()
    assert any(busy().get("refused") == "too_often" for _ in range(1000))
    assert "question" in lecturer.phone()()


def test_a_rate_allows_its_burst_and_earns_it_back(monkeypatch):
    rate, now = limits.Rate(per_second=2, burst=3), 100.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for earned, wait in ((3, 1), (2, 60), (3, 0)):
        for _ in range(earned):
            rate.spend("a")
        with pytest.raises(Refusal):
            rate.spend("a")
        now += wait


def test_guessing_is_cut_off_but_the_class_at_that_address_still_joins(lecturer, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WRONG_CODES", 3)

    def ask(address, code):
        url = f"{lecturer.server}/room/{code}/state"
        return post(url, {"X-Forwarded-For": address}, device=secret()).get("refused")

    assert ask("classroom", lecturer.code) is None
    for address in ("classroom", "elsewhere"):
        # Phones that keep asking for one lost room are not guessing.
        assert [ask(address, f"{n:08}") for n in (1, 1, 1, 1, 2, 3, 4)] == ["no_room"] * 6 + ["guessing"]
    assert (ask("classroom", lecturer.code), ask("elsewhere", lecturer.code)) == (None, "guessing")


def test_a_newer_schema_is_left_alone(database, new_replica):
    with store.Store(database).engine.begin() as connection:
        assert connection.exec_driver_sql("SELECT version FROM logit_lab_schema").all() == [(1,)]
        connection.exec_driver_sql("UPDATE logit_lab_schema SET version = 2")
    assert Lecturer(new_replica()).open()["refused"] == "store_newer"


@pytest.mark.parametrize("url", ["nonsense", "sqlite:///{}/no/such/folder.sqlite"])
def test_a_store_that_fails_is_named(new_replica, monkeypatch, tmp_path, url):
    monkeypatch.setenv("LOGIT_LAB_DATABASE", url.format(tmp_path))
    assert "LOGIT_LAB_DATABASE" in post(f"{new_replica()}/room/check", echo="")["message"]


def test_every_refusal_has_words():
    worded = {key.removeprefix("refused.") for key in templates("en", "room") if key.startswith("refused.")}
    assert worded == limits.STATUSES.keys()
