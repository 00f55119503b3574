"""Making a lecture without TOML, and taking it away as a file."""

from pathlib import Path

import numpy as np
import pytest

from logit_lab import figure
from logit_lab.data.catalogue import load
from logit_lab.engine.scene import Upload
from logit_lab.lecture import editing
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.viewer.baking import bake
from tests.films import VIEW_IDS, call, film_request, follow_link, new_visitor, unpacked

LECTURE = read_lecture(Path(__file__).with_name("lecture_format_2.toml").read_bytes())


def picks_of(own, origin):
    offered = editing.offer(own, "en")
    return [
        editing.Pick(p["origin"], p["index"], p["question"], p["minutes"])
        for p in offered
        if p["origin"] == origin
    ]


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_any_view_can_be_added(view_id):
    (moment,) = editing.with_view(None, film_request(view_id), "Mine").moments
    assert moment.request(moment.revealed, "en").identity == film_request(view_id).identity


def test_an_added_training_run_waits_for_the_reveal_unless_it_was_paused():
    for query, plays in (("", True), ("step=3", False)):
        assert editing.with_view(None, film_request("binary/train", query), "Mine").moments[0].play is plays


def test_a_handout_shows_no_line_as_drawn_by_hand():
    moments = unpacked(as_handout(LECTURE, "en").html)[0]["deck"]["moments"]
    (query,) = [moment["steps"][0]["query"] for moment in moments if moment["isDrawn"]]
    assert {"drawn_lines", "reading"} <= set(query["hide"].split(",")) and query["panels"] == "plane"


def test_resampled_rows_are_stored_as_they_are_shown_and_not_resampled_again():
    request = film_request("binary/train", "data=upload&prior=0.8", Upload(load("penguins"), "birds"))
    (moment,) = editing.with_view(None, request, "Mine").moments
    again = moment.request(moment.revealed, "en").scene
    assert request.scene.is_resampled and "prior" not in moment.revealed
    assert np.array_equal(again.dataset.X, request.scene.dataset.X)


def test_a_view_is_added_with_the_columns_of_the_upload_that_it_shows():
    upload = Upload(load("penguins"), "birds")
    request = film_request("binary/train", "data=upload&features=1,3&pair=2,0&lr=0.3&junk=1", upload)
    lecture = read_lecture(editing.with_view(LECTURE, request, "Mine").source)
    moment = lecture.moments[-1]
    again = moment.request(moment.revealed, "en")
    assert (lecture.title, len(lecture.moments), again.settings.lr) == ("Kept", 6, 0.3)
    assert again.scene.class_names == request.scene.class_names
    assert np.array_equal(again.scene.train.X, request.scene.train.X)
    assert upload.dataset.feature_names[0].encode() not in lecture.source
    assert faults_of_pictures(lecture) == []


def test_moments_are_ticked_reordered_and_reworded():
    own, other = picks_of(LECTURE, "own"), picks_of(LECTURE, NAMES[0])[0]
    lecture = editing.compose(LECTURE, "New", [own[3], other, editing.Pick("own", 0, "Why?", 7)], "en")
    assert [m.id for m in lecture.moments] == ["trained", built_in(NAMES[0], "en").moments[0].id, "weights"]
    assert lecture.moments[0].table.digest == LECTURE.moments[3].table.digest
    assert (lecture.moments[2].question.typed, lecture.moments[2].minutes) == ("Why?", 7)
    assert lecture.moments[2].choices == LECTURE.moments[0].choices


def test_editing_a_format_1_lecture_leaves_its_text_as_typed():
    text = r"1. *a* _b_ $x$ `c` \d | <e>"
    old = read_lecture(f"format = 1\n[[moment]]\nview = 'binary/train'\nquestion = '{text}'".encode())
    (before,), (after,) = old.moments, editing.compose(old, "", picks_of(old, "own"), "en").moments
    assert (after.question.html, after.asked, after.revealed) == (
        before.question.html,
        before.asked,
        before.revealed,
    )


def test_a_file_has_notes_only_when_asked():
    assert "Only for the lecturer" not in str(unpacked(as_slides(LECTURE, "en").html))
    assert "Only for the lecturer" in str(unpacked(as_slides(LECTURE, "en", with_notes=True).html))


def test_a_handout_without_answers_does_not_hold_them():
    for answers in (True, False):
        contents = str(unpacked(as_handout(LECTURE, "en", answers).html))
        assert [text in contents for text in ("It becomes surer", "Every score", "'answer': 1")] == [
            answers
        ] * 3


def test_past_the_limit_the_notches_are_thinned_and_the_start_is_kept():
    baked = bake([film_request("binary/train", "steps=10&lr=0.37")], ["lr", "degree"], most=9)
    queries = [film["query"] for film in baked.contents["films"]]
    assert set(baked.thinned) == {"lr", "degree"} and 4 < len(queries) <= 16
    assert queries[0] == {"steps": "10", "lr": "0.37"}


def test_a_figure_bakes_the_controls_that_are_named():
    (contents,) = unpacked(figure("binary/train", steps=10).to_html(controls=["degree"]))
    assert {film["query"].get("degree", "1") for film in contents["baked"]["films"]} >= {"1", "2", "3"}
    with pytest.raises(ValueError, match="degree"):
        figure("binary/train").to_html(controls=["nope"])


def test_one_visitors_lecture_is_not_anothers():
    mine, other = new_visitor(), new_visitor()
    for app in (mine, other):
        follow_link(app, "/lecture")
    name = call(mine, "lecture", "open_lecture", query={}, source=LECTURE.source.decode())["name"]
    assert "Only for the lecturer" in call(mine, "lecture", "notes_of", name=name)["notes"][0]
    assert call(other, "lecture", "notes_of", name=name) == {"notHeld": True}


@pytest.mark.parametrize("own", [None, LECTURE], ids=["built in", "own"])
def test_a_number_leads_to_the_slide_that_bears_it(own):
    app, moments = new_visitor(), (own or built_in(NAMES[0], "en")).moments
    follow_link(app, "/lecture")

    def reached(number):
        query, source = {"moment": str(number), "answer": "on"}, own and own.source.decode()
        return call(app, "lecture", "open_lecture", query=query, source=source)["address"]

    assert reached(5) == {"moment": moments[4].id, "answer": "on"}
    assert reached(0) == reached(len(moments) + 1) == {}
