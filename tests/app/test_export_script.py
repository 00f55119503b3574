"""An exported script repeats the fit on screen, alone, and explains what it prints."""

import ast
import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from logit_lab import views
from logit_lab.core.inference import against_first_class
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.data import Dataset, read_dataset
from logit_lab.data.reader import build_dataset, read_table
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Descent, Gaussians, Optimum
from logit_lab.engine.scene import Upload
from logit_lab.export.results import Rows, results_of
from logit_lab.export.script import as_script, logistic, recipe_for
from logit_lab.export.script.parts import links, losses
from logit_lab.export.script.source import Source
from logit_lab.views.parts.training import Training
from tests.own_tables import analyse

INPUTS = Path(__file__).parents[1] / "inputs"


def results(link, dataset=None):
    path, _, query = link.partition("?")
    upload = dataset and Upload(dataset, "digest")
    return results_of(FilmRequest(views.find(*path.split("/")), dict(parse_qsl(query)), "en", upload))


def load(script):
    """The script's names, and the arguments that its two fitting functions take."""
    names = {"__name__": "exported"}
    exec(script, names)
    table = np.loadtxt(names["DATA"].split(), delimiter=",")
    return names, (table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1)


def printed(text, start):
    return np.array([line.split() for line in re.findall(rf"^{start}.*: (.*)$", text, re.MULTILINE)], float)


@pytest.mark.parametrize(
    "link",
    [
        *(f"binary/train?steps=40&l2=0.01&optimiser={name}" for name in ("batch", "mini_batch", "momentum")),
        "binary/train?steps=40&optimiser=adam",
        "binary/train?optimiser=newton&steps=2",
        "binary/train?optimiser=newton&data=moons&degree=3&l2=0.001",
        "binary/train?scaling=off&lr=0.0001&steps=50",
        "binary/train?scaling=off&data=xor&degree=2&steps=50",
        "binary/gradient",
        "binary/optimisers?batch=7&steps=30",
        "binary/optimisers?clock=examples&steps=5&data=iris&pair=0,1",
        "statistics/odds",
        "statistics/odds?data=beetles",
        "statistics/uncertainty",
        "statistics/adjusting",
        "statistics/adjusting?interaction=on",
        "statistics/tests",
        "binary/evaluate?data=iris&pair=0,1",
        "multiclass/train",
        "multiclass/train?k=2",
        "multiclass/one_vs_rest",
        "multiclass/digits?steps=10",
        "loss_comparison/race?steps=100",
        "loss_comparison/surface",
        "loss_comparison/outlier",
        *(f"generative/compare?covariance={kind}" for kind in ("shared", "separate", "diagonal")),
        "generative/compare?covariance=shared_diagonal&data=iris&ridge=0.1&prior=0.5,0.3,0.2",
        "generative/compare?prior=0",
        "generative/naive_bayes?reveal=on",
        "generative/naive_bayes?reveal=on&smoothing=1&prior=0.3",
        "generative/priors",
    ],
)
def test_the_script_repeats_the_fit(link, capsys):
    found = results(link)
    assert found.fits
    for kind, fit in found.fits.items():
        names, (X, y, train) = load(as_script(found.rows, fit))
        np.testing.assert_allclose(names["with_numpy"](X, y, train), fit.predict_proba(X), atol=1e-4)
        output, weights = capsys.readouterr().out, None
        if isinstance(fit, Descent):
            loss, _ = fit.measure(fit.scene.train, np.array([fit.run.steps]))
            np.testing.assert_allclose(printed(output, "train loss")[0], loss, rtol=1e-6)
            if fit.design.powers is None:
                weights = fit.design.inner.in_original_units(fit.run.model).theta
        elif isinstance(fit, Optimum):
            weights = fit.scaler.in_original_units(fit.model).theta
        elif isinstance(fit, Gaussians) and fit.model.is_shared and fit.model.priors.all():
            weights = against_first_class(fit.model.linear_model())
        if weights is not None and len(fit.rows.class_names) > 2 and kind in ("softmax", "logistic"):
            weights = weights[:, 1:] - weights[:, :1]
        if weights is not None:
            np.testing.assert_allclose(printed(output, "weight of"), weights, rtol=1e-3, atol=1e-9)


@pytest.mark.parametrize(
    "link",
    [
        "binary/train?optimiser=newton&l2=0.01&degree=2",
        "binary/evaluate",
        "multiclass/train?k=2&steps=3000&l2=0.1",
        "multiclass/one_vs_rest",
        *(
            f"generative/compare?covariance={kind}&ridge={ridge}&prior=0.3"
            for kind in ("shared", "separate", "diagonal", "shared_diagonal")
            for ridge in (0, 0.1)
        ),
        "generative/naive_bayes?reveal=on&l2=0.1&steps=3000",
    ],
)
def test_scikit_learn_agrees_with_a_converged_fit(link):
    pytest.importorskip("sklearn", reason="scikit-learn is the oracle")
    found = results(link)
    assert found.fits
    for fit in found.fits.values():
        names, (X, y, train) = load(as_script(found.rows, fit))
        np.testing.assert_allclose(names["with_scikit_learn"](X, y, train), fit.predict_proba(X), atol=1e-5)


