"""The columns of each exported table."""

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.metrics import accuracy
from logit_lab.engine.fits import Descent, Fit
from logit_lab.export.results import Rows
from logit_lab.export.spreadsheet import Columns

STEPS_AT_A_TIME = 100
MOST_WEIGHTS_IN_HISTORY = 20


def data(rows: Rows) -> Columns:
    """The label comes last, so that the file can be uploaded again as it is."""
    dataset = rows.dataset
    labels = np.array(dataset.class_names, dtype=object)[dataset.y]
    return [*zip(dataset.feature_names, dataset.X.T, strict=True), (rows.label, labels)]


def predictions(rows: Rows, fit: Fit, threshold: float) -> Columns:
    dataset = rows.dataset
    f = fit.predict_proba(dataset.X)
    predicted = (f[:, 1] >= threshold).astype(int) if f.shape[1] == 2 else f.argmax(axis=1)
    # Naive Bayes has no answer for a row that every class rules out. That cell stays empty.
    names = np.array([*dataset.class_names, ""], dtype=object)
    return [
        ("row", 1 + np.arange(len(f))) if rows.numbers is None else ("row_in_file", rows.numbers),
        ("split", np.array(["train", "test"], dtype=object)[rows.unseen_by(fit).astype(int)]),
        ("true", names[dataset.y]),
        ("predicted", names[np.where(np.isnan(f[:, 0]), -1, predicted)]),
        *((f"P({name})", column) for name, column in zip(dataset.class_names, f.T, strict=True)),
    ]


def history(descent: Descent) -> Columns:
    """Every step, not only those that the film shows."""
    steps, scene = np.arange(descent.run.steps + 1), descent.scene
    yield "step", steps
    for name, rows in (("train", scene.train), ("test", scene.held_out)):
        if not len(rows.y):
            continue
        losses, accuracies = [], []
        for piece in np.array_split(steps, 1 + len(steps) // STEPS_AT_A_TIME):
            loss, predicted = descent.measure(rows, piece)
            losses.append(loss)
            accuracies.append(accuracy(rows.y, predicted))
        yield f"{name}_loss", np.concatenate(losses)
        yield f"{name}_accuracy", np.concatenate(accuracies)
    if descent.design.powers is None and descent.start.size <= MOST_WEIGHTS_IN_HISTORY:
        yield from _weights(descent)


def _weights(descent: Descent) -> Columns:
    path, dataset, units = descent.run.path, descent.scene.dataset, " (standardised)"
    # The views that fix the bias draw the loss over w, in standardised units.
    if not descent.fixed_bias:
        path, units = descent.design.inner.in_original_units(LinearModel.from_theta(path)).theta, ""
    terms = ["b", *(f"w({name})" for name in dataset.feature_names)]
    owners = [""] if path.shape[-1] == 1 else [f" for {name}" for name in dataset.class_names]
    return [
        (term + owner + units, path[:, j, k])
        for k, owner in enumerate(owners)
        for j, term in enumerate(terms)
    ]
