"""Seeded sweeps hold what the generative views say against scikit-learn, SciPy and exact fractions.

LOGIT_LAB_SWEEP=20 makes them twenty times as long.
"""

import os
from fractions import Fraction
from random import Random
from unittest.mock import patch
from urllib.parse import urlencode

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from logit_lab.core.experiments import Outcome, Samples, contest
from logit_lab.data import Dataset
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Problem
from logit_lab.stage.film import Track
from logit_lab.views.generative import noise, sample_size
from logit_lab.views.parts.generative_vs_logistic import printed
from tests.films import film_request, random_query, said, values_at

LENGTH = int(os.environ.get("LOGIT_LAB_SWEEP", 1))
HALF = Fraction(1, 2)

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn", "ignore:::scipy")


def frame_of(values: dict, frame: int) -> dict:
    return {name: v.track[frame] if isinstance(v, Track) else v for name, v in values.items()}


def side(p: float | Fraction) -> str:
    return "verdict.tie" if p == HALF else "verdict.first" if p > HALF else "verdict.second"


def as_printed(number: float, format_: str) -> Fraction:
    return Fraction(format(number, format_).rstrip("%"))


def their_logistic(X: np.ndarray, y: np.ndarray, l2: float) -> LogisticRegression:
    strength = 1 / (len(y) * l2) if l2 else 1e12
    return LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-10, max_iter=300).fit(X, y)


def their_gaussians(X: np.ndarray, y: np.ndarray, covariance: str) -> tuple[list, list]:
    groups = [X[y == k] for k in range(y.max() + 1)]
    spreads = [np.atleast_2d(np.cov(group.T, bias=True)) for group in groups]
    if covariance.startswith("shared"):
        spreads = [np.average(spreads, axis=0, weights=np.bincount(y))] * len(groups)
    if covariance.endswith("diagonal"):
        spreads = [np.diag(np.diag(spread)) for spread in spreads]
    return [group.mean(axis=0) for group in groups], spreads


def log_joint(at: np.ndarray, means: list, spreads: list, priors: np.ndarray, ridge: float) -> np.ndarray:
    densities = [
        multivariate_normal(mean, spread + ridge * np.eye(len(mean))).logpdf(at)
        for mean, spread in zip(means, spreads, strict=True)
    ]
    with np.errstate(divide="ignore"):
        return np.column_stack(densities) + np.log(priors)


def can_be_split(X: np.ndarray, y: np.ndarray) -> bool:
    """Whether some scores put no row behind a rival class, and some row ahead."""
    rows, own = np.column_stack([np.ones(len(y)), X]), np.eye(y.max() + 1)
    leads = np.array([np.kron(own[k] - other, x) for x, k in zip(rows, y, strict=True) for other in own])
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-6


