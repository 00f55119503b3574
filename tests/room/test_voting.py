"""A room from its opening to its results."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import deck
from tests.rooms import ASK, COMPARE, DISCUSS, KINDS, LINE, RATE, REVEAL, REVOTE, SUMMARY, VOTE, Lecturer

ASKED = {"data": "exams", "steps": "20"}
REVEALED = ASKED | {"l2": "0.3"}


def test_each_device_has_one_answer_in_each_round(lecturer):
    first, second = lecturer.phone(), lecturer.phone()
    lecturer.move(RATE, ASK)
    assert first.answer(0)["refused"] == "vote_closed"
    lecturer.move(RATE, VOTE)
    assert first.answer(0) == first.answer(2) == second.answer(1) == {"counted": True}
    ballot = first()["ballot"]
    lecturer.move(RATE, DISCUSS)
    assert first("answer", ballot=ballot, answer=1)["refused"] == "vote_closed"
    lecturer.move(RATE, REVOTE)
    assert first("answer", ballot=ballot, answer=0)["refused"] == "vote_closed"
    first.answer(1)
    tally = lecturer.move(RATE, REVEAL)
    assert (tally["joined"], tally["rounds"]) == (2, [[0, 1, 1], [0, 1, 0]])
    assert (first()["mine"], second()["mine"], first()["tally"]) == ([2, 1], [1, None], tally["rounds"])


def test_a_phone_has_nothing_before_it_is_shown(lecturer):
    phone = lecturer.phone()
    for index, step in [(LINE, ASK), *((RATE, step) for step in range(REVEAL))]:
        lecturer.move(index, step)
        phone.answer(1)
        screen = phone()
        assert "SECRET" not in json.dumps(screen)
        assert not screen.keys() & {"answer", "tally", "takeaway", "links"}
        assert "l2" not in screen["picture"]["query"]
        assert phone.film(RATE, REVEALED)["refused"] == "not_shown"
        assert phone.film(RATE, REVEALED, touched=True)["refused"] == "not_shown"
        assert ("film" in phone.film(RATE, ASKED)) == (index == RATE)
    lecturer.move(RATE, REVEAL)
    screen = phone()
    assert (screen["answer"], screen["takeaway"]) == (1, "SECRET takeaway")
    assert screen["choices"][0]["reason"] == "SECRET reason"
    assert "SECRET note" not in json.dumps(screen)
    assert "film" in phone.film(RATE, REVEALED)
    lecturer.move(SUMMARY, 1)
    assert phone()["lines"] == [{"html": "A line has a loss"}]


def test_a_phone_follows_the_lecturers_controls_and_can_move_them_itself(lecturer):
    phone = lecturer.phone()
    lecturer.move(RATE, ASK, lr="3", steps="many", unknown="1")
    assert phone()["picture"]["query"].items() >= (ASKED | {"lr": "3"}).items()
    followed, own = (
        phone.film(RATE, ASKED | {"lr": "3"}),
        phone.film(RATE, ASKED | {"lr": "0.1"}, touched=True),
    )
    assert [found["controls"][0]["value"] for found in (followed, own)] == ["3", "0.1"]
    assert followed["film"] != own["film"]
    assert phone.film(RATE, ASKED | {"data": "iris"}, touched=True)["refused"] == "not_shown"


def test_lines_are_drawn_on_the_lectures_own_data(lecturer):
    phone = lecturer.phone()
    lecturer.move(LINE, VOTE, from_x="4")
    assert "from_x" not in phone()["picture"]["query"]
    assert "sleep" in json.dumps(phone.film(LINE, {"data": "upload"})["film"])
    for bad in (
        0,
        [1, 2, 3],
        [1, 2, 1, 2],
        [1, 2, 3, float("nan")],
        [1, 2, 3, 10**400],
        [1, 2, 3, "4"],
        None,
    ):
        assert phone.answer(bad)["refused"] == "malformed"
    phone.answer([1, 2.5, 3, 4])
    assert lecturer.move(LINE, COMPARE)["lines"] == [[1, 2.5, 3, 4]]


def test_a_reset_forgets_its_round_and_any_answer_on_its_way(lecturer):
    phone = lecturer.phone()
    for step in (VOTE, REVOTE):
        lecturer.move(RATE, step)
        phone.answer(0)
    ballot = phone()["ballot"]
    assert lecturer.reset(RATE, 1)["rounds"] == [[1, 0, 0], [0, 0, 0]]
    assert phone("answer", ballot=ballot, answer=2)["refused"] == "vote_closed"
    assert phone.answer(2) == {"counted": True}
    assert lecturer.reset(RATE, 0)["rounds"] == [[0, 0, 0], [0, 0, 0]]
    assert phone()["mine"] == [None, None]


def test_results_pair_the_rounds_and_name_nobody(lecturer):
    assert lecturer.results() == []
    phone = lecturer.phone()
    for index, step, answer in ((LINE, VOTE, [1, -2, 3, 4]), (RATE, VOTE, 2), (RATE, REVOTE, 1)):
        lecturer.move(index, step)
        phone.answer(answer)
    during = lecturer.results()
    assert [list(row.values()) for row in during] == [
        ["line", "Where would you draw the line?", "1", "1", "", "", "", "1", "-2", "3", "4", "", ""],
        ["rate", "What does a larger rate do?", "1", "1", "C", "'=1+1", "0", *[""] * 6],
        ["rate", "What does a larger rate do?", "2", "1", "B", "Longer steps", "1", *[""] * 6],
    ]
    lecturer("close")
    assert lecturer.results() == during


def test_an_opinion_has_one_vote_and_no_right_answer(lecturer):
    lecturer = Lecturer(lecturer.server)
    lecturer.open(source=KINDS)
    phone = lecturer.phone()
    lecturer.move(0, VOTE)
    phone.answer(0)
    assert "tally" not in phone()
    lecturer.move(0, 2)
    assert (phone()["phase"], phone()["answer"], phone()["tally"][0]) == ("reveal", None, [1, 0])
    assert [(row["choice_text"], row["correct"]) for row in lecturer.results()] == [("Very", "")]


def test_estimates_pile_up_before_a_phone_has_the_true_value(lecturer):
    lecturer = Lecturer(lecturer.server)
    lecturer.open(source=KINDS)
    phones = [lecturer.phone() for _ in range(4)]
    lecturer.move(1, VOTE)
    for wrong in (100.5, -1, "5", True, [1, 2, 3, 4], float("nan"), 10**400):
        assert phones[0].answer(wrong)["refused"] == "malformed"
    for phone, estimate in zip(phones, (0, 50, 50.5, 100), strict=True):
        assert phone.answer(estimate) == {"counted": True}
    for step in (ASK, VOTE, COMPARE):
        tally, screen = lecturer.move(1, step), phones[0]()
        assert "37.25" not in json.dumps(screen) and ("tally" in screen) == (step == COMPARE)
    assert {place: count for place, count in enumerate(screen["tally"][0]) if count} == {0: 1, 20: 2, 40: 1}
    assert tally["median"] == 50.25
    lecturer.move(1, 3)
    assert phones[0]()["number"]["answer"] == 37.25
    rows = {(row["estimate"], row["true_value"]) for row in lecturer.results()}
    assert rows == {(estimate, "37.25") for estimate in ("0", "50", "50.5", "100")}


def test_a_closed_room_links_to_what_was_shown_and_no_further(lecturer):
    phone = lecturer.phone()
    lecturer.move(RATE, VOTE)
    ballot = phone()["ballot"]
    lecturer("close")
    [link] = phone()["links"]
    page, query = link["url"].split("?")
    assert (page, dict(parse_qsl(query))) == ("binary", {"view": "train", "lang": "en", **ASKED})
    assert phone("answer", ballot=ballot, answer=1)["refused"] == "vote_closed"
    assert lecturer.move(RATE, REVEAL)["refused"] == "closed"


def test_a_room_that_closes_can_name_the_next(lecturer):
    phone = lecturer.phone()
    for bad in ("//elsewhere", "123", 12345678):
        assert lecturer("close", onward=bad)["refused"] == "malformed"
    assert "onward" not in phone()
    lecturer("close", onward="12345678")
    assert phone()["onward"] == "12345678"


def test_two_replicas_share_a_room_and_count_a_whole_class(lecturer, new_replica):
    other = new_replica()
    phones = [replace(lecturer.phone(), server=server) for server in (lecturer.server, other) * 30]
    with ThreadPoolExecutor(len(phones)) as pool:
        [version] = set(pool.map(lambda phone: phone()["version"], phones))
        held = [pool.submit(phone, since=version, hold=20) for phone in phones]
        lecturer.move(RATE, VOTE)
        [ballot] = {request.result()["ballot"] for request in held}
        replies = pool.map(lambda i: phones[i]("answer", ballot=ballot, answer=i % 3), range(len(phones)))
        assert list(replies) == [{"counted": True}] * 60
    for server in (lecturer.server, other):
        tally = replace(lecturer, server=server)("tally")
        assert (tally["joined"], tally["rounds"][0]) == (60, [20, 20, 20])


def test_an_answer_that_races_the_end_of_the_vote_is_counted_or_refused(lecturer, new_replica):
    other = new_replica()
    phones = [replace(lecturer.phone(), server=other) for _ in range(40)]
    lecturer.move(RATE, VOTE)
    [ballot] = {phone()["ballot"] for phone in phones}
    with ThreadPoolExecutor(8) as pool:
        replies = [pool.submit(phone, "answer", ballot=ballot, answer=0) for phone in phones]
        replies[5].result()
        at_the_close = lecturer.move(RATE, DISCUSS)["rounds"][0][0]
    assert sum("counted" in reply.result() for reply in replies) == at_the_close == len(lecturer.results())


def test_a_lost_room_opens_again_under_its_code(lecturer, new_replica, monkeypatch, tmp_path):
    version = lecturer.phone()()["version"]
    monkeypatch.setenv("LOGIT_LAB_DATABASE", f"sqlite:///{tmp_path / 'new.sqlite'}")
    moved = replace(lecturer, server=new_replica())
    assert moved("tally")["refused"] == "no_room"
    assert moved.open() == moved.open() == {"code": lecturer.code}
    assert moved.phone()(since=version, hold=20)["version"] > version


@pytest.mark.parametrize("name", NAMES)
def test_each_phone_has_a_built_in_lecture_in_its_own_language(new_replica, name):
    lecturer = Lecturer(new_replica())
    lecturer.open(lecture=name)
    slides = {
        language: deck(built_in(name, language), language)["moments"] for language in ("en", "zh", "vi")
    }
    for index, slide in enumerate(slides["en"]):
        lecturer.move(index, len(slide["steps"]) - 1)
        for language, moments in slides.items():
            screen = lecturer.phone()(lang=language)
            assert (screen["question"], screen["lines"]) == (
                moments[index]["question"],
                moments[index]["lines"],
            )
    assert [link["url"] for link in screen["links"]] == [
        f"lecture?moment={s['id']}&lang=vi" for s in slides["en"]
    ]
