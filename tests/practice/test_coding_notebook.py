"""The notebook runs in a real kernel, and its checks name the mistakes that students make."""

import inspect
import json
import re
from functools import cache

import numpy as np
import pytest

from logit_lab.engine.words import languages, templates
from logit_lab.practice.coding_notebook import solutions
from logit_lab.practice.coding_notebook.cases import cases
from logit_lab.practice.coding_notebook.notebook import notebook

WORDS = templates("en", "practice/coding_notebook")


def executed(solved, folder):
    nbclient = pytest.importorskip("nbclient", reason="needs the development extras: .[dev]")
    import nbformat

    document = nbformat.reads(notebook("en", solved), as_version=4)
    nbformat.validate(document)
    document.cells.append(nbformat.v4.new_code_cell("import sys; print('logit_lab' in sys.modules)"))
    nbclient.NotebookClient(document, allow_errors=True).execute(cwd=folder)
    *cells, last = [cell for cell in document.cells if cell.cell_type == "code"]
    assert last.outputs[0].text == "False\n"
    return [output for cell in cells for output in cell.outputs]


def test_the_solutions_pass_and_play(tmp_path):
    outputs = executed(True, tmp_path)
    assert [o.text for o in outputs if "data" not in o] == [f"✓ {name} is right.\n" for name in cases()]
    assert [o.data["text/html"][:7] for o in outputs if "data" in o] == ["<iframe"] * 2


def test_every_blank_fails(tmp_path):
    outputs = executed(False, tmp_path)
    assert {output.output_type for output in outputs} == {"error"}
    told = [output.traceback for output in outputs if output.ename == "NotYet"]
    assert told == [["✗ " + WORDS["check.blank"].replace("[[name]]", name)] for name in cases()]


@cache
def set_up(language):
    names = {}
    exec(json.loads(notebook(language, False))["cells"][1]["source"], names)
    return names


def student(name, old, new, language="en"):
    """The solutions, with one change to one function."""
    names = dict(set_up(language))
    for other in cases():
        source = inspect.getsource(getattr(solutions, other))
        assert other != name or old in source
        exec(source.replace(old, new) if other == name else source, names)
    return names


def verdict(name, old, new, language="en"):
    names = student(name, old, new, language)
    try:
        names["check"](names[name], *[names["gradient"]] * (name == "descend"))
    except names["NotYet"] as fault:
        return str(fault)
    return None


SIGMOID, COSTS = "1 / (1 + np.exp(-z))", "y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)"
NAIVE = "-y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))"
STEP, BOTH = "w, b = w - rate * dw, b - rate * db", "X.T @ error / len(y), error.mean()"
MISTAKES = [
    ("sigmoid", "exp(-z)", "exp(z)", "slip.exponent"),
    ("sigmoid", SIGMOID, "np.exp(z) / (1 + np.exp(z))", "far_sigmoid"),
    ("sigmoid", SIGMOID, "1 / 1 + np.exp(-z)", "differs"),
    ("sigmoid", SIGMOID, "1 / (1 + __import__('math').exp(-z))", "misfit"),
    ("sigmoid", SIGMOID, "1 / (1 + exp(-z))", "raised"),
    ("sigmoid", SIGMOID, "'half'", "not_numbers"),
    ("sigmoid", "return ", "", "nothing"),
    ("loss", "np.mean", "-np.mean", "slip.minus"),
    ("loss", "np.mean", "np.sum", "slip.sum"),
    ("loss", "np.mean", "", "shape"),
    ("loss", "w + b", "w", "slip.no_bias"),
    ("loss", "X @ w", "X * w", "misfit"),
    ("loss", COSTS, NAIVE, "far_loss"),
    ("loss", COSTS, NAIVE.replace("log(", "log(1e-12 + "), "far_loss"),
    ("loss", COSTS, NAIVE.replace("log", "log10"), "slip.base_10"),
    ("loss", COSTS, NAIVE.replace("log", "log2"), "slip.base_2"),
    ("loss", COSTS, "-y * np.log(sigmoid(z))", "slip.one_term"),
    ("gradient", "sigmoid(X @ w + b) - y", "y - sigmoid(X @ w + b)", "slip.sign"),
    ("gradient", BOTH, "X.T @ error, error.sum()", "slip.sum"),
    ("gradient", " / len(y)", "", "slip.sum_in_w"),
    ("gradient", "mean", "sum", "slip.sum_in_b"),
    ("gradient", BOTH, "error.mean(), X.T @ error / len(y)", "slip.swapped"),
    ("gradient", "sigmoid(X @ w + b) - y", "((f := sigmoid(X @ w + b)) - y) * f * (1 - f)", "slip.squared"),
    ("gradient", "w + b", "w", "slip.no_bias"),
    ("gradient", "- y", "- y[:, None]", "shape"),
    ("gradient", "X.T", "X", "misfit"),
    ("descend", "- rate", "+ rate", "slip.uphill"),
    ("descend", "rate * ", "", "slip.no_rate"),
    ("descend", "[(w, b)]", "[]", "slip.no_start"),
    ("descend", "return path", "return w, b", "slip.only_the_end"),
    ("descend", STEP, "w -= rate * dw; b -= rate * db", "slip.in_place"),
    ("descend", "gradient(X, y, w, b)", "gradient(X, y, *path[0])", "slip.stale"),
    ("softmax", "axis=1", "axis=0", "slip.columns"),
    ("softmax", "axis=1, ", "", "slip.whole_table"),
    ("softmax", "powers / powers.sum(axis=1, keepdims=True)", "sigmoid(Z)", "slip.sigmoids"),
    ("softmax", " - Z.max(axis=1, keepdims=True)", "", "far_softmax"),
    ("softmax", "Z.max(axis=1, keepdims=True)", "Z.max()", "far_softmax"),
    ("softmax", ", keepdims=True", "", "misfit"),
    ("softmax_loss", "len(Y)", "Y.size", "slip.every_cell"),
    ("softmax_loss", " / len(Y)", "", "slip.sum"),
    ("softmax_loss", "Y * log_F", "Y * np.log(softmax(Z))", "far_softmax_loss"),
    ("softmax_gradient", "axis=0", "", "shape"),
    ("softmax_gradient", " / len(Y)", "", "slip.sum_in_w"),
]


