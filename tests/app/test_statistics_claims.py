"""The views of /statistics, against published figures, statsmodels and linear programming."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog
from scipy.special import expit

from logit_lab.data import Dataset
from logit_lab.data.generators import generate
from logit_lab.engine.scene import Upload
from logit_lab.stage.film import encode
from logit_lab.views.statistics.refits import bootstrap_samples, fresh_samples, refit, true_line
from tests.app.test_contract import case_of, copy_scripts, play
from tests.app.test_printed import assert_prints, numbers, read
from tests.films import film_request, said, values_at
from tests.profiles import profiled

ODDS, UNCERTAINTY = "statistics/odds", "statistics/uncertainty"
needs_node = pytest.mark.usefixtures("node")


def printed(
    folder: Path, view_id: str, query: str, drags: list[str], upload: Upload | None = None
) -> list[Any]:
    """What the stage's own scripts say at each of these live settings."""
    request = film_request(view_id, query, upload)
    live = [film_request(view_id, f"{query}&{drag}", upload).live for drag in drags]
    case = replace(case_of(request, encode(request.result().film)), live=live)
    return play([case], copy_scripts(folder), "printed.mjs")[0][1]


def logit(X: np.ndarray, y: np.ndarray) -> Any:
    return sm.Logit(y, sm.add_constant(X)).fit(disp=0)


def one_column(x: Any, y: Any) -> Upload:
    return Upload(Dataset(np.array(x, dtype=float)[:, None], np.array(y), ("u",), ("no", "yes")), "column")


def incomes(rows: int) -> Upload:
    random = np.random.default_rng(0)
    x = random.normal(3e7, 1e7, rows)
    return one_column(x, (random.random(rows) < expit((x - 3e7) / 8e6)).astype(int))


def test_the_published_figures_for_challenger() -> None:
    tables = film_request(ODDS).result().tables
    found = tables["coefficients"]
    assert found["estimate"] == pytest.approx([15.0429, -0.2322], abs=5e-5)
    assert found["standard_error"] == pytest.approx([7.3786, 0.1082], abs=5e-5)
    ratio = [found[name][1] for name in ("exp_estimate", "exp_low", "exp_high")]
    assert ratio == pytest.approx([0.793, 0.597, 0.941], abs=5e-4)
    assert tables["goodness"]["likelihood_ratio"] == pytest.approx([7.952], abs=5e-4)


def test_the_published_figures_for_the_beetles() -> None:
    result = film_request(ODDS, "data=beetles").result()
    assert result.tables["coefficients"]["estimate"] == pytest.approx([-60.717, 34.270], abs=5e-4)
    assert result.tables["coefficients"]["standard_error"] == pytest.approx([5.181, 2.912], abs=5e-4)
    assert result.tables["goodness"]["deviance_of_groups"] == pytest.approx([11.232], abs=5e-4)
    dots, tried = result.film.panels[0].values["observed"].columns, np.array([59, 60, 62, 56, 63, 59, 62, 60])
    assert dots["y"] * tried == pytest.approx([6, 13, 18, 28, 52, 53, 61, 60])
    assert np.ptp(dots["size"] ** 2 / tried) < 1e-12


@pytest.mark.parametrize("query", ["", "data=beetles", "data=penguins&features=3", "data=xor"])
def test_the_band_is_that_of_profile_likelihood(query: str) -> None:
    request = film_request(ODDS, query)
    curve, rows = request.result().tables["odds"], request.scene.train
    for i in (0, 25, 50, -1):
        band = expit(profiled(rows.X, rows.y, [1, curve["x"][i]]))
        assert [curve["probability_low"][i], curve["probability_high"][i]] == pytest.approx(band, abs=1e-4)