@pytest.mark.parametrize("seed", range(50 * LENGTH))
def test_naive_bayes(seed: int) -> None:
    random = Random(seed)
    query = {
        "reveal": "on",
        "data": random.choice(["thirteen"] * 4 + ["votes"]),
        "features": "{},{}".format(*random.sample(range(16), 2)),
        "counts": ",".join(random.choice("0001144") for _ in range(8)),
        "vote": random.choice(["none", "1", "2"]),
        "prior": random.choice(["", "", "", "0", "1", "0.0001", "0.07", "0.1", "0.101", "0.5"]),
        "smoothing": random.choice(["0", "0", "0.25", "1"]),
        "l2": random.choice([0, 0, 0.01, 0.3]),
        "steps": random.choice([1, 100, 300]),
    }
    request = film_request("generative/naive_bayes", urlencode(query))
    try:
        film = request.result().film
    except Problem:
        return
    X, y, alpha = request.scene.train.X, request.scene.train.y, Fraction(query["smoothing"])
    first = Fraction(query["prior"] or f"{y.sum()}/{len(y)}")
    priors = {"verdict.first": first, "verdict.second": 1 - first}
    likelihoods = {
        name: np.prod([(int(ones) + alpha) / (len(own) + 2 * alpha) for ones in own.sum(axis=0)])
        for name, own in zip(priors, (X[y == 1], X[y == 0]), strict=True)
    }
    joint = [priors[name] * likelihoods[name] for name in priors]
    posterior = joint[0] / sum(joint) if any(joint) else None
    w, b, path = np.zeros(2), 0.0, [0.5]
    for _ in range(query["steps"]):
        misses = expit(X @ w + b) - y
        w, b = w - X.T @ misses / len(y) - query["l2"] * w, b - misses.mean()
        path.append(expit(w.sum() + b))

    for frame in range(film.clock.frames):
        shown = frame_of(film.values, frame)
        reading, logistic = said(shown["reading"]), shown["verdict"].say
        assert shown["f"] == pytest.approx(path[shown["step"]])
        assert logistic == side(as_printed(shown["f"], shown["f_format"]))
        vote = {"1": "verdict.first", "2": "verdict.second"}.get(query["vote"])
        agreeing = (posterior is not None and side(posterior) == vote) + 2 * (logistic == vote)
        expected = [f"agrees.{['neither', 'naive_bayes', 'logistic', 'both'][agreeing]}"] if vote else []
        assert [key for key in reading if key.startswith("agrees.")] == expected

    assert ("reading.undefined" in reading) == (posterior is None)
    if posterior is not None:
        assert shown["fraction"] == str(posterior)
        assert ("formula.decimal" in said(shown["formula"])) == (posterior.denominator > 1000)
        assert shown["bayes_verdict"].say == side(posterior)
        assert side(as_printed(shown["bayes"], shown["bayes_format"])) == side(posterior)
    if "because.zero_prior" in reading:
        assert priors[shown["excluded"].say] == 0
    if "because.zero_count" in reading:
        assert likelihoods[shown["excluded"].say] == 0 < priors[shown["excluded"].say]
    if "because.independence" in reading:
        assert joint[1] > 0 and [1, 1] not in X[y == 0].tolist()
    if "because.penalty" in reading:
        assert query["l2"] > 0 and all(joint)
    if "because.all_votes" in reading:
        source, test = request.scene.source, request.scene.test
        assert source.X.shape[1] == 16
        theirs = their_logistic(source.X[~test], source.y[~test], shown["l2"])
        assert shown["all_logistic"] == pytest.approx(theirs.score(source.X[test], source.y[test]))


@pytest.mark.parametrize("seed", range(40 * LENGTH))
def test_compare(seed: int) -> None:
    view = film_request("generative/compare").view
    request = film_request(view.id, urlencode(random_query(view, Random(seed), junk=0)))
    try:
        result = request.result()
    except Problem:
        return
    scene, settings, shown = request.scene, request.settings, frame_of(result.film.values, 0)
    scaler, y, reading = StandardScaler().fit(scene.train.X), scene.train.y, said(shown["reading"])
    X, test_X = scaler.transform(scene.train.X), scaler.transform(scene.held_out.X)
    priors = result.fits["generative"].model.priors
    gaussians = (*their_gaussians(X, y, settings.covariance), priors, settings.ridge)
    logistic = their_logistic(X, y, shown["l2"])

    assert ("rescued" in reading) == can_be_split(X, y)
    assert shown["logistic_accuracy"] == pytest.approx(logistic.score(test_X, scene.held_out.y))
    guesses = log_joint(test_X, *gaussians).argmax(axis=1)
    assert shown["generative_accuracy"] == pytest.approx((guesses == scene.held_out.y).mean())
    assert ("reading.zero_prior" in reading) == (not priors.all())
    if not priors.all():
        assert priors[scene.class_names.index(shown["excluded"])] == 0
    else:
        odds = np.diff(log_joint(np.array([[0, 0], [1, 0], [0, 1], [2, 0]]), *gaussians))
        straight = np.allclose(odds[3] - odds[1], odds[1] - odds[0], rtol=1e-8)
        assert straight == ("reading.curved" not in reading)
    if "reading.angle" in reading:
        ours, theirs = (odds[1:3] - odds[0])[:, 0], logistic.coef_[0]
        cosine = ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs)
        assert shown["angle"] == pytest.approx(np.degrees(np.arccos(cosine.clip(-1, 1))), abs=0.05)
        assert [shown["w1"], shown["w2"]] == pytest.approx(ours / scaler.scale_)

    picture = result.film.panels[0]
    left, right, bottom, top = picture.box.track[-1]
    across, up = (picture.values["inventions"].columns[axis] for axis in "xy")
    assert left < across.min() <= across.max() < right and bottom < up.min() <= up.max() < top


