"""A class prior on real data leaves rows out, and says which."""

from itertools import pairwise

import numpy as np
import pytest

from logit_lab import views
from logit_lab.data import Dataset
from logit_lab.engine.data_options import MEASURED
from logit_lab.engine.faults import faults_against_data
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import unescape
from logit_lab.stage.film import encode
from logit_lab.state.changes import Set, changed
from logit_lab.state.memory import with_upload
from logit_lab.viewer.controls import controls
from tests.films import film_request, follow_link, new_visitor

LARGE = Upload(
    Dataset(
        np.arange(10_000.0).reshape(-1, 2), np.repeat([0, 1], [4800, 200]), ("a", "b"), ("*no*", "[[rows]]")
    ),
    "large",
)


def scene(query, view="binary/train"):
    return film_request(view, query, LARGE).scene


def rows(scene):
    return {(*x, y, test) for x, y, test in zip(scene.dataset.X, scene.dataset.y, scene.test, strict=True)}


@pytest.mark.parametrize("name", [*MEASURED, "upload"])
def test_a_sweep_meets_the_prior_with_real_rows_that_keep_their_side_of_the_split(name):
    own = scene(f"data={name}")
    real = set(map(tuple, own.source.X[:, list(own.columns)]))
    sweep = {prior: scene(f"data={name}&prior={prior}") for prior in np.arange(101) / 100}
    for prior, one in sweep.items():
        assert set(map(tuple, one.dataset.X)) <= real and len(one.ids) <= 600
        assert one.dataset.counts.min() >= 5 and one.train.counts.all() and one.held_out.counts.all()
        if one.is_resampled and one.dataset.counts.min() > 5:
            assert one.dataset.y.mean() == pytest.approx(prior, abs=1 / len(one.ids))
    for before, after in pairwise([own, *sweep.values()]):
        for k in (0, 1):
            fewer, more = sorted(
                ({row for row in rows(one) if row[2] == k} for one in (before, after)), key=len
            )
            assert fewer <= more


@pytest.mark.parametrize("view", ["binary/train", "multiclass/train"])
@pytest.mark.parametrize("name", [*MEASURED, "upload"])
def test_sliders_that_are_back_where_they_began_give_every_row_back(name, view):
    own = film_request(view, f"data={name}", LARGE)
    start = ",".join(control.value for control in controls(own, ["prior"]))
    back = scene(f"data={name}&prior={start}", view)
    assert rows(back) == rows(own.scene) and back.notes == own.scene.notes and not back.is_resampled


def test_the_axes_stand_still():
    assert scene("data=wine&prior=0.02").box == scene("data=wine").box


@pytest.mark.parametrize(
    ("query", "note"),
    [
        (
            "data=penguins&prior=0.5",
            "83 of 151 “Adélie”, at random. The mix is 50.0% “Adélie”, 50.0% “Chinstrap”.",
        ),
        (
            "data=penguins&prior=0",
            "63 of 68 “Chinstrap”, at random. "
            "Every class keeps a few, so the mix stops at 96.8% “Adélie”, 3.2% “Chinstrap”.",
        ),
        (
            "data=upload&prior=0.5",
            "4,600 of 4,800 “*no*”, at random. The mix is 50.0% “*no*”, 50.0% “[[rows]]”.",
        ),
    ],
)
def test_the_note_counts_what_is_left_out(query, note):
    assert unescape(scene(query).notes[-1]) == f"Resampled: this leaves out {note}"


def test_a_default_mix_is_for_generated_data_alone():
    whole, asked = (film_request("binary/evaluate", f"data=penguins{more}") for more in ("", "&prior=0.15"))
    assert whole.scene.dataset.counts.tolist() == [151, 68] and controls(whole, ["prior"])[0].value == "0.31"
    assert asked.scene.dataset.counts.tolist() == [151, 27] and asked.identity != whole.identity
    assert not list(faults_against_data(asked))
    missing = film_request("binary/evaluate", "data=upload")
    assert (
        missing.scene.dataset.counts.tolist() == [340, 60] and controls(missing, ["prior"])[0].value == "0.15"
    )


@pytest.mark.parametrize(
    ("data", "change", "stays"),
    [
        ("exams", {"data": "iris"}, False),
        ("wine", {"data": "iris"}, False),
        ("wine", {"pair": "0,2"}, False),
        ("wine", {"features": "1,2"}, True),
        ("exams", {"data": "moons"}, True),
    ],
)
def test_other_real_classes_arrive_whole(data, change, stays):
    assert (
        "prior" in changed(views.find("binary", "train"), {"data": data, "prior": "0.9"}, Set(change))
    ) == stays


def test_so_does_an_upload():
    assert with_upload({"binary/train": {"prior": "0.9"}}, is_new=True)["binary/train"] == {"data": "upload"}


@pytest.mark.parametrize("page", ["binary", "multiclass", "loss_comparison", "generative"])
def test_the_slider_is_in_sight_on_real_data(page):
    app = new_visitor()
    follow_link(app, f"/{page}?data=penguins")
    assert any(slider.label.startswith("Class prior") for slider in app.slider)


def test_there_is_a_way_back():
    app = new_visitor()
    follow_link(app, "/binary?data=penguins&prior=0.9")
    assert any("143 of 151" in caption.value for caption in app.caption)
    next(button for button in app.button if button.label == "Undo the resampling").click().run()
    assert [slider.value for slider in app.slider if slider.label.startswith("Class prior")] == [0.31]
    assert not any("Resampled" in caption.value for caption in app.caption)


@pytest.mark.parametrize(
    "view",
    [v for v in views.every_view() if v.data_options and v.data_options.has_mix("iris")],
    ids=lambda view: view.id,
)
def test_every_view_draws_the_ends_of_the_slider(view):
    options = view.data_options
    for priors in ("1,0", "0,1") if options.most_classes == 2 else ("0,0,1",):
        request = film_request(view.id, f"data=iris&{options.mix_key}={priors}")
        assert request.scene.dataset.counts.min() == 5 and encode(request.result().film)