@pytest.mark.parametrize(("name", "old", "new", "key"), MISTAKES)
def test_a_mistake_is_named_in_each_language(name, old, new, key):
    for language in languages():
        pieces = re.split(r"\[\[\w+\]\]", templates(language, "practice/coding_notebook")[f"check.{key}"])
        assert re.fullmatch("(?s)" + ".+".join(map(re.escape, pieces)), verdict(name, old, new, language))


def test_every_slip_has_words_and_a_test():
    slips = {f"slip.{slip}" for own in cases().values() for case in own for slip in case.slips}
    assert slips == {key.removeprefix("check.") for key in WORDS if key.startswith("check.slip.")}
    assert slips <= {key for *_, key in MISTAKES}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("sigmoid", SIGMOID, "0.5 + 0.5 * np.tanh(z / 2)"),
        ("loss", COSTS, "np.logaddexp(0, z) - y * z"),
        ("gradient", BOTH, "[(error[:, None] * X).mean(axis=0), float(error.mean())]"),
        ("descend", STEP, "w = w.copy(); w -= rate * dw; b -= rate * db"),
    ],
)
def test_other_right_answers_pass(name, old, new):
    assert verdict(name, old, new) is None


def test_a_blank_is_blamed_on_the_function_that_has_it():
    names = student("sigmoid", f"return {SIGMOID}", "raise NotImplementedError")
    with pytest.raises(names["NotYet"], match=r"^sigmoid is not written"):
        names["check"](names["gradient"])


def test_the_run_reaches_the_loss_of_scikit_learn_and_a_broken_one_is_refused():
    linear_model = pytest.importorskip("sklearn.linear_model")
    names = set_up("en")
    X, y = names["load"]("exams")
    path = solutions.descend(solutions.gradient, X, y, np.array([-2.0, 1.0]), 0.0, 1.0, 300)
    best = linear_model.LogisticRegression(C=np.inf).fit(X, y)
    lowest = solutions.loss(X, y, best.coef_[0], best.intercept_[0])
    assert solutions.loss(X, y, *path[-1]) == pytest.approx(lowest, abs=0.002)
    with pytest.raises(names["NotYet"], match="Lower the rate"):
        names["play"]("exams", [*path, (np.full(2, np.nan), 0)], solutions.loss)


def test_a_bias_changed_in_place_is_named_once_it_is_an_array():
    names = student("descend", STEP, "w = w - rate * dw; b -= rate * db")
    X, Y = names["load"]("penguins")
    path = names["descend"](solutions.softmax_gradient, X, Y, np.zeros((2, 3)), np.zeros(3), 1.0, 5)
    with pytest.raises(names["NotYet"], match="Every b in your list"):
        names["play"]("penguins", path, solutions.softmax_loss)