def test_no_angle_is_given_where_there_is_no_line() -> None:
    corners = np.tile([[0.0, 0], [1, 1], [0, 1], [1, 0]], (5, 1))
    upload = Upload(Dataset(corners, np.tile([0, 0, 1, 1], 5), ("u", "v"), ("a", "b")), "corners")
    balanced = 0
    for seed in range(12):
        query = f"data=upload&test=0.2&seed={seed}"
        rows = film_request("generative/compare", query, upload).scene.train
        same = np.allclose(*(rows.X[rows.y == k].mean(axis=0) for k in (0, 1)))
        assert (
            "reading.same_mean" in said(values_at("generative/compare", query, upload)["reading"])
        ) == same
        balanced += same
    assert balanced


def check_sums(shown: dict, winner: str) -> None:
    generative, logistic, difference, margin = (
        as_printed(shown[f"printed_{name}"], shown["precision"])
        for name in ("generative", "logistic", "difference", "margin")
    )
    assert generative - logistic == difference
    assert winner == ("tie" if abs(difference) <= margin else "logistic" if difference > 0 else "generative")


def test_the_printed_numbers_bear_out_even_the_closest_verdict() -> None:
    random = np.random.default_rng(0)
    for _ in range(1000 * LENGTH):
        outcome = Outcome(random.binomial(2000, 10 ** random.uniform(-5, -1), (2, 100)) / 2000, 0)
        check_sums(printed(outcome), outcome.winner)


@pytest.mark.parametrize("seed", range(2 * LENGTH))
@pytest.mark.parametrize("module", [sample_size, noise], ids=["sample_size", "noise"])
def test_experiments(module, seed: int) -> None:
    random, contests = Random(seed), []

    def recorded(samples: Samples, *arguments: object) -> Outcome:
        contests.append((samples, contest(samples, *arguments)))
        return contests[-1][1]

    query = random_query(module.VIEW, random, junk=0) | {"preset": ""}
    request = film_request(module.VIEW.id, urlencode(query))
    with patch.object(module, "contest", recorded), patch.object(module.rivals, "RESAMPLES", 12):
        values = request.result().film.values
    settings, refitted = request.settings, random.randrange(len(contests))
    for index, (samples, outcome) in enumerate(contests):
        shown = values["cases"][index] if module is noise else frame_of(values, index)
        verdict, *caveats = (key.removeprefix("contest.") for key in said(shown["reading"]))
        check_sums(shown, verdict.removeprefix("barely_"))
        gaps = outcome.errors[0] - outcome.errors[1]
        assert shown["printed_difference"] == pytest.approx(gaps.mean(), abs=1.01e-4)
        assert shown["printed_margin"] == pytest.approx(1.96 * gaps.std(ddof=1) / 12**0.5, abs=6e-5)
        if "singular" in caveats:
            spreads = their_gaussians(samples.X[0], samples.y[0], settings.covariance)[1]
            assert min(map(np.linalg.matrix_rank, spreads)) < samples.X.shape[-1]
        if index != refitted:
            continue
        errors, perfect = [], []
        for X, y, weights in zip(samples.X, samples.y, samples.test_weights, strict=True):
            scaler = StandardScaler().fit(X)
            X, test_X = scaler.transform(X), scaler.transform(samples.test_X)
            logistic = their_logistic(X, y, settings.l2)
            gaussians = their_gaussians(X, y, settings.covariance)
            guesses = log_joint(test_X, *gaussians, np.bincount(y), settings.ridge).argmax(axis=1)
            errors.append([weights @ (own != samples.test_y) for own in (guesses, logistic.predict(test_X))])
            perfect.append(logistic.score(X, y) == 1)
        ours = [shown["printed_generative"], shown["printed_logistic"]]
        assert ours == pytest.approx(np.mean(errors, axis=0), abs=1e-3)
        assert shown["separated"] == pytest.approx(np.mean(perfect))