@needs_node
@pytest.mark.parametrize(
    ("query", "upload"),
    [("", None), ("data=beetles", None), ("data=penguins&features=3", None), ("data=upload", incomes(2000))],
)
def test_what_is_said_of_a_step_is_true(query: str, upload: Upload | None, tmp_path: Path) -> None:
    request = film_request(ODDS, query, upload)
    rows, places = request.scene.train, request.result().tables["odds"]["x"][::8]
    unit = rows.X.std()
    fit, low, high = logit(rows.X / unit, rows.y), rows.X.min(), rows.X.max()
    drags = [f"probe_x={x:.4g}&stride={stride}" for x in (-1e30, *places, 1e30) for stride in (0, 1e30)]
    for screen in printed(tmp_path, ODDS, query, [drag.replace("+", "") for drag in drags], upload):
        b, w, x, z = numbers(screen["formula"][0])
        slope, stride, factor = numbers(screen["formula"][1])
        assert_prints(read(b) + read(w) * read(x), z)
        assert_prints(np.exp(read(slope) * read(stride)), factor)
        start, step, shown = (
            read(x) / unit,
            read(stride) / unit,
            numbers(screen["reading"].replace("95%", "")),
        )
        assert ("Outside" in screen["reading"]) == (not low <= read(x) <= high)
        if "Outside" in screen["reading"]:
            band = profiled(rows.X / unit, rows.y, [1, start])
            truths, shown = [*fit.predict([[1, start]]), *expit(band)], shown[1:]
        else:
            assert ("ends outside" in screen["reading"]) == (read(x) + read(stride) > high + 1e-9)
            ratios = np.exp(step * np.array([fit.params[1], *profiled(rows.X / unit, rows.y, [0, 1])]))
            truths, shown = [*fit.predict([[1, start], [1, start + step]]), *ratios], shown[2:]
        for truth, text in zip(truths, shown, strict=True):
            assert_prints(truth, text, slack=1e-4 * truth)


@needs_node
def test_the_answers_about_challenger(tmp_path: Path) -> None:
    cool, warm, launch = printed(
        tmp_path, ODDS, "", ["probe_x=65&stride=1", "probe_x=80&stride=1", "probe_x=31"]
    )
    for screen, fall in ((cool, 0.057), (warm, 0.006)):
        before, after, factor = map(read, numbers(screen["reading"])[2:5])
        assert (before - after, factor) == pytest.approx((fall, 0.793), abs=1.01e-3)
    assert numbers(launch["reading"]) == ["31", "0.9996", "95", "0.80", ">0.999"]


@needs_node
@pytest.mark.parametrize(
    ("x", "words"),
    [([1, 2, 3, 4, 5, 6], "has a penalty"), ([1, 2, 3, 3, 5, 6], "has a penalty"), ([7] * 6, "never varies")],
)
def test_no_interval_is_given_where_there_is_none(x: list[int], words: str, tmp_path: Path) -> None:
    (screen,) = printed(tmp_path, ODDS, "data=upload", [""], one_column(x, [0, 0, 0, 1, 1, 1]))
    assert words in screen["reading"] and "95%" not in screen["reading"]


def test_a_large_upload_is_fitted_whole_and_drawn_as_a_few_proportions() -> None:
    upload = incomes(5000)
    result = film_request(ODDS, "data=upload", upload).result()
    dots = result.film.panels[0].values["observed"].columns
    assert len(result.fits["logistic"].rows.y) == 5000 and len(dots["y"]) == 25
    assert np.average(dots["y"], weights=dots["size"] ** 2) == pytest.approx(upload.dataset.y.mean())


def test_the_true_line_is_the_fit_to_a_huge_sample() -> None:
    rows = generate("gaussians", rows=100_000, noise=1.5, priors=(0.7, 0.3))
    assert true_line(rows.counts, 1.5).theta[:, 0] == pytest.approx(logit(rows.X, rows.y).params, abs=0.03)


