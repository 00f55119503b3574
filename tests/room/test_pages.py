"""The pages of a lecturer's slides, on the phones."""

from base64 import b64encode

import pytest

from logit_lab.engine.cache import digest
from logit_lab.lecture.container import lecture_of_pages
from logit_lab.room import limits
from tests.rooms import Lecturer, execute, fetch, stored

FIRST, SECOND = b"\xff\xd8\xff first", b"\xff\xd8\xff second"


@pytest.fixture
def lecturer(database, new_replica):
    opened = Lecturer(new_replica(), shown=lecture_of_pages("a.pdf", 2))
    assert "code" in opened.open()
    return opened


def show(lecturer, index, image):
    return lecturer("move", **lecturer.at(index), page=b64encode(image).decode(), pageText="Odds")


def test_a_phone_gets_the_page_on_screen_and_no_other(lecturer, database, new_replica):
    other = f"{new_replica()}/room"
    assert fetch(f"{other}/{lecturer.code}/page/{digest(FIRST)}")[0] == 404
    for index, image in ((0, FIRST), (1, SECOND), (1, FIRST)):
        show(lecturer, index, image)
        page = lecturer.phone()()["page"]
        _, headers, body = fetch(f"{other}/{page['url']}")
        assert (body, page["text"], headers["Content-Type"]) == (image, "Odds", "image/jpeg")
        assert "max-age" in headers["Cache-Control"]
    assert [row.image for row in stored(database)["pages"]] == [FIRST]
    lecturer("close")
    assert fetch(f"{lecturer.server}/room/{page['url']}")[0] == 404
    lecturer("delete")
    assert not stored(database)


def test_only_a_small_jpeg_is_taken(lecturer):
    assert show(lecturer, 0, b"<html>")["refused"] == "malformed"
    assert show(lecturer, 0, FIRST + bytes(limits.LARGEST_PAGE))["refused"] == "too_large"


def test_a_store_of_schema_1_takes_pages(lecturer, database, new_replica):
    execute(database, "DROP TABLE logit_lab_pages")
    execute(database, "UPDATE logit_lab_schema SET version = 1")
    lecturer.server = new_replica()
    show(lecturer, 1, SECOND)
    assert fetch(f"{lecturer.server}/room/{lecturer.phone()()['page']['url']}")[2] == SECOND
