"""Any URL, on any data, gives a finite film, or a message that the data bears out."""

import random
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

import altair as alt
import numpy as np
import pytest

from logit_lab.data import Dataset, read_dataset
from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.settings import FRAMING, Number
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
# Which views may refuse, and for what. Any other view must show whatever it is given.
FITS_GAUSSIANS = ("generative/compare", "generative/priors")
MEASURES_EACH_CLASS = ("binary/evaluate", "generative/priors")
FEWEST_ROWS = 27


def true_refusals(request):
    """Every Problem that would be true of this request, worked out from its rows with NumPy alone."""
    view_id, scene = request.view.id, request.scene
    if scene is None:
        return
    X, y, names = scene.dataset.X, scene.dataset.y, scene.dataset.class_names
    for k, name in enumerate(names):
        if view_id in MEASURES_EACH_CLASS and k not in y[scene.test]:
            yield "no_test_rows", {"name": name}
        if view_id == "beyond/overfitting" and np.sum(y[~scene.test] == k) < 2:
            yield "cannot_validate", {"name": name}
        if view_id == "generative/naive_bayes" and k not in y:
            yield "empty_class", {"name": name}
    if view_id == "statistics/tests":
        needed = {"line": 2, "curve": 3, "cubic": 4}[request.settings.models.partition("_")[2]]
        if len(np.unique(X)) < needed:
            yield "too_few_values", {"needed": needed}
    if view_id == "statistics/adjusting":
        levels = [n for x in scene.source.X.T if 2 <= (n := len(np.unique(x))) <= 8]
        if len(levels) < 2 or 2 not in levels:
            yield "no_groups", {}
    if view_id == "generative/sample_size" and len(y) < FEWEST_ROWS:
        yield "too_few_rows", {"needed": FEWEST_ROWS}
    if view_id in FITS_GAUSSIANS and not request.settings.get("ridge"):
        covariance = request.settings.get("covariance", "shared")
        yield from singularities(X[~scene.test], y[~scene.test], scene.dataset, covariance)


def singularities(X, y, names, covariance):
    """A Gaussian is singular if its rows are flat in a direction in which the data as a whole is not."""
    varies = np.ptp(X, axis=0) > 0
    features = np.array(names.feature_names)[varies].tolist()
    u = (X - X.mean(axis=0))[:, varies] / X.std(axis=0)[varies]
    groups = {name: u[y == k] - u[y == k].mean(axis=0) for k, name in enumerate(names.class_names)}
    if shared := covariance.startswith("shared"):
        groups = {None: np.vstack(list(groups.values()))}

    def directions(rows):
        return np.linalg.matrix_rank(rows / np.sqrt(len(rows)), tol=1e-6)

    for name, rows in groups.items():
        suffix, whose = ("_shared", {}) if shared else ("", {"name": name})
        if len(rows) == 1:
            yield "one_row", whose
        for feature, spread in zip(features, rows.std(axis=0), strict=True):
            if spread < 1e-6:
                yield f"no_variance{suffix}", whose | {"feature": feature}
        if "diagonal" not in covariance and directions(rows) < directions(u):
            yield f"too_flat{suffix}", whose


def check(request):
    """The key of the refusal, if there was one."""
    reasons = list(true_refusals(request))
    try:
        film = request.result().film
    except Problem as problem:
        key = problem.key.removeprefix("problem.")
        assert any(key == reason and named.items() <= problem.values.items() for reason, named in reasons), (
            f"{request.view.id} refused {request.query} with {key} {problem.values}, but only {reasons} hold"
        )
        assert request.words(problem.key, **problem.values)
        return key
    assert not reasons, f"{request.view.id} should have refused {request.query}"
    # Precision is undefined where nothing is called positive, and is shown as a dash.
    undefined = np.isinf if request.view.id == "binary/evaluate" else lambda array: ~np.isfinite(array)
    assert not any(undefined(array).any() for array in float_arrays(film)), request.query
    return None


@pytest.mark.slow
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


def upload_of(first, second):
    """Two classes, each given as its rows."""
    y = np.repeat([0, 1], [len(first), len(second)])
    return Upload(Dataset(np.array([*first, *second], dtype=float), y, ("u", "v"), ("A", "B")), "rows")


CURVED = [(i, i * i) for i in range(10)]
LEVEL = [(i, 1) for i in range(10)]
SLOPING = [(i, i) for i in range(10)]
SEPARATE = "data=upload&covariance=separate"
REFUSALS = {
    "one_row": ("generative/compare", SEPARATE, upload_of(CURVED, [(3, 4)])),
    "no_variance": ("generative/compare", SEPARATE, upload_of(CURVED, LEVEL)),
    "too_flat": ("generative/compare", SEPARATE, upload_of(CURVED, SLOPING)),
    "no_variance_shared": ("generative/priors", "noise=0", None),
    "too_flat_shared": ("generative/compare", "data=upload", upload_of(SLOPING, np.add(SLOPING, (0, 1)))),
    "no_test_rows": ("binary/evaluate", "data=upload", upload_of(CURVED, [(3, 4)])),
    "empty_class": ("generative/naive_bayes", "counts=0,0,0,0,0,4,4,4", None),
    "no_groups": ("statistics/adjusting", "data=upload", upload_of(CURVED, LEVEL)),
    "too_few_values": ("statistics/tests", "data=upload&features=1", upload_of(LEVEL, np.add(LEVEL, 1))),
    "too_few_rows": ("generative/sample_size", "data=upload", upload_of(CURVED, LEVEL)),
}


@pytest.mark.parametrize("key", REFUSALS)
def test_each_refusal_is_given_where_it_is_true(key):
    assert check(film_request(*REFUSALS[key])) == key


def refusing(request, problem):
    def compute(scene, settings):
        raise problem

    return replace(request, view=replace(request.view, compute=compute))


@pytest.mark.parametrize("key", [*REFUSALS, "busy"])
def test_the_sweep_fails_when_a_view_refuses_good_data(key):
    for view_id in VIEW_IDS:
        request = film_request(view_id)
        rows = request.scene.dataset if request.scene else upload_of(CURVED, LEVEL).dataset
        problem = Problem(key, name=rows.class_names[0], feature=rows.feature_names[0], needed=FEWEST_ROWS)
        with pytest.raises(AssertionError, match="refused"):
            check(refusing(request, problem))


@pytest.mark.parametrize(("name", "feature"), [("A", "v"), ("B", "u")])
def test_the_sweep_fails_when_a_refusal_blames_the_wrong_class_or_feature(name, feature):
    request = film_request(*REFUSALS["no_variance"])
    with pytest.raises(AssertionError, match="refused"):
        check(refusing(request, Problem("no_variance", name=name, feature=feature)))


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_specs_are_valid_vega_lite(view_id):
    panels = film_request(view_id, "reveal=on").result().film.panels
    for panel in panels:
        alt.LayerChart.validate(dict(panel.chart))
        assert panel.chart["layer"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "view_id", [view_id for view_id in VIEW_IDS if len(film_request(view_id).live) > len(FRAMING)]
)
def test_films_do_not_depend_on_live_settings(view_id):
    usual = film_request(view_id)
    moved = film_request(
        view_id,
        "&".join(
            f"{s.key}={s.low if s.default == s.high else min(s.high, 1000)}"
            for s in usual.view.settings
            if s.live and isinstance(s, Number)
        ),
    )
    assert moved.live != usual.live
    assert moved.identity == usual.identity
    assert encode(moved.result().film) == encode(usual.result().film)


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