@pytest.mark.slow
def test_the_script_runs_alone_and_names_stay_text(tmp_path):
    base = read_dataset(INPUTS / "base.csv")
    features = ('"""\nraise SystemExit(3)\n"""', "back\\slash {x} 年龄 " + "long " * 30)
    found = results("binary/train?data=upload", Dataset(base.X, base.y, features, ("it's", "'); 1/0 #")))
    descent = found.fits["logistic"]
    (tmp_path / "fit.py").write_bytes(script := as_script(found.rows, descent))
    command = [sys.executable, "-X", "utf8", "fit.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, encoding="utf-8").stdout
    assert load(script)[0]["FEATURES"] == list(features)
    for name, on_screen in Training(descent).table.items():
        if name != "step":
            assert printed(output, name.replace("_", " ")).item() == pytest.approx(on_screen[-1], abs=1e-6)


def output_of(rows, fit, capsys):
    exec(as_script(rows, fit), {"__name__": "__main__"})
    return capsys.readouterr().out


def test_three_classes_have_the_weights_on_the_page_with_their_names(capsys):
    reading = build_dataset(read_table((INPUTS.parents[1] / "data/csv/penguins.csv").read_bytes()))
    dataset, analysis = reading.dataset, analyse(reading)
    output = output_of(Rows(dataset, analysis.test), analysis.best, capsys)
    first, second, third = dataset.class_names
    assert f"log odds of {second!r}, {third!r} against {first!r}" in output
    np.testing.assert_allclose(printed(output, "weight of"), analysis.coefficients.weights, rtol=1e-6)


def test_one_vs_rest_names_a_column_for_every_class(capsys):
    found = results("multiclass/one_vs_rest?data=iris")
    names = ", ".join(map(repr, found.rows.dataset.class_names))
    assert f"{names}, each against the rest" in output_of(found.rows, found.fits["one_vs_rest"], capsys)


@pytest.mark.parametrize(
    ("link", "kind", "reason"),
    [
        ("binary/train?steps=2&lr=0.01", "logistic", logistic.UNFINISHED),
        ("binary/train?lr=50&steps=1000&prior=0.9", "logistic", logistic.OVERSHOOTING),
        ("binary/train?optimiser=mini_batch&lr=3", "logistic", logistic.JITTERING),
        ("binary/train?data=gaussians&noise=0.3&steps=20", "logistic", logistic.SEPARABLE),
        ("binary/gradient", "logistic", logistic.FIXED_BIAS),
        ("loss_comparison/surface", "squared_error", logistic.OTHER_LOSS),
        ("loss_comparison/outlier", "squared_error", logistic.OTHER_LOSS),
        ("binary/evaluate", "logistic", "The two agree."),
    ],
)
def test_a_gap_to_scikit_learn_is_explained(link, kind, reason, capsys):
    pytest.importorskip("sklearn", reason="without it there is no gap")
    found = results(link)
    gap, *explanation = (
        output_of(found.rows, found.fits[kind], capsys).split("probabilities: ")[1].splitlines()
    )
    assert reason in explanation
    assert (float(gap) < 0.001) == (explanation == ["The two agree."])


@pytest.mark.parametrize("link", ["binary/gradient", "loss_comparison/surface"])
def test_a_fixed_bias_run_also_prints_the_units_on_screen(link, capsys):
    found = results(link)
    for fit in found.fits.values():
        recipe_for(fit).with_numpy(fit.rows.X, fit.rows.y, np.full(len(fit.rows.y), True))
        output = capsys.readouterr().out
        assert "in the data's own units" in output
        assert "in standardised units" in output
        np.testing.assert_allclose(printed(output, "standardised weight of"), fit.run.path[-1], rtol=1e-6)


def test_the_script_needs_only_numpy_and_survives_cp1252(tmp_path):
    base = read_dataset(INPUTS / "base.csv")
    found = results("binary/train?data=upload", Dataset(base.X, base.y, ("年龄", "x₂"), ("否", "é")))
    (tmp_path / "fit.py").write_bytes(as_script(found.rows, found.fits["logistic"]))
    alone = "import runpy, sys; sys.modules.update(sklearn=None, logit_lab=None, core=None); "
    command = [sys.executable, "-c", alone + "runpy.run_path('fit.py', run_name='__main__')"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    output = run.stdout.decode("cp1252")
    assert r"'é' against '\u5426'" in output
    assert r"weight of 'x\u2082'" in output
    assert output.splitlines()[-1].startswith("test accuracy")


def test_the_builder_imports_without_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; import logit_lab.export.script"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def test_the_script_holds_only_what_the_fit_used():
    found = results("binary/train?optimiser=momentum&steps=5")
    script = as_script(found.rows, found.fits["logistic"]).decode()
    assert "def momentum(theta, inputs, targets, gradient, steps, learning_rate):" in script
    assert not re.search("softmax|squared|adam|newton|hessian|polynomial|Floats|logit_lab", script, re.I)
    assert script.partition("DATA =")[0].count("\n") < 150
    ast.parse(script, feature_version=(3, 9))


@pytest.mark.parametrize("link", [sigmoid, softmax])
@pytest.mark.parametrize("loss", [CrossEntropy, SquaredError])
def test_every_link_and_loss_takes_the_same_newton_steps_as_core(link, loss):
    found = results("multiclass/train?l2=0.1")
    fit = replace(found.fits["softmax"], loss=loss(link), optimiser="newton", steps=3)
    names, (X, y, train) = load(as_script(found.rows, fit))
    np.testing.assert_allclose(names["with_numpy"](X, y, train), fit.predict_proba(X), atol=1e-8)


def test_one_name_cannot_have_two_meanings():
    source = Source()
    source.add_argument("loss", partial(losses.squared_error, link=links.sigmoid))
    with pytest.raises(ValueError, match="two meanings for loss"):
        source.add_argument("loss", partial(losses.squared_error, link=links.softmax))


def test_an_unknown_kind_of_fit_is_refused():
    rows = results("binary/evaluate").rows
    with pytest.raises(TypeError, match="SimpleNamespace"):
        as_script(rows, SimpleNamespace(rows=rows.dataset, predict_proba=np.ones_like))
