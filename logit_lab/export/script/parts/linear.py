"""A linear model, fitted both ways. Each way gives every row's probabilities."""

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.export.script.parts.features import Mask, Prepare
from logit_lab.export.script.parts.links import Link
from logit_lab.export.script.parts.losses import Loss
from logit_lab.export.script.parts.optimisers import Optimiser
from logit_lab.export.script.parts.weights import Report


def fit_linear_model(
    X: Floats,
    y: Labels,
    train: Mask,
    probabilities: Link,
    loss: Loss,
    optimiser: Optimiser,
    start: Floats,
    prepare: Prepare,
    report: Report,
) -> Floats:
    U, centre, scale = prepare(X, train)
    inputs, scores = np.column_stack([np.ones(len(U)), U]), start.shape[1]
    targets = y[:, None].astype(float) if scores == 1 else np.eye(scores)[y]
    theta = optimiser(start, inputs[train], targets[train])
    report(theta, centre, scale)
    z = inputs @ theta
    for name, rows in (("train", train), ("test", ~train)):
        if rows.any():
            print(f"{name} loss: {loss(z[rows], targets[rows]).mean():.8g}")
    return probabilities(z)


def sklearn_logistic(X: Floats, y: Labels, train: Mask, prepare: Prepare, penalty: float) -> Floats:
    """It goes straight to the optimum. C is the inverse of the penalty on the summed loss."""
    from sklearn.linear_model import LogisticRegression

    U = prepare(X, train)[0]
    C = 1 / (penalty * train.sum()) if penalty else np.inf
    return LogisticRegression(C=C, tol=1e-10, max_iter=10_000).fit(U[train], y[train]).predict_proba(U)


def sklearn_two_scores(X: Floats, y: Labels, train: Mask, prepare: Prepare, penalty: float) -> Floats:
    """It has one score, the difference of our two, on which the same penalty is half as strong."""
    return sklearn_logistic(X, y, train, prepare, penalty / 2)


def sklearn_one_vs_rest(X: Floats, y: Labels, train: Mask, prepare: Prepare, penalty: float) -> Floats:
    """C is the inverse of the penalty on the summed loss."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.multiclass import OneVsRestClassifier

    U = prepare(X, train)[0]
    C = 1 / (penalty * train.sum()) if penalty else np.inf
    model = OneVsRestClassifier(LogisticRegression(C=C, tol=1e-10, max_iter=10_000))
    return model.fit(U[train], y[train]).predict_proba(U)
