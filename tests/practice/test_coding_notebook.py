"""The notebook runs in a real kernel, and its checks name the mistakes that students make."""

import inspect
import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from logit_lab.engine.words import languages, templates
from logit_lab.practice.coding_notebook import solutions
from logit_lab.practice.coding_notebook.cases import tasks
from logit_lab.practice.coding_notebook.notebook import RUNS, notebook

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
    printed = "".join(o.text for o in outputs if "data" not in o)
    assert printed.splitlines() == [f"✓ {name} is right." for name in tasks()]
    assert [o.data["text/html"][:7] for o in outputs if "data" in o] == ["<iframe"] * 2


def test_every_blank_fails(tmp_path):
    outputs = executed(False, tmp_path)
    assert {output.output_type for output in outputs} == {"error"}
    told = [output.traceback for output in outputs if output.ename == "NotYet"]
    blank = [re.search(r"(\w+) is not written", line)[1] for [line] in told]
    assert blank == ["gradient" if name == "descend" else name for name in tasks()]


@cache
def compiled(language):
    return compile(json.loads(notebook(language, False))["cells"][1]["source"], "set-up", "exec")


def set_up(language):
    names = {}
    exec(compiled(language), names)
    return names


def student(name, old, new, language="en"):
    """The solutions, with one change to one function."""
    names = set_up(language)
    for other in tasks():
        source = inspect.getsource(getattr(solutions, other))
        assert other != name or old in source
        exec(source.replace(old, new) if other == name else source, names)
    return names


def verdict(name, old, new, language="en"):
    return checked(student(name, old, new, language), name)


def checked(names, name):
    try:
        names["check"](names[name], *[names["gradient"]] * (name == "descend"))
    except names["NotYet"] as fault:
        return str(fault)
    return None


def says(told, key, language="en"):
    pieces = re.split(r"\[\[\w+\]\]", templates(language, "practice/coding_notebook")[f"check.{key}"])
    return re.search("(?s)" + ".+".join(map(re.escape, pieces)), told or "")


SIGMOID, COSTS = "1 / (1 + np.exp(-z))", "y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)"
NAIVE = "-y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))"
STEP, BOTH = "w, b = w - rate * dw, b - rate * db", "X.T @ error / len(y), error.mean()"
MISTAKES = [
    ("sigmoid", "exp(-z)", "exp(z)", "slip.exponent"),
    ("sigmoid", SIGMOID, "np.exp(z) / (1 + np.exp(z))", "setting.far_sigmoid"),
    ("sigmoid", SIGMOID, "1 / 1 + np.exp(-z)", "slip.brackets"),
    ("sigmoid", SIGMOID, "1 / (1 + __import__('math').exp(-z))", "one_number"),
    ("sigmoid", SIGMOID, "1 / (1 + exp(-z))", "raised"),
    ("sigmoid", SIGMOID, "'half'", "form.array"),
    ("sigmoid", "return ", "", "nothing"),
    ("loss", "np.mean", "-np.mean", "slip.minus"),
    ("loss", "np.mean", "np.sum", "slip.sum"),
    ("loss", "np.mean", "", "shape"),
    ("loss", "w + b", "w", "slip.no_bias"),
    ("loss", "X @ w", "X * w", "misfit"),
    ("loss", COSTS, NAIVE, "setting.far_loss"),
    ("loss", COSTS, NAIVE.replace("log(", "log(1e-12 + "), "setting.far_loss"),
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
    ("descend", "return path", "return w, b", "form.path"),
    ("descend", STEP, "w -= rate * dw; b -= rate * db", "slip.in_place"),
    ("descend", "gradient(X, y, w, b)", "gradient(X, y, *path[0])", "slip.stale"),
    ("descend", "range(steps)", "range(1, steps)", "slip.no_end"),
    ("descend", "range(steps)", "range(steps + 1)", "slip.extra_step"),
    ("descend", "range(steps)", "range(3)", "length"),
    ("descend", "    return path", "        return path", "slip.one_step"),
    ("descend", "    path.append", "path.append", "slip.ends_only"),
    ("descend", "return path", "return path[:1] + path[:-1]", "slip.start_twice"),
    ("descend", STEP, "w = w - rate * dw; b -= rate * db", "slip.b_in_place"),
    ("descend", "append((w, b))", "append((w, float(b)))", "setting.classes"),
    ("descend", "gradient(X, y, w, b)", "w, b", "uncalled"),
    ("sigmoid", SIGMOID, "1 if z > 0 else 0", "one_truth"),
    ("sigmoid", SIGMOID, "1 / (1 + np.exp(-np.clip(z, -10, 10)))", "capped"),
    ("loss", COSTS, NAIVE.replace("log(", "log(1e-5 + "), "close"),
    ("loss", COSTS, NAIVE.replace("log(", "log(1e-12 + "), "capped"),
    ("loss", "w + b", "-w - b", "slip.labels"),
    ("loss", "+ (1 - y)", "- (1 - y)", "slip.one_sign"),
    ("loss", "(y *", "(-y *", "slip.other_sign"),
    ("gradient", "len(y)", "5", "divisor"),
    ("gradient", "sigmoid", "", "slip.no_link"),
    ("softmax", "Z - Z.max(axis=1, keepdims=True)", "-Z", "slip.negated"),
    ("softmax", "axis=1", "axis=0", "slip.columns"),
    ("softmax", "axis=1, ", "", "slip.whole_table"),
    ("softmax", "powers / powers.sum(axis=1, keepdims=True)", "sigmoid(Z)", "slip.sigmoids"),
    ("softmax", " - Z.max(axis=1, keepdims=True)", "", "setting.far_softmax"),
    ("softmax", "Z.max(axis=1, keepdims=True)", "Z.max()", "setting.far_softmax"),
    ("softmax", ", keepdims=True", "", "misfit"),
    ("softmax_loss", "len(Y)", "Y.size", "slip.every_cell"),
    ("softmax_loss", " / len(Y)", "", "slip.sum"),
    ("softmax_loss", "Y * log_F", "Y * np.log(softmax(Z))", "setting.far_softmax_loss"),
    ("softmax_gradient", "axis=0", "", "shape"),
    ("softmax_gradient", " / len(Y)", "", "slip.sum_in_w"),
]


