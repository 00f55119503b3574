"""Rooms take turns to have films made, and a film that nobody waits for is not made."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from logit_lab.room import films
from tests.rooms import ASK, RATE, Lecturer, eventually

SLOW = "format = 2\n" + "".join(
    f'[[moment]]\nquestion = "?"\nview = "generative/sample_size"\nsettings = {{ seed = {seed} }}\n'
    for seed in range(100, 113)
)


@pytest.fixture
def studio(monkeypatch):
    """Records who has asked and what is made. The first film takes until `finish` is set."""
    studio, get = SimpleNamespace(asked=[], made=[], finish=threading.Event()), films._Lane.get

    def delivery(request, controls, cache, is_preview):
        studio.made.append(dict(request.query))
        assert len(studio.made) > 1 or studio.finish.wait(30)
        return {"film": {}}

    monkeypatch.setattr(films, "delivery", delivery)
    monkeypatch.setattr(films._Lane, "get", lambda *given: studio.asked.append(1) or get(*given))
    with ThreadPoolExecutor(20) as pool:

        def ask(*arguments, **options):
            before, reply = len(studio.asked), pool.submit(*arguments, **options)
            eventually(lambda: len(studio.asked) > before and studio.made)
            return reply

        studio.ask = ask
        yield studio
        studio.finish.set()


def opened(server, **contents):
    lecturer = Lecturer(server)
    assert "code" in lecturer.open(**contents)
    return lecturer


def show(lecturer, index):
    lecturer.move(index, ASK)
    query = lecturer.phone()()["picture"]["query"]
    return lecturer.phone().film, index, {key: text for key, text in query.items() if key != "hide"}


def test_twelve_quick_clicks_delay_another_room_by_one_film_at_most(new_replica, studio):
    server = new_replica()
    hasty, slow, quick = opened(server, source=SLOW), opened(server, source=SLOW), opened(server)
    clicks = [studio.ask(*show(hasty, index)) for index in range(12)]
    other = studio.ask(*show(slow, 12))
    assert "film" in studio.ask(*show(quick, RATE)).result(timeout=20)
    studio.finish.set()
    assert "film" in other.result()
    assert [click.result().get("refused") for click in clicks] == [None, *["not_shown"] * 10, None]
    assert [query["seed"] for query in studio.made if "seed" in query] == ["100", "112", "111"]


def test_one_rooms_students_cannot_fill_the_queue_of_another(new_replica, studio, monkeypatch):
    monkeypatch.setattr(films, "MOST_WAITING_FILMS", 3)
    server = new_replica()
    busy, calm = opened(server), opened(server)
    (_, _, query), _ = show(busy, RATE), show(calm, RATE)
    rates = ("0.1", "0.2", "0.3", "3")
    replies = [
        studio.ask(room.phone().film, RATE, query | {"lr": rate}, touched=True)
        for room, rate in zip((busy, busy, busy, calm), rates, strict=True)
    ]
    assert busy.phone().film(RATE, query | {"lr": "10"}, touched=True)["refused"] == "too_often"
    studio.finish.set()
    assert all("film" in reply.result() for reply in replies)
    assert [query["lr"] for query in studio.made] == ["0.1", "3", "0.2", "0.3"]


def test_no_film_is_made_for_a_phone_that_has_left(new_replica, studio):
    server = new_replica()
    first, left, last = (opened(server, source=SLOW) for _ in range(3))
    studio.ask(*show(first, 0))
    left.move(1, ASK)
    with socket.create_connection(("127.0.0.1", urlsplit(server).port)) as phone:
        path = f"/room/{left.code}/film?moment=1&query=seed%3D101"
        phone.sendall(f"GET {path} HTTP/1.1\r\nHost: room\r\n\r\n".encode())
        eventually(lambda: len(studio.asked) == 2)
    reply = studio.ask(*show(last, 2))
    studio.finish.set()
    assert "film" in reply.result()
    assert [query["seed"] for query in studio.made] == ["100", "102"]
