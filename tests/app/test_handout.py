"""Whoever unpacks a handout without answers finds only what its pages show."""

import json
from functools import cache

import pytest

from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout
from logit_lab.stage.film import encode
from logit_lab.stage.still import still
from tests.films import VIEW_IDS, film_request, unpacked


@cache
def blank(name):
    contents, *pictures = unpacked(as_handout(built_in(name, "en"), "en", answers=False).html)
    return contents["deck"], pictures


def handout_of(moment):
    lecture = read_lecture(f"format = 2\n[[moment]]\nquestion = 'What next?'\n{moment}".encode())
    return unpacked(as_handout(lecture, "en", answers=False).html)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_holds_no_later_frame_and_nothing_that_is_hidden(name):
    deck, pictures = blank(name)
    for moment, slide, picture in zip(built_in(name, "en").moments, deck["moments"], pictures, strict=True):
        assert set(slide) == {"page", "question", "text", "lines", "choices", "number", "view", "steps"}
        if not moment.view:
            continue
        query = moment.steps()[0].query
        film, hidden = picture["film"], set(query["hide"].split(","))
        assert '"track"' not in json.dumps(film) and not {"follower", "clock"} & set(film)
        assert not hidden & set(film["values"])
        if "panels" in query:
            assert len(film["panels"]) == len(query["panels"].split(","))
        for panel in film["panels"]:
            assert not hidden & set(panel["values"]), moment.id
            assert "shading" not in hidden or not {"model", "images"} & set(panel["values"]), moment.id
            assert "titles" not in hidden or not panel["values"]["title"], moment.id
            assert "keys" not in hidden or not panel["keys"], moment.id
        if {"formula", "reading"} <= hidden:
            assert not film["values"]
            assert set(picture["words"].values()) <= {"", "[[title]]", "[[alt]]"}


def test_runs_that_differ_only_in_what_is_to_come_give_the_same_file():
    moment = """view = 'binary/train'
        play = true
        settings = { lr = %s, steps = %s }
        before = { panels = ['plane'], hide = ['reading', 'formula'] }"""
    assert handout_of(moment % (0.01, 100)) == handout_of(moment % (3, 500))


def test_models_that_are_hidden_give_the_same_file():
    moment = """view = 'generative/compare'
        settings = { covariance = '%s' }
        [moment.before]
        panels = ['plane']
        hide = ['shading', 'boundaries', 'outlines', 'keys', 'reading', 'formula']"""
    assert handout_of(moment % "shared") == handout_of(moment % "separate")


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_every_view_has_a_still_whose_trails_end_at_its_frame(view_id):
    request = film_request(view_id)
    film = json.loads(encode(request.result().film))
    panels = still(film, request.header, "start", described=False)["film"]["panels"]
    assert panels
    for values in (panel["values"] for panel in panels):
        assert all(row["x"] <= values["until"] for row in values.get("trails", ()))
        assert all(row.get("opacity") != 0 for row in values.get("points", ()))
