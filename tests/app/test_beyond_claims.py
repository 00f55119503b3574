"""What the views of /beyond say and paint, against scikit-learn and plain NumPy."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logit_lab.core.network import Network, forward, layers
from logit_lab.core.training import train as descend
from logit_lab.core.validation import deal_folds
from logit_lab.export.results import results_of
from logit_lab.export.script import as_script
from logit_lab.stage.film import encode
from tests.app.test_contract import case_of, copy_scripts, play
from tests.app.test_export_script import load, printed
from tests.films import film_request, said, values_at

FEATURES, OVERFITTING, NETWORK = (f"beyond/{name}" for name in ("features", "overfitting", "network"))


@pytest.fixture(scope="module")
def staged(node, tmp_path_factory):
    folder = copy_scripts(tmp_path_factory.mktemp("beyond"))

    def report(request, **held):
        case = case_of(request, encode(request.result().film))
        return play([replace(case, live=case.live | held)], folder, "beyond.mjs")[0][1]

    return report


def logistic(l2, rows):
    return LogisticRegression(C=1 / (l2 * rows), solver="newton-cholesky", tol=1e-12, max_iter=200)


def mean_loss(z, y):
    return np.logaddexp(0, np.where(y, -z, z)).mean()


@pytest.mark.parametrize("kind", ["product", "squares", "anchors"])
@pytest.mark.parametrize("query", ["", "glide=0", "data=penguins&glide=0.5", "data=moons&rows=12&noise=3"])
def test_the_line_and_the_curve_are_one_fit_on_the_new_features(staged, kind, query):
    request = film_request(FEATURES, f"map={kind}&{query}")
    shown, rows, t = staged(request), request.scene.train, request.settings.glide
    values, scaler = shown["values"], StandardScaler().fit(rows.X)
    u, anchors = scaler.transform(rows.X), scaler.transform(np.reshape(values["fitted_anchors"], (2, 2)))
    new = {"product": np.c_[u[:, 0], u.prod(axis=1)], "squares": u**2, "anchors": cdist(u, anchors)}[kind]
    phi = (1 - t) * u + t * new
    fit = logistic(0.001, len(u)).fit(phi, rows.y)
    np.testing.assert_allclose(shown["moved"], phi, atol=1e-9)
    for route in ("scored", "painted", "straight"):
        np.testing.assert_allclose(shown[route], fit.decision_function(phi), atol=1e-4)
    assert [values["w1"], values["w2"], values["b"]] == pytest.approx(
        [*fit.coef_[0], *fit.intercept_], abs=1e-4
    )
    assert values["right"] == fit.score(phi, rows.y)
    assert values["right_before"] == logistic(0.001, len(u)).fit(u, rows.y).score(u, rows.y)


def test_a_held_anchor_moves_the_points_and_claims_no_accuracy(staged):
    request = film_request(FEATURES, "map=anchors")
    held, dropped = staged(request, a_x=0.3), staged(film_request(FEATURES, "map=anchors&a_x=0.3"))
    np.testing.assert_allclose(held["moved"], dropped["moved"])
    np.testing.assert_allclose(held["painted"], held["straight"], atol=1e-9)
    assert held["values"]["reading"] == {"say": "reading.held"}


def test_the_exercises_on_features():
    circles, anchors = (exercise.query for exercise in film_request(FEATURES).view.exercises)
    for query in (circles, anchors, "glide=0"):
        assert values_at(FEATURES, query)["right"] < 0.6
    for query in ("", "data=circles&map=squares", f"{anchors}&b_y=1.5"):
        assert values_at(FEATURES, query)["right"] > 0.9


def test_on_xor_the_fitted_line_gets_half_right_and_one_that_cuts_off_a_corner_three_quarters():
    rows = film_request(FEATURES).scene.train
    assert values_at(FEATURES, "glide=0")["right"] == pytest.approx(0.5, abs=0.05)
    assert np.mean((rows.X.sum(axis=1) < 1) == rows.y) == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize(
    "query",
    ["", "degree=3&l2=0.003", "degree=1&l2=1", "data=iris&degree=2&l2=0.01", "rows=12&l2=0.1&prior=0.3"],
)
def test_the_three_losses_are_those_of_scikit_learn(staged, query):
    request = film_request(OVERFITTING, f"{query}&reveal=on")
    shown, scene, settings = staged(request), request.scene, request.settings
    X, y, test = scene.train.X, scene.train.y, scene.held_out

    def fitted(rows):
        steps = StandardScaler(), PolynomialFeatures(settings.degree, include_bias=False), StandardScaler()
        return make_pipeline(*steps, logistic(settings.l2, len(rows))).fit(X[rows], y[rows])

    z, whole = np.empty(len(y)), fitted(np.arange(len(y)))
    for learned, held in PredefinedSplit(deal_folds(y, 5)).split():
        z[held] = fitted(learned).decision_function(X[held])
    expected = {
        "train_loss": mean_loss(whole.decision_function(X), y),
        "validation_loss": mean_loss(z, y),
        "test_loss": mean_loss(whole.decision_function(test.X), test.y),
        "test_accuracy": whole.score(test.X, test.y),
    }
    assert {name: shown["values"][name] for name in expected} == pytest.approx(expected, rel=1e-3)
    np.testing.assert_allclose(expit(shown["painted"]), whole.predict_proba(scene.dataset.X)[:, 1], atol=1e-3)


def test_every_fold_has_the_same_class_mix():
    y = np.random.default_rng(0).permutation([0] * 33 + [1] * 9)
    fold = deal_folds(y, 5)
    assert [np.ptp(np.bincount(fold[part], minlength=5)) for part in (y == 0, y == 1, y >= 0)] == [1, 1, 1]


@pytest.mark.parametrize("query", ["", "data=xor", "data=wine", "rows=12&noise=0"])
def test_each_verdict_follows_from_the_losses(query):
    values = values_at(OVERFITTING, query)
    training, validation = values["training_losses"].ravel(), values["validation_losses"].ravel()
    best = validation.argmin()
    holds = {
        "reading.best": validation == validation.min(),
        "reading.close": validation <= 1.1 * validation.min(),
        "reading.overfits": (training < training[best]) & (validation > validation.min()),
        "reading.underfits": (training >= training[best]) & (validation > validation.min()),
    }
    verdicts = [verdict for row in values["readings"] for verdict in said(row)]
    assert all(holds[verdict][place] for place, verdict in enumerate(verdicts))


def test_nothing_of_the_test_set_leaves_before_the_choice_and_no_slider_is_left_after_it():
    request = film_request(OVERFITTING)
    sealed, opened = request.result(), film_request(OVERFITTING, "reveal=on").result().film
    assert not [name for name in sealed.film.values if name.startswith("test_")]
    np.testing.assert_array_equal(sealed.film.values["points"].columns["x"], request.scene.train.X[:, 0])
    np.testing.assert_array_equal(results_of(request).rows.dataset.X, request.scene.train.X)
    assert (opened.clock, opened.dials) == (None, [])


def test_the_exercises_on_overfitting():
    values = values_at(OVERFITTING, "reveal=on")
    chosen = values["validation_losses"][5].argmin()
    assert (values["training_losses"][5].argmin(), values["penalties"][chosen]) == (0, 0.01)
    assert values["test_accuracies"][5, [0, chosen]].tolist() == [0.74, 0.92]
    xor = values_at(OVERFITTING, "data=xor")
    for losses in (xor["training_losses"], xor["validation_losses"]):
        assert losses[0].min() > 0.6 > 0.3 > losses[1, chosen]


@pytest.mark.parametrize(
    ("view", "query"),
    [
        (FEATURES, ""),
        (FEATURES, "map=anchors&glide=0.5"),
        (OVERFITTING, ""),
        (OVERFITTING, "degree=1&reveal=on"),
    ],
)
def test_the_script_gives_the_probabilities_on_screen(staged, view, query):
    request = film_request(view, query)
    found = results_of(request)
    names, (X, y, train) = load(as_script(found.rows, found.fits["logistic"]))
    on_screen = expit(staged(request)["painted"])[np.argsort(found.rows.test, kind="stable")]
    np.testing.assert_allclose(names["with_numpy"](X, y, train)[:, 1], on_screen, atol=1e-3)


@pytest.mark.parametrize(
    "query", ["", "units=1", "units=3&data=circles&step=20", "units=8&data=penguins&lr=30&steps=50", "step=0"]
)
def test_the_stage_paints_the_network_of_core(staged, query):
    request = film_request(NETWORK, query)
    shown, rows, tables = staged(request), request.scene.train, request.result().tables
    theta, scaler = tables["network"]["weight"], StandardScaler().fit(rows.X)
    z = forward(scaler.transform(rows.X), theta)[1][:, 0]
    for route in ("scored", "painted", "straight"):
        np.testing.assert_allclose(shown[route], z, atol=1e-8)
    assert shown["values"]["train_loss"] == pytest.approx(log_loss(rows.y, tables["hidden_units"]["f"]))
    assert shown["values"]["train_accuracy"] == np.mean((z >= 0) == rows.y)
    hidden, _ = layers(theta, 2)
    assert shown["units"]
    for line in shown["units"]:
        ends = scaler.transform([[line["x"], line["y"]], [line["x2"], line["y2"]]])
        assert (ends @ hidden[1:] + hidden[0])[:, line["number"] - 1] == pytest.approx([0, 0], abs=1e-8)


@pytest.mark.parametrize("query", ["", "step=0", "units=1&step=20", "units=5&data=penguins&steps=50"])
def test_the_script_and_scikit_learn_train_the_network_on_screen(staged, query, capsys):
    request = film_request(NETWORK, query)
    found, shown = results_of(request), staged(request)
    fit = found.fits["network"]
    names, (X, y, train) = load(as_script(found.rows, fit))
    for f in (
        fit.predict_proba(X),
        names["with_numpy"](X, y, train),
        names["with_scikit_learn"](X, y, train),
    ):
        np.testing.assert_allclose(f[:, 1], expit(shown["painted"]), atol=1e-6)
    assert printed(capsys.readouterr().out, "train loss") == pytest.approx(shown["values"]["train_loss"])


def test_a_network_that_is_called_stuck_gains_little_from_more_steps():
    gains = []
    runs = ("", "steps=1&lr=0.01", "steps=20&lr=0.1", "lr=30&steps=100")
    for data, run, start in product(("xor", "gaussians"), runs, (1, 2, 3, 4)):
        request = film_request(NETWORK, f"data={data}&start={start}&{run}")
        result, rows = request.result(), request.scene.train
        if result.film.values["reading"].track[-1].say == "reading.stuck":
            network = Network(StandardScaler().fit_transform(rows.X), rows.y)
            further = descend(network, result.fits["network"].path[-1], 3, 500).heights
            gains.append(further[0] - further[-1])
    assert gains and max(gains) < 0.05


@pytest.mark.parametrize(
    ("query", "ending"),
    [
        *((f"start={start}", "learned") for start in (1, 3)),
        *((f"units=4&start={start}", "learned") for start in (1, 2, 3, 4)),
        ("start=2", "stuck"),
        ("units=1", "none"),
        ("steps=1", "none"),
        ("data=circles", "none"),
        ("data=circles&units=3", "learned"),
    ],
)
def test_how_the_network_ends(query, ending):
    values = values_at(NETWORK, query)
    assert said(values["reading"]) == [f"reading.{ending}"]
    rival = values_at(NETWORK, f"{query}&start={values['best_start']}")
    assert values["best_accuracy"] == rival["train_accuracy"] >= values["train_accuracy"]
