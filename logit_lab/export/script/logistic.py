"""The script for a linear model, in the lecture's three steps: functions, loss and optimiser."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.features import Scaler, standardiser
from logit_lab.core.links import softmax
from logit_lab.core.logistic import MOST_NEWTON_STEPS
from logit_lab.core.losses import SquaredError
from logit_lab.engine.fits import Descent, Design, Optimum
from logit_lab.export.script.optimisers import LOOPS
from logit_lab.export.script.source import GAP, MOMENTS, SOFTMAX, Recipe, function

SIGMOID = """
def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + exp(-z)), without overflow
"""

SOFTMAX_LOSS = """
log_f = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
return -(targets * log_f).sum(axis=1)
"""

HESSIAN = """
H = np.block([[inputs.T * curvature[:, i, j] @ inputs for j in range(k)] for i in range(k)])
H = H / len(inputs) + PENALTY * np.diag(np.tile(np.arange(len(theta)) > 0, k))
return H + np.diag(1e-12 * H.diagonal() + 1e-15)  # A trace of damping, in case H is singular.
"""

PRINT_LINE = """
w = theta[1:] / scale[:, None]  # Back in the data's own units.
for name, weights in zip(["bias", *FEATURES], [theta[0] - centre @ w, *w]):
    print(f"weight of {name!r}:", *(f"{weight:.8g}" for weight in weights))
"""

PRINT_TERMS = """
for name, weights in zip(["bias", *POWERS.tolist()], theta):
    print(f"weight of {name!r}:", *(f"{weight:.8g}" for weight in weights))
"""

PRINT_LOSSES = """
z = inputs @ theta
for name, rows in (("train", train), ("test", ~train)):
    if rows.any():
        print(f"{name} loss: {loss(z[rows], targets[rows]).mean():.8g}")