def is_separable(X: np.ndarray, y: np.ndarray) -> bool:
    margins = (2 * y[:, None] - 1) * sm.add_constant(X, has_constant="add")
    return bool(linprog(-margins.sum(axis=0), -margins, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-7)


@pytest.mark.parametrize("query", ["", "rows=12", "rows=30&prior=0.1", "data=iris", "data=wine"])
def test_each_refit_is_that_of_statsmodels(query: str) -> None:
    scene, random = film_request(UNCERTAINTY, query).scene, np.random.default_rng(0)
    X, y = scene.train.X, scene.train.y
    samples = bootstrap_samples(X, y, 25, random) if "data" in query else fresh_samples(y, 1.5, 25, random)
    found = refit(scene, samples)
    assert found.separable.tolist() == [is_separable(sample, y) for sample in samples]
    assert np.isnan(found.weight[found.separable]).all()
    for i in np.flatnonzero(~found.separable):
        fit = logit(samples[i], y)
        assert (found.weight[i], found.error[i]) == pytest.approx((fit.params[1], fit.bse[1]), rel=1e-4)


def test_intervals_keep_their_promise_and_narrow_as_the_root_of_n() -> None:
    small, large = (
        [values_at(UNCERTAINTY, f"rows={n}&seed={seed}") for seed in range(6)] for n in (150, 600)
    )
    assert 93 < np.mean([values["caught"] for values in small + large]) < 97
    assert 1.8 < np.mean([a["spread"] / b["spread"] for a, b in zip(small, large, strict=True)]) < 2.6


@pytest.mark.parametrize("query", ["", "rows=12", "noise=3&prior=0.05"])
def test_the_count_of_catches_is_that_of_the_exported_intervals(query: str) -> None:
    refits = film_request(UNCERTAINTY, query).result().tables["refits"]
    for sample in (1, 40, 100):
        values = values_at(UNCERTAINTY, f"{query}&sample={sample}")
        low, high, truth = refits["low"][:sample], refits["high"][:sample], values["true_weight"]
        assert values["caught"] == ((low <= truth) & (truth <= high)).sum()
        assert values["separable"] == np.isnan(low).sum()


def test_the_boundaries_are_where_each_score_is_zero() -> None:
    request = film_request(UNCERTAINTY, "data=penguins")
    ends, rows = request.result().film.panels[0].values["own"].columns, request.scene.train
    points = [[1, ends["x"][0], ends["y"][0]], [1, ends["x2"][0], ends["y2"][0]]]
    assert logit(rows.X, rows.y).predict(points) == pytest.approx([0.5, 0.5], abs=1e-5)


def test_the_answers_about_uncertainty() -> None:
    tiny, tumours = values_at(UNCERTAINTY, "rows=12"), values_at(UNCERTAINTY, "data=breast_cancer")
    assert (tiny["caught"], tiny["separable"], tiny["usable"]) == (51, 46, 54)
    assert (tumours["spread"], tumours["own_error"]) == pytest.approx((0.11, 0.10), abs=0.005)


@pytest.mark.parametrize(
    ("query", "sentences"),
    [
        ("", ["caught"]),
        ("rows=12", ["caught", "separable"]),
        ("noise=0", ["no_noise", "separable"]),
        ("data=breast_cancer", ["bootstrap"]),
        ("data=breast_cancer&sample=5", ["redrawing"]),
        ("data=iris&pair=0,1", ["redrawing", "separable"]),
    ],
)
def test_the_reading_names_what_happened(query: str, sentences: list[str]) -> None:
    assert said(values_at(UNCERTAINTY, query)["reading"]) == [f"reading.{name}" for name in sentences]


def test_collinear_features_have_no_best_weight() -> None:
    x = np.arange(40.0)
    upload = Upload(Dataset(np.column_stack([x, 2 * x]), np.arange(40) % 2, ("u", "v"), ("A", "B")), "twins")
    values = values_at(UNCERTAINTY, "data=upload", upload)
    assert (values["collinear"], said(values["formula"])) == (100, ["formula.none"])


@needs_node
def test_a_yes_or_no_feature_steps_from_one_to_the_other_and_alone(tmp_path: Path) -> None:
    x, y = (np.repeat(cells, [30, 10, 10, 30]) for cells in ([0.0, 0, 1, 1], [0, 1, 0, 1]))
    rows = Dataset(np.column_stack([x, np.arange(80.0) % 7]), y, ("smoker", "age"), ("no", "yes"))
    screens = printed(tmp_path, ODDS, "data=upload", ["", "probe_x=1", "probe_x=-0.2"], Upload(rows, "flag"))
    starts = "From 0 to 1 the probability goes from 0.250 to 0.750", "ends outside", "Outside the data"
    for screen, sentence in zip(screens, starts, strict=True):
        assert sentence in screen["reading"]
        assert "Other features are ignored" in screen["reading"]
