"""Past a limit, or on a malformed request, the room refuses and goes on."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from logit_lab.engine.words import templates
from logit_lab.lecture.document import without_notes
from logit_lab.room import limits
from logit_lab.room.guesses import Guesses
from logit_lab.room.limits import Refusal
from tests.rooms import LECTURE, RATE, VOTE, Lecturer, Phone, execute, fetch, post, secret, stored


def test_only_the_key_drives_a_room_or_reads_its_tallies(lecturer):
    stranger = replace(lecturer, key=secret())
    for action in ("move", "reset", "close", "delete", "tally", "results"):
        assert stranger(action, **lecturer.at(RATE), step=VOTE, round=0)["refused"] == "wrong_key"
    assert (stranger.phone()()["index"], stranger.phone()()["closed"]) == (0, False)


def test_the_store_holds_neither_keys_nor_the_phones_names(lecturer, database):
    phone = lecturer.phone()
    lecturer.move(RATE, VOTE)
    phone.answer(1)
    rows = str(stored(database))
    assert lecturer.code in rows
    assert not any(text in rows for text in (lecturer.key, phone.device, "127.0.0.1"))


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


def test_a_rooms_bytes_are_limited(lecturer, monkeypatch):
    monkeypatch.setattr(
        limits, "MOST_ROOM_BYTES", len(without_notes(LECTURE.encode())) + 3 * limits.ROW_BYTES
    )
    first, second = lecturer.phone(), lecturer.phone()
    lecturer.move(RATE, VOTE)
    assert first.answer(0) == {"counted": True}
    assert second.answer(1)["refused"] == "store_full"
    assert first.answer(1) == {"counted": True}
    assert Lecturer(lecturer.server).open(lecture="steps")["refused"] == "store_full"
    lecturer.reset(RATE, 0)
    assert second.answer(1) == {"counted": True}


@pytest.mark.parametrize("limit", ["MOST_ROOMS", "MOST_STORED_BYTES"])
def test_a_full_store_refuses_new_rooms_and_no_votes(lecturer, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert Lecturer(lecturer.server).open()["refused"] == "store_full"
    assert "code" in lecturer.open()
    lecturer.move(RATE, VOTE)
    assert lecturer.phone().answer(1) == {"counted": True}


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


def ask(server, address, code):
    return post(f"{server}/room/{code}/state", {"X-Forwarded-For": address}, device=secret()).get("refused")


def test_wrong_codes_at_once_stop_at_the_limit_and_the_class_still_joins(lecturer, monkeypatch, new_replica):
    monkeypatch.setattr(limits, "GUESSING_SECONDS", 10**6)
    server = new_replica()
    assert ask(server, "room", lecturer.code) is None
    with ThreadPoolExecutor(100) as pool:
        refusals = Counter(pool.map(lambda n: ask(server, "room", f"{n:08}"), range(300)))
    assert refusals == {"no_room": 100, "guessing": 200}
    assert ask(server, "room", lecturer.code) is None
    # Phones that keep asking for one lost room are not guessing.
    assert {ask(server, "elsewhere", "00000001") for _ in range(110)} == {"no_room"}


def test_a_class_gets_in_past_a_guesser_who_came_first_and_never_stops(monkeypatch):
    guesses, now, wrong = Guesses(), 0.0, iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: now)

    def passes(code):
        with suppress(Refusal):
            guesses.allow("campus", str(code))
            return True
        return False

    guessed, let_in = sum(passes(next(wrong)) for _ in range(300)), []
    for now in range(1, 601):
        guessed += sum(passes(next(wrong)) for _ in range(50))
        if now % 3 == 0 and passes("right"):
            guesses.hit("campus", "right")
            let_in.append(now)
    assert let_in == list(range(let_in[0], 601, 3))
    assert let_in[0] <= 12
    assert guessed <= 2 * limits.MOST_WRONG_CODES


@pytest.mark.parametrize(("trusted", "other_visitor"), [(None, "no_room"), ("192.0.2.1", "guessing")])
def test_visitors_are_told_apart_behind_a_trusted_proxy_on_a_dual_stack_socket(
    new_replica, monkeypatch, trusted, other_visitor
):
    monkeypatch.setattr(limits, "MOST_WRONG_CODES", 1)
    if trusted:
        monkeypatch.setenv("FORWARDED_ALLOW_IPS", trusted)
    # It sees its peers as a socket on :: does, but only on loopback.
    server = new_replica("::ffff:127.0.0.1")
    assert [ask(server, "one", code) for code in ("00000001", "00000002")] == ["no_room", "guessing"]
    assert ask(server, "another", "00000003") == other_visitor


def test_a_newer_schema_is_left_alone(lecturer, database, new_replica):
    execute(database, "UPDATE logit_lab_schema SET version = version + 1")
    assert Lecturer(new_replica()).open()["refused"] == "store_newer"


@pytest.mark.parametrize(
    "url", ["nonsense", "postgres://127.0.0.1:port/rooms", "sqlite:///{}/no/such/folder.sqlite"]
)
def test_a_store_that_fails_is_named(new_replica, monkeypatch, tmp_path, url):
    monkeypatch.setenv("LOGIT_LAB_DATABASE", url.format(tmp_path))
    assert "LOGIT_LAB_DATABASE" in post(f"{new_replica()}/room/check", echo="")["message"]


def test_every_refusal_has_words():
    worded = {key.removeprefix("refused.") for key in templates("en", "room") if key.startswith("refused.")}
    assert worded == limits.STATUSES.keys()