"""


@dataclass(frozen=True, eq=False)
class Plan:
    """What a training run and an optimum have in common."""

    design: Design
    start: Floats
    classes: int
    is_softmax: bool
    is_squared: bool
    optimiser: str = "newton"
    fixed_bias: bool = False
    is_optimum: bool = False

    @property
    def link(self) -> str:
        return "softmax" if self.is_softmax else "sigmoid"

    @property
    def has_one_score(self) -> bool:
        return self.start.shape[1] == 1


def recipe(fit: Descent | Optimum) -> Recipe:
    plan, constants = _plan(fit)
    scaling, fixed_scale = _scaling(plan.design.inner, fit.rows.X)
    constants |= {"PENALTY": fit.l2, **fixed_scale}
    if plan.design.powers is not None:
        constants["POWERS"] = plan.design.powers
    if plan.start.any():
        constants["START"] = plan.start
    functions = [
        SOFTMAX if plan.is_softmax else SIGMOID,
        _loss(plan),
        _gradient(plan),
        *([_hessian(plan)] if plan.optimiser == "newton" else []),
        _fit(plan),
        *([MOMENTS] if "moments" in scaling or plan.design.outer else []),
        _prepare(plan, scaling),
        _with_numpy(plan),
        _with_scikit_learn(plan),
    ]
    kind = "Softmax" if plan.is_softmax else "Logistic" if plan.has_one_score else "One-vs-rest logistic"
    return Recipe(f"{kind} regression{' with squared error' * plan.is_squared}", constants, functions)


def _plan(fit: Descent | Optimum) -> tuple[Plan, dict[str, Any]]:
    classes, squared = len(fit.rows.class_names), isinstance(fit.loss, SquaredError)
    if isinstance(fit, Optimum):
        # Squared error has several valleys, so the script starts in the one that is on screen.
        start = fit.model.theta.round(1) if squared else np.zeros_like(fit.model.theta)
        plan = Plan(Design(fit.scaler), start, classes, fit.model.link is softmax, squared, is_optimum=True)
        return plan, {"STEPS": MOST_NEWTON_STEPS}
    is_softmax = fit.run.model.link is softmax
    plan = Plan(fit.design, fit.start, classes, is_softmax, squared, fit.optimiser, fit.fixed_bias)
    return plan, {"STEPS": fit.run.steps} | ({} if fit.optimiser == "newton" else {"LEARNING_RATE": fit.rate})


def _scaling(scaler: Scaler, X: Floats) -> tuple[str, dict[str, Any]]:
    """The expression for the centre and the scale, and any constants that it needs."""
    own = standardiser(X)
    if np.allclose([scaler.centre, scaler.scale], [own.centre, own.scale], rtol=1e-12, atol=0):
        return "moments(X[train])", {}
    if not scaler.centre.any() and np.ptp(scaler.scale) == 0:
        return f"np.zeros(X.shape[1]), np.full(X.shape[1], {float(scaler.scale[0])})", {}
    return "CENTRE, SCALE", {"CENTRE": scaler.centre, "SCALE": scaler.scale}


def _loss(plan: Plan) -> str:
    if plan.is_squared:
        name, body = "Squared error", f"return 0.5 * (({plan.link}(z) - targets) ** 2).sum(axis=1)"
    elif plan.is_softmax:
        name, body = "Cross-entropy", SOFTMAX_LOSS
    else:
        name, body = "Cross-entropy", "return np.logaddexp(0, (1 - 2 * targets) * z).sum(axis=1)"
    return function("loss(z, targets)", f'"""{name} for each row, from its scores z."""', body)


def _gradient(plan: Plan) -> str:
    slope = "f - targets"
    if plan.is_squared and plan.is_softmax:
        slope = "f * (f - targets - (f * (f - targets)).sum(axis=1, keepdims=True))"
    elif plan.is_squared:
        slope = "(f - targets) * f * (1 - f)"
    return function(
        "gradient(theta, inputs, targets)",
        '"""Of the mean loss + PENALTY / 2 * |w|^2. The first row of theta is the bias, the rest is w."""',
        f"f = {plan.link}(inputs @ theta)",
        f"slope = {slope}",
        "g = inputs.T @ slope / len(inputs)",
        "g[1:] += PENALTY * theta[1:]",
        "g[0] = 0  # The bias is held still, as in the picture." * plan.fixed_bias,
        "return g",
    )


def _hessian(plan: Plan) -> str:
    derivative = "(np.eye(k) - f[:, None, :])" if plan.is_softmax else "(1 - f[:, :, None]) * np.eye(k)"
    return function(
        "hessian(theta, inputs)",
        f"f, k = {plan.link}(inputs @ theta), theta.shape[1]",
        f"curvature = f[:, :, None] * {derivative}",
        "curvature = curvature @ curvature  # The Gauss-Newton part only." * plan.is_squared,
        HESSIAN,
    )


def _fit(plan: Plan) -> str:
    start = "START" if plan.start.any() else "np.zeros((inputs.shape[1], targets.shape[1]))"
    centred = " - theta.mean(axis=1, keepdims=True)  # Only the differences between classes matter."
    ending = "return theta" + centred * (plan.is_optimum and plan.is_softmax)
    return function("fit(inputs, targets)", f"theta = {start}", LOOPS[plan.optimiser], ending)


def _prepare(plan: Plan, scaling: str) -> str:
    design = plan.design
    return function(
        "prepare(X, train)",
        f"centre, scale = {scaling}",
        "U = (X - centre) / scale",
        "U = np.prod(U[:, None, :] ** POWERS, axis=2)" * (design.powers is not None),
        "mean, deviation = moments(U[train])\nU = (U - mean) / deviation" * (design.outer is not None),
        "return U, centre, scale",
    )


def _with_numpy(plan: Plan) -> str:
    if plan.is_softmax:
        probabilities = "return softmax(z)"
    elif plan.has_one_score:
        probabilities = "return sigmoid(np.hstack([-z, z]))"
    else:
        probabilities = "return sigmoid(z) / sigmoid(z).sum(axis=1, keepdims=True)"
    return function(
        "with_numpy(X, y, train)",
        "U, centre, scale = prepare(X, train)",
        "inputs = np.column_stack([np.ones(len(U)), U])",
        "targets = y[:, None]" if plan.has_one_score else "targets = np.eye(len(CLASSES))[y]",
        "theta = fit(inputs[train], targets[train])",
        PRINT_LINE if plan.design.powers is None else PRINT_TERMS,
        PRINT_LOSSES,
        probabilities,
    )


def _with_scikit_learn(plan: Plan) -> str:
    if plan.is_squared:
        remark = "scikit-learn has no sigmoid with squared error. This is the cross-entropy fit."
    elif plan.fixed_bias:
        remark = "scikit-learn goes straight to the optimum, and it moves the bias too."
    elif plan.is_optimum:
        remark = "The same optimum. C is the inverse of the penalty on the summed loss."
    else:
        remark = "scikit-learn goes straight to the optimum, so it agrees once training has converged."
    one_vs_rest = not plan.is_softmax and not plan.has_one_score
    # It gives two classes one score, the difference of our two, on which the same penalty is half as strong.
    strength = 2 if plan.is_softmax and plan.classes == 2 else 1
    return function(
        "with_scikit_learn(X, y, train)",
        f'"""{remark}"""',
        "from sklearn.linear_model import LogisticRegression",
        "from sklearn.multiclass import OneVsRestClassifier" * one_vs_rest,
        GAP,
        "U = prepare(X, train)[0]",
        f"C = {strength} / (PENALTY * train.sum()) if PENALTY else np.inf",
        "model = LogisticRegression(C=C, tol=1e-10, max_iter=10_000)",
        "model = OneVsRestClassifier(model)" * one_vs_rest,
        "return model.fit(U[train], y[train]).predict_proba(U)",
    )
