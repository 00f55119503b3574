"""Any URL, on any data, gives a finite film or a message."""

import random
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import altair as alt
import numpy as np
import pytest

from logit_lab.data import read_dataset
from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Problem
from logit_lab.stage.film import encode
from tests.films import VIEW_IDS, film_request, float_arrays, random_query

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


def check(request):
    try:
        film = request.result().film
    except Problem as problem:
        assert request.words(problem.key, **problem.values)
        return
    # Precision is undefined where nothing is called positive, and is shown as a dash.
    undefined = np.isinf if request.view.id == "binary/evaluate" else lambda array: ~np.isfinite(array)
    assert not any(undefined(array).any() for array in float_arrays(film)), request.query


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_random_and_malformed_settings(view_id):
    view, seeded = film_request(view_id).view, random.Random(view_id)
    for _ in range(3 if view_id in EXPERIMENTS else 40):
        check(FilmRequest(view, random_query(view, seeded), "en"))


@pytest.mark.parametrize("name", UPLOADS)
def test_awkward_uploads_on_every_view(name):
    upload = Upload(read_dataset(INPUTS / f"{name}.csv"), name)
    for view_id in VIEW_IDS:
        options = film_request(view_id).view.data_options
        if options and "upload" in options.sets:
            check(film_request(view_id, "data=upload", upload))


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_specs_are_valid_vega_lite(view_id):
    panels = film_request(view_id, "reveal=on").result().film.panels
    assert all(alt.LayerChart.from_dict(dict(panel.chart)).layer for panel in panels)


@pytest.mark.parametrize("view_id", [view_id for view_id in VIEW_IDS if film_request(view_id).live])
def test_films_do_not_depend_on_live_settings(view_id):
    usual = film_request(view_id)
    moved = film_request(
        view_id, "&".join(f"{s.key}={min(s.high, 1000)}" for s in usual.view.settings if s.live)
    )
    assert moved.live != usual.live
    assert moved.identity == usual.identity
    assert encode(moved.result().film) == encode(usual.result().film)


def test_films_of_uploads_stay_with_their_visitor():
    upload = Upload(read_dataset(INPUTS / "base.csv"), "base")
    request, own = film_request("binary/train", "data=upload", upload), ByteCache(10**7)
    film = request.film(own)
    assert own.get(request.identity) == film
    stranger = film_request("binary/train", "data=upload")
    assert stranger.film(ByteCache(10**7)) != film
    assert "does not include" in stranger.warnings[0]


def test_a_shelf_drops_the_least_recently_used():
    cache = ByteCache(10)
    cache.put("a", b"aaaa")
    cache.put("b", b"bbbb")
    cache.get("a")
    cache.put("c", b"cccc")
    assert [cache.get(name) for name in "abc"] == [b"aaaa", None, b"cccc"]


def test_edits_apply_only_to_the_data_that_they_were_made_on():
    before = film_request("binary/train").scene
    edits = f"edits={before.stamp}~0~1_0_50_60~200_1_70_80"
    after = film_request("binary/train", edits).scene
    assert after.ids.tolist() == [*range(1, 201)]
    assert after.dataset.X[[0, -1]].tolist() == [[50, 60], [70, 80]]
    assert not film_request("binary/train", edits + "&seed=1").scene.edited
    assert not film_request("binary/train", edits + "~3_9_1_1").scene.edited


def test_a_slow_view_waits_its_turn_and_then_says_that_the_server_is_busy(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", work_queue.WAIT_SECONDS)
    experiment = film_request("generative/sample_size", "dimensions=2&seed=77")
    with work_queue.turn():
        assert film_request("binary/train").film(ByteCache(0))
        with pytest.raises(Problem, match="busy"):
            experiment.film(ByteCache(0))
    assert experiment.film(ByteCache(0))


@pytest.mark.parametrize(("patience", "seed", "waits"), [(60, 78, True), (0.01, 79, False)])
def test_a_quick_view_queues_behind_another_but_not_for_ever(monkeypatch, patience, seed, waits):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", patience)
    with ThreadPoolExecutor() as pool:
        with work_queue.quick_turn():
            film = pool.submit(film_request("binary/train", f"seed={seed}").film, ByteCache(0))
            assert bool(wait([film], timeout=1 if waits else 60).not_done) == waits
        assert film.result(timeout=30)
