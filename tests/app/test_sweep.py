"""Any URL, on any data, gives a finite film or a message."""

import random
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import altair as alt
import numpy as np
import pytest

from data import read_dataset
from tests.films import VIEW_IDS, float_arrays, produce, random_query
from ui import progress
from ui.production import Production
from ui.scene import Upload
from ui.shelf import Shelf
from ui.stage.film import encode
from ui.text import Problem

INPUTS = Path(__file__).parents[1] / "inputs"
UPLOADS = [
    "sep_complete",
    "sep_softmax_one_class",
    "num_unscaled",
    "num_class_with_one_row",
    "num_xor_no_boundary",
    "num_zero_variance_in_class",
    "num_collinear",
]
EXPERIMENTS = ("generative/sample_size", "generative/noise", "multiclass/digits")


def check(production):
    try:
        film = production.show().film
    except Problem as problem:
        assert production.words(problem.key, **problem.values)
        return
    # Precision is undefined where nothing is called positive, and is shown as a dash.
    undefined = np.isinf if production.view.id == "binary/evaluate" else lambda array: ~np.isfinite(array)
    assert not any(undefined(array).any() for array in float_arrays(film)), production.query


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_random_and_malformed_settings(view_id):
    view, seeded = produce(view_id).view, random.Random(view_id)
    for _ in range(3 if view_id in EXPERIMENTS else 40):
        check(Production(view, random_query(view, seeded), "en"))


@pytest.mark.parametrize("name", UPLOADS)
def test_awkward_uploads_on_every_view(name):
    upload = Upload(read_dataset(INPUTS / f"{name}.csv"), name)
    for view_id in VIEW_IDS:
        offer = produce(view_id).view.offer
        if offer and "upload" in offer.sets:
            check(produce(view_id, "data=upload", upload))


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_specs_are_valid_vega_lite(view_id):
    panels = produce(view_id, "reveal=on").show().film.panels
    assert all(alt.LayerChart.from_dict(dict(panel.chart)).layer for panel in panels)


@pytest.mark.parametrize("view_id", [view_id for view_id in VIEW_IDS if produce(view_id).live])
def test_films_do_not_depend_on_live_settings(view_id):
    usual = produce(view_id)
    moved = produce(view_id, "&".join(f"{s.key}={min(s.high, 1000)}" for s in usual.view.settings if s.live))
    assert moved.live != usual.live
    assert moved.identity == usual.identity
    assert encode(moved.show().film) == encode(usual.show().film)


def test_films_of_uploads_stay_with_their_visitor():
    upload = Upload(read_dataset(INPUTS / "base.csv"), "base")
    production, own = produce("binary/train", "data=upload", upload), Shelf(10**7)
    film = production.film(own)
    assert own.get(production.identity) == film
    stranger = produce("binary/train", "data=upload")
    assert stranger.film(Shelf(10**7)) != film
    assert "does not include" in stranger.warnings[0]


def test_a_shelf_drops_the_least_recently_used():
    shelf = Shelf(10)
    shelf.put("a", b"aaaa")
    shelf.put("b", b"bbbb")
    shelf.get("a")
    shelf.put("c", b"cccc")
    assert [shelf.get(name) for name in "abc"] == [b"aaaa", None, b"cccc"]


def test_edits_apply_only_to_the_data_that_they_were_made_on():
    before = produce("binary/train").scene
    edits = f"edits={before.stamp}~0~1_0_50_60~200_1_70_80"
    after = produce("binary/train", edits).scene
    assert after.ids.tolist() == [*range(1, 201)]
    assert after.dataset.X[[0, -1]].tolist() == [[50, 60], [70, 80]]
    assert not produce("binary/train", edits + "&seed=1").scene.edited
    assert not produce("binary/train", edits + "~3_9_1_1").scene.edited


def test_a_slow_view_waits_its_turn_and_then_says_that_the_server_is_busy(monkeypatch):
    monkeypatch.setattr(progress, "LONGEST_WAIT_SECONDS", progress.WAIT_SECONDS)
    experiment = produce("generative/sample_size", "dimensions=2&seed=77")
    with progress.turn():
        assert produce("binary/train").film(Shelf(0))
        with pytest.raises(Problem, match="busy"):
            experiment.film(Shelf(0))
    assert experiment.film(Shelf(0))


@pytest.mark.parametrize(("patience", "seed", "waits"), [(60, 78, True), (0.01, 79, False)])
def test_a_quick_view_queues_behind_another_but_not_for_ever(monkeypatch, patience, seed, waits):
    monkeypatch.setattr(progress, "LONGEST_WAIT_SECONDS", patience)
    with ThreadPoolExecutor() as pool:
        with progress.quick_turn():
            film = pool.submit(produce("binary/train", f"seed={seed}").film, Shelf(0))
            assert bool(wait([film], timeout=1 if waits else 60).not_done) == waits
        assert film.result(timeout=30)
