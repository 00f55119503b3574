"""Making a lecture without TOML, and taking it away as a file."""

from pathlib import Path

import numpy as np
import pytest

from logit_lab import figure
from logit_lab.data.catalogue import load
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import unescape
from logit_lab.lecture import editing
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.keys import Keys
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.viewer.baking import bake
from tests.films import VIEW_IDS, call, film_request, follow_link, new_visitor, unpacked
from tests.rooms import KINDS

LECTURE = read_lecture(Path(__file__).with_name("lecture_format_2.toml").read_bytes())


def added(request, to=None):
    return read_lecture(editing.file_of(editing.with_view(to and to.source.decode(), request, "Mine")))


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_any_view_can_be_added_and_waits_for_its_reveal(view_id):
    lecture = added(request := film_request(view_id))
    (moment,) = lecture.moments
    revealed = {key: text for key, text in moment.revealed.items() if key != "reveal"}
    assert moment.request(revealed, "en").identity == request.identity
    assert not {"hide", "panels"} & moment.revealed.keys()
    hides_more = set(moment.asked["hide"].split(",")) - {"transport", "formula", "reading"}
    assert moment.play or hides_more or "panels" in moment.asked or "reveal" in moment.revealed
    assert faults_of_pictures(lecture) == []
    for language in ("en", "zh", "vi"):
        assert dict(editing.draft(moment, Keys({}, 0), language)["controls"]).keys() >= set(moment.controls)


@pytest.mark.parametrize(
    ("view_id", "query", "plays"),
    [("binary/train", "", True), ("binary/train", "step=3", False), ("statistics/uncertainty", "", True)],
)
def test_an_added_film_plays_at_the_reveal_unless_it_was_paused(view_id, query, plays):
    assert added(film_request(view_id, query)).moments[0].play is plays


def test_an_odds_ratio_from_one_of_many_columns_still_says_so():
    request = film_request("statistics/odds", "data=upload", Upload(load("penguins"), "birds"))
    (moment,) = added(request).moments
    assert moment.table.dataset.X.shape[1] == 1
    assert moment.request(moment.revealed, "en").result().film.values["is_alone"]


def test_an_added_table_keeps_the_names_of_its_baselines():
    request = film_request("statistics/adjusting", "data=upload", Upload(load("berkeley"), "applicants"))
    (moment,) = added(request).moments
    shown, stored = (one.result().film.values for one in (request, moment.request(moment.revealed, "en")))
    assert (stored["sides"], stored["groups"]) == (shown["sides"], shown["groups"])
    assert stored["groups"] == list("ABCDEF")


def test_a_handout_shows_no_line_as_drawn_by_hand():
    moments = unpacked(as_handout(LECTURE, "en").html)[0]["deck"]["moments"]
    (query,) = [moment["steps"][0]["query"] for moment in moments if moment["isDrawn"]]
    assert {"drawn_lines", "reading"} <= set(query["hide"].split(",")) and query["panels"] == "plane"


def test_resampled_rows_are_stored_as_they_are_shown_and_not_resampled_again():
    request = film_request("binary/train", "data=upload&prior=0.8", Upload(load("penguins"), "birds"))
    (moment,) = added(request).moments
    again = moment.request(moment.revealed, "en").scene
    assert request.scene.is_resampled and "prior" not in moment.revealed
    assert np.array_equal(again.dataset.X, request.scene.dataset.X)
    assert request.notes and all(unescape(note) in unescape(moment.text.typed) for note in request.notes)


def test_a_view_is_added_with_the_columns_of_the_upload_that_it_shows():
    upload = Upload(load("penguins"), "birds")
    request = film_request("binary/train", "data=upload&features=1,3&pair=2,0&lr=0.3&junk=1", upload)
    lecture = added(request, LECTURE)
    moment = lecture.moments[-1]
    again = moment.request(moment.revealed, "en")
    assert (lecture.title, len(lecture.moments), again.settings.lr) == ("Kept", 6, 0.3)
    assert again.scene.class_names == request.scene.class_names
    assert np.array_equal(again.scene.train.X, request.scene.train.X)
    assert upload.dataset.feature_names[0].encode() not in lecture.source
    assert faults_of_pictures(lecture) == []


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_a_moment_with_faults_is_still_drawn_and_each_fault_is_named_at_its_field(language):
    moment = {"choices": ["Yes", ""], "takeaway": "a" * 241, "minutes": -1, "text": "a\n\n" * 20}
    (found,) = editing.moments_of({"moment": [moment | {"number": {"low": 3, "high": 1}}]})
    draft = editing.draft(*found, language)
    faults = {fault["key"]: fault["text"] for fault in draft["faults"]}
    assert draft["slide"]["choices"][0]["html"] == "Yes"
    assert faults.keys() >= {"question", "choices.2.text", "takeaway", "minutes", "text", "number.answer"}
    assert not [text for text in faults.values() if text.startswith(("Moment 0", "第 0", "Cảnh 0"))]


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
@pytest.mark.parametrize("text", [r"\beta", r"$\frac{$", "![a](b.png)", "<b>a</b>", "[a](ftp://b)"])
def test_text_that_is_shown_as_typed_is_named_but_does_not_stop_the_lecture(text, language):
    (found,) = editing.moments_of({"moment": [{"question": text}]})
    (fault,) = editing.draft(*found, language)["faults"]
    assert (fault["key"], fault["stops"]) == ("question", False) and "question" not in fault["text"]


def test_editing_a_format_1_lecture_leaves_its_text_as_typed():
    text = r"1. *a* _b_ $x$ `c` \d | <e>"
    old = read_lecture(f"format = 1\n[[moment]]\nview = 'binary/train'\nquestion = '{text}'".encode())
    edited = read_lecture(editing.file_of(editing.tables_of(old.source.decode())))
    (before,), (after,) = old.moments, edited.moments
    assert (after.question.html, after.asked, after.revealed) == (
        before.question.html,
        before.asked,
        before.revealed,
    )


def test_a_file_has_notes_only_when_asked():
    assert "Only for the lecturer" not in str(unpacked(as_slides(LECTURE, "en").html))
    assert "Only for the lecturer" in str(unpacked(as_slides(LECTURE, "en", with_notes=True).html))


def test_a_handout_without_answers_does_not_hold_a_true_value():
    lecture = read_lecture(KINDS.encode())
    for answers in (True, False):
        assert ("37.25" in str(unpacked(as_handout(lecture, "en", answers).html)[0])) == answers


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
