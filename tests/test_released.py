"""A program or link written against a release keeps working in every later one.

released.json holds what commit 82f517e gave. It was made in a checkout of that commit, by calling `program`
and `results_of_link` below, with the helpers of tests/films.py pointed at that commit's names, and rounding
to nine digits. Never record it again from later code: a difference is a broken promise. A later release adds
a file of its own.

Only data, settings and models' results are recorded. Words, layout and a film's fields are free to change.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from logit_lab.practice.path import UNITS
from tests.films import follow_link, new_visitor

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released.json").read_text("utf-8"))


def program():
    """What a student might have written from docs/architecture.md and docs/your-data.md."""
    from core import fit_bernoulli, fit_gaussian, fit_logistic, roc_auc, separation
    from data import DataError, Dataset, read_dataset

    def rows(dataset):
        assert isinstance(dataset, Dataset)
        return {
            "shape": dataset.X.shape,
            "sums": dataset.X.sum(axis=0),
            "counts": np.bincount(dataset.y),
            "names": [dataset.feature_names, dataset.class_names],
            "has notes": bool(dataset.notes),
        }

    def outputs(model, X):
        some = X[:: len(X) // 3]
        found = {"probabilities": model.predict_proba(some), "predicted": np.bincount(model.predict(X))}
        return found | ({"w": model.w, "b": model.b} if hasattr(model, "w") else {})

    def refuses(error, function, *arguments):
        try:
            function(*arguments)
        except error:
            return True
        return False

    inputs = HERE / "inputs"
    two, three = read_dataset(inputs / "base.csv"), read_dataset(HERE.parent / "data" / "csv" / "iris.csv")
    X, y, model = two.X, two.y, fit_logistic(two.X, two.y)
    bits = (np.median(X, axis=0) < X).astype(int)
    options = {
        "base.csv": {"features": [two.feature_names[1]], "positive": two.class_names[0]},
        "fmt_semicolon_decimal_comma.csv": {"separator": ";", "decimal": ","},
        "fmt_cp1252.csv": {"encoding": "cp1252"},
        "fmt_no_header.csv": {"header_row": 0, "label": "X3"},
        "fmt_missing_marks.csv": {},
        "fmt_second_sheet_title.xlsx": {},
    }
    separable = [read_dataset(inputs / f"sep_{name}.csv") for name in ("complete", "quasi")]
    return {
        "two classes": rows(two),
        "three classes": rows(three),
        **{name: rows(read_dataset(str(inputs / name), **given)) for name, given in options.items()},
        "logistic": outputs(model, X),
        "penalised": outputs(fit_logistic(X, y, l2=0.1), X),
        "softmax": outputs(fit_logistic(three.X, three.y, l2=0.01), three.X),
        "gaussian line": outputs(fit_gaussian(X, y).linear_model(), X),
        "gaussian options": outputs(fit_gaussian(X, y, priors=[0.2, 0.8], unbiased=True, ridge=0.1), X),
        **{
            covariance: outputs(fit_gaussian(three.X, three.y, covariance=covariance), three.X)
            for covariance in ("shared", "separate", "diagonal", "shared_diagonal")
        },
        "bernoulli": outputs(fit_bernoulli(bits, y), bits),
        "bernoulli options": outputs(fit_bernoulli(bits, y, smoothing=1.0, priors=[0.3, 0.7]), bits),
        "separation": [separation(one.X, one.y) for one in (two, *separable)],
        "auc": roc_auc(y, model.predict_proba(X)[:, 1]),
        "refusals": [
            refuses(DataError, read_dataset, inputs / "num_single_class.csv"),
            refuses(ValueError, fit_logistic, X, y[1:]),
        ],
    }


def results_of_link(link):
    request, _ = follow_link(new_visitor(), link)[-1]
    view, scene, result = request.view, request.scene, request.result()
    found = {
        "view": view.id,
        "language": request.language,
        "settings": {s.key: request.settings[s.name] for s in view.settings if s.key != "preset"},
    }
    if scene:
        X, y = scene.dataset.X, scene.dataset.y
        found["rows"] = {
            "shape": X.shape,
            "counts": np.bincount(y),
            "held out": np.bincount(y[scene.test]),
            "sums": X.sum(axis=0)[:4],
            "last": X[-1, :4],
        }
        for name, fit in result.fits.items():
            p = fit.predict_proba(X)
            found[f"model {name}"] = {
                "loss": -np.log(p[np.arange(len(y)), y].clip(min=1e-12)).mean(),
                "accuracy": np.mean(p.argmax(axis=1) == y),
                "probabilities": p[[0, len(y) // 2, -1], -1],
            }
    if errors := result.tables.get("errors"):
        found["errors"] = {name: errors[name] for name in ("generative", "logistic")}
    return found


def differences(now, then, where=""):
    """What is new since the release is no difference."""
    now = now.tolist() if isinstance(now, np.ndarray | np.generic) else now
    # The experiments fit separable samples, where a row near the line may fall either way.
    slack = 1e-3 if where.startswith("/errors") else 1e-6
    if isinstance(then, dict) and isinstance(now, dict):
        for key, part in then.items():
            yield from differences(now.get(key, "nothing"), part, f"{where}/{key}")
    elif isinstance(then, list) and isinstance(now, list | tuple) and len(now) == len(then):
        for i, part in enumerate(then):
            yield from differences(now[i], part, f"{where}/{i}")
    elif now != (pytest.approx(then, rel=1e-5, abs=slack) if isinstance(then, float) else then):
        yield f"{where} was {then}, and is {now}"


def test_a_program_gives_what_it_gave():
    assert list(differences(program(), RELEASED["program"])) == []


@pytest.mark.slow
@pytest.mark.parametrize("link", RELEASED["links"])
def test_a_link_shows_what_it_showed(link):
    assert list(differences(results_of_link(link), RELEASED["links"][link])) == []


def test_the_link_to_your_data_still_takes_a_file():
    app = new_visitor()
    follow_link(app, "/your_data?lang=vi")
    assert app.file_uploader


@pytest.mark.parametrize("now", [{}, {"w": [1.0]}, {"w": [1.0, 2.001]}, {"w": [1.0, np.nan]}, {"w": None}])
def test_a_changed_result_is_noticed(now):
    assert list(differences(now, {"w": [1.0, 2.0]}))


def test_every_unit_that_a_student_finished_in_bc95d57_is_still_finished():
    """A browser keeps a guess under its unit's id, and a pass under its check's."""
    then = """score:sigmoid bias:path/by_hand likelihood:cross_entropy gradient:gradient_step
        rate:path/oscillate xor:binary/train/1 optimisers:binary/optimisers/2 threshold:binary/evaluate/1
        rare:precision_recall slope:loss_comparison/slope/1 race:loss_comparison/race/2 softmax:softmax
        regions:multiclass/train/2 gaussians:generative/compare/2 bayes:naive_bayes odds:odds_ratio
        assumptions:generative/sample_size/1 uncertainty:statistics/uncertainty/1
        overfitting:beyond/overfitting/1 network:beyond/network/1"""
    assert set(then.split()) <= {f"{unit.id}:{unit.check}" for unit in UNITS.values()}
