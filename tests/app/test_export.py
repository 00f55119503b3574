"""Exported files hold the numbers on screen, and a visitor's names stay harmless text in them."""

import csv
import io
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from logit_lab import views
from logit_lab.core.inference import against_first_class
from logit_lab.data import Dataset, read_dataset
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Descent, Gaussians, Optimum
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.export import tables
from logit_lab.export.results import results_of
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv
from logit_lab.views.parts.training import Training

INPUTS = Path(__file__).parents[1] / "inputs"


def results(link, dataset=None):
    path, _, query = link.partition("?")
    upload = dataset and Upload(dataset, "digest")
    return results_of(FilmRequest(views.find(*path.split("/")), dict(parse_qsl(query)), "en", upload))


def parsed(columns):
    return list(csv.DictReader(io.StringIO(as_csv(columns).decode("utf-8-sig"), newline="")))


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
    for fit in found.fits.values():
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


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(A1)", " =1", "\t=1", "＝1", "-inf"])
def test_a_formula_becomes_text(text):
    (row,) = parsed([(text, [text])])
    assert [cell[0] for cell in (*row, *row.values())] == ["'", "'"]


def test_numbers_and_ordinary_text_are_left_alone():
    cells = ["-1", "+1", "-2.5e-3", "a-b", 'say "so", twice', "年龄"]
    assert [row["a"] for row in parsed([("a", cells)])] == cells
    numbers = np.array([-1.0, 0.1 + 0.2, np.nan, -np.inf])
    assert [row["a"] for row in parsed([("a", numbers)])] == ["-1", "0.30000000000000004", "", ""]


def test_a_semicolon_cannot_start_a_formula():
    assert parsed([("a", ["x;=1+1"])]) == [{"a": "x;'=1+1"}]


def test_no_file_of_an_upload_holds_a_formula():
    found = results("binary/train?data=upload&steps=5", read_dataset(INPUTS / "names_formula_cells.csv"))
    fit = found.fits["logistic"]
    files = [tables.data(found.rows), tables.predictions(found.rows, fit, 0.5), tables.history(fit)]
    cells = {cell for file in files for row in parsed(file) for cell in (*row, *row.values())}
    assert {"'=1+1", "'=2+3", "-1"} <= cells
    assert not any(cell.startswith("=") for cell in cells)


def test_exported_data_reads_back_the_same():
    rows = results("multiclass/train?data=penguins").rows
    again = read_dataset(as_csv(tables.data(rows)))
    np.testing.assert_array_equal(again.X, rows.dataset.X)
    np.testing.assert_array_equal(again.y, rows.dataset.y)
    assert again.feature_names == rows.dataset.feature_names


@pytest.mark.parametrize("percent", [10, 50, 90])
def test_predictions_follow_the_threshold(percent):
    found = results(f"binary/evaluate?threshold={percent / 100}")
    rows = parsed(tables.predictions(found.rows, found.fits["logistic"], found.threshold))
    positive, swept = found.rows.dataset.class_names[1], found.tables["thresholds"]
    called = sum(row["split"] == "test" and row["predicted"] == positive for row in rows)
    assert called == (swept["found"] + swept["false_alarms"])[percent - 1]


def test_the_history_has_every_step_and_agrees_with_the_film():
    descent = results("binary/train?steps=300").fits["logistic"]
    rows, film = parsed(tables.history(descent)), Training(descent).table
    assert len(rows) == 301
    for name, column in film.items():
        np.testing.assert_allclose([float(rows[step][name]) for step in film["step"]], column)
    assert float(rows[-1]["b"]) == descent.design.inner.in_original_units(descent.run.model).b[0]


@pytest.mark.parametrize("view", views.every_view(), ids=lambda view: view.id)
def test_whatever_a_view_offers_has_a_name_and_can_be_written(view):
    found, words = results(f"{view.id}?reveal=on&steps=10"), Words("en", ("export",))
    assert found.fits.keys() <= words.under("fit.").keys()
    assert found.tables.keys() <= words.under("table.").keys()
    for table in found.tables.values():
        assert list(parsed(table.items())[0]) == list(table)
    for fit in found.fits.values():
        assert len(parsed(tables.predictions(found.rows, fit, 0.5))) == len(found.rows.dataset.y)


def test_a_view_with_a_problem_still_offers_its_data():
    lone = read_dataset(INPUTS / "num_class_with_one_row.csv")
    found = results("generative/compare?data=upload&covariance=separate", lone)
    assert not found.fits
    assert not found.has_picture
    assert len(parsed(tables.data(found.rows))) == len(lone.y)
