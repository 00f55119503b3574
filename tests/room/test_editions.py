"""A room goes by its lecture's content, whatever has been edited or upgraded since it opened."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from logit_lab.lecture import document
from logit_lab.lecture.built_in import built_in
from logit_lab.lecture.file import read_lecture
from logit_lab.room import live, routes
from tests.rooms import LECTURE, RATE, REVEAL, VOTE, Lecturer, stored


def with_a_new_first_moment(lecture):
    top = document.parse(lecture.source)
    return read_lecture(document.write(top | {"moment": [{"id": "new", "question": "New?"}, *top["moment"]]}))


@pytest.fixture
def upgrade(monkeypatch):
    def upgraded(name, language):
        return with_a_new_first_moment(built_in(name, language))

    return lambda: [monkeypatch.setattr(module, "built_in", upgraded) for module in (routes, live)]


def test_another_edition_changes_nothing(lecturer, database):
    lecturer.move(RATE, VOTE)
    lecturer.phone().answer(1)
    before, edited = stored(database), replace(lecturer, shown=with_a_new_first_moment(lecturer.shown))
    mistaken = Lecturer(lecturer.server).open(edition=edited.shown.edition)
    replies = edited.move(RATE + 1, REVEAL), edited.reset(RATE + 1, 0), edited.open(), mistaken
    assert {reply["refused"] for reply in replies} == {"other_edition"}
    assert lecturer.open(source=LECTURE.replace("SECRET note", "Another note")) == {"code": lecturer.code}
    assert stored(database) == before


def test_notes_and_comments_are_not_stored(database, new_replica):
    Lecturer(new_replica()).open(source=f"# SECRET comment\n{LECTURE}")
    source = bytes(stored(database)["sources"][0].source).decode()
    assert [f"SECRET {part}" in source for part in ("takeaway", "note", "comment")] == [True, False, False]


def test_a_tally_says_where_the_room_is(lecturer):
    lecturer.move(RATE, VOTE, lr="3")
    tally = lecturer("tally")
    assert tally["edition"] == lecturer.shown.edition
    assert tally["position"] == {"moment": "rate", "step": VOTE, "changes": {"lr": "3"}}


def test_a_room_keeps_its_built_in_lecture_through_an_upgrade(new_replica, upgrade):
    lecturer = Lecturer(new_replica())
    lecturer.open(lecture="odds")
    index, moment = next((i, m) for i, m in enumerate(lecturer.shown.moments) if m.choices and not m.lines)
    upgrade()
    left_open = replace(lecturer, server=new_replica())
    reloaded = replace(left_open, shown=with_a_new_first_moment(lecturer.shown))
    assert reloaded.move(index + 1, VOTE)["refused"] == "other_edition"
    assert Lecturer(left_open.server).open(lecture="odds")["refused"] == "other_edition"
    left_open.move(index, VOTE)
    assert left_open.phone()()["question"] == moment.question.html
    left_open.phone().answer(1)
    assert [(row["moment"], row["question"]) for row in left_open.results()] == [
        (moment.id, moment.question.typed)
    ]


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_rooms_of_schema_1_give_their_results(monkeypatch, tmp_path, new_replica, upgrade, is_upgraded):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript(Path(__file__).with_name("schema_1.sql").read_text("utf-8"))
    monkeypatch.setenv("LOGIT_LAB_DATABASE", f"sqlite:///{tmp_path / 'old.sqlite'}")
    if is_upgraded:
        upgrade()
    server = new_replica()
    own, odds = Lecturer(server, "a" * 32, "86216770"), Lecturer(server, "b" * 32, "34412699")
    assert own.open() == {"code": "86216770"}
    assert [
        (row["moment"], row["question"], row["choice_text"]) for row in own.results() + odds.results()
    ] == [
        ("rate", "What does a larger rate do?", "Longer steps"),
        ("double-odds", "The probability of damage is 0.5. Then the odds double. What is it now?", "0.75"),
        ("ten-degrees", "Add ten degrees, at 55 °F or at 70 °F. What is the same?", "The factor on the odds"),
    ]
    assert own.move(RATE, REVEAL)["rounds"][0] == [0, 1, 0]
    for lecturer, page in ((own, "binary?"), (odds, "lecture?")):
        lecturer("close")
        assert lecturer.phone()()["links"][-1]["url"].startswith(page)