@pytest.mark.parametrize(("name", "old", "new", "key"), MISTAKES)
def test_a_mistake_is_named_in_each_language(name, old, new, key):
    for language in languages():
        assert says(verdict(name, old, new, language), key, language)


def test_a_small_difference_is_printed_with_enough_digits():
    told = verdict("loss", COSTS, NAIVE.replace("log(", "log(3e-6 + "))
    found, expected = re.match(r"J is (\S+), and should be (\S+)\. ", told).groups()
    assert float(found) < float(expected)


@pytest.mark.parametrize("language", ["zh", "vi"])
def test_the_docstrings_are_translated(language):
    cells = json.loads(notebook(language, False))["cells"][2:]
    assert not any("a number" in cell["source"] or "the start" in cell["source"] for cell in cells)


def test_every_slip_has_words_and_a_test():
    slips = {f"slip.{slip}" for task in tasks().values() for case in task.cases for slip in case.slips}
    assert slips == {key.removeprefix("check.") for key in WORDS if key.startswith("check.slip.")}
    assert slips <= {key for *_, key in MISTAKES} | {cell.split()[1] for cell in CELLS}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("sigmoid", SIGMOID, "0.5 + 0.5 * np.tanh(z / 2)"),
        ("loss", COSTS, "np.logaddexp(0, z) - y * z"),
        ("softmax", "powers / powers.sum(axis=1, keepdims=True)", "[iter(p / p.sum()) for p in powers]"),
        ("gradient", BOTH, "[(error[:, None] * X).mean(axis=0), float(error.mean())]"),
        ("descend", STEP, "w = w.copy(); w -= rate * dw; b = b - rate * db"),
    ],
)
def test_other_right_answers_pass(name, old, new):
    assert verdict(name, old, new) is None


def test_a_right_result_that_is_no_array_passes_with_advice(capsys):
    assert verdict("sigmoid", SIGMOID, f"iter({SIGMOID})") is None
    assert says(capsys.readouterr().out, "not_an_array")


def test_a_blank_is_blamed_on_the_function_that_has_it():
    names = student("sigmoid", f"return {SIGMOID}", "raise NotImplementedError")
    with pytest.raises(names["NotYet"], match=r"^Put sigmoid right first.* sigmoid is not written"):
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


CELLS = Path(__file__).with_name("student_solutions.txt").read_text("utf-8").split("\n## ")[1:]


@pytest.mark.filterwarnings("ignore:the matrix subclass", "ignore:overflow")
@pytest.mark.parametrize("cell", CELLS, ids=lambda cell: cell.partition("\n")[0])
def test_a_students_cell_is_judged_rightly_and_a_right_one_trains(cell):
    heading, _, code = cell.partition("\n")
    name, keys, _ = heading.split()
    for package in {"scipy", "pandas"} & set(re.findall(r"\w+", code)):
        pytest.importorskip(package)
    names = student(name, "", "")
    exec(code, names)
    told = checked(names, name)
    if keys != "right":
        assert all(says(told, key) for key in keys.split(",")), told
        assert bool(says(told, "first")) == ("first" in keys), told
        return
    assert told is None
    for later in list(tasks())[list(tasks()).index(name) + 1 :]:
        exec(inspect.getsource(getattr(solutions, later)), names)
    for run, lowest in zip(RUNS.values(), trained_losses(), strict=True):
        assert last_loss(run, names) == pytest.approx(lowest, abs=1e-5)


def last_loss(run, names):
    *training, play = run.splitlines()
    exec("\n".join(training), names)
    return float(re.search(r'"losses": \[[^]]*, ([\d.]+)\]', eval(play, names).page)[1])


@cache
def trained_losses():
    return [last_loss(run, student("loss", "", "")) for run in RUNS.values()]
