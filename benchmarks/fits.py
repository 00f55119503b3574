"""Logistic regression in core against scikit-learn's faster solver, at the same optimum."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.report import milliseconds, print_table
from core import fit_logistic
from core.arrays import Floats, Labels
from core.logistic import fit_stack

L2 = 0.01
# The largest difference in any weight, or in b, that still counts as the same optimum.
AGREEMENT = 1e-6
# The other solvers are stochastic and slow at this accuracy, or, like liblinear, penalise b as well.
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky")
TURNS = 8
TOLERANCES = [10.0**-digits for digits in range(3, 13)]


def examples(shape: tuple[int, ...]) -> tuple[Floats, Labels]:
    """Two overlapping classes of equal size."""
    y = np.broadcast_to(np.arange(shape[-2]) % 2, shape[:-1]).copy()
    return np.random.default_rng(0).normal(size=shape) + y[..., None] * 2 / np.sqrt(shape[-1]), y


def ours(X: Floats, y: Labels) -> Floats:
    model = fit_logistic(X, y, l2=L2) if X.ndim == 2 else fit_stack(X, y, l2=L2)
    return np.concatenate([model.w[..., 0], model.b], axis=-1)


def theirs(X: Floats, y: Labels, solver: str, tolerance: float) -> Floats:
    if X.ndim == 3:
        return np.array([theirs(*problem, solver, tolerance) for problem in zip(X, y, strict=True)])
    model = LogisticRegression(C=1 / (L2 * len(X)), solver=solver, tol=tolerance, max_iter=1000).fit(X, y)
    return np.append(model.coef_, model.intercept_)


def loosest_tolerance(X: Floats, y: Labels, solver: str, optimum: Floats) -> float | None:
    """So that scikit-learn does no more work than agreement needs."""

    def agrees(tolerance: float) -> bool:
        problems = zip(X, y, optimum, strict=True) if X.ndim == 3 else [(X, y, optimum)]
        return all(
            np.abs(theirs(X, y, solver, tolerance) - best).max() <= AGREEMENT for X, y, best in problems
        )

    return next(filter(agrees, TOLERANCES), None)


def median_seconds(fits: Mapping[str, Callable[[], object]], budget: float) -> dict[str, float]:
    """The fits take turns, which exposes all to the same noise."""
    times: dict[str, list[float]] = {name: [] for name in fits}
    for turn in range(1, TURNS + 1):
        for name, fit in fits.items():
            while sum(times[name]) < budget * turn / TURNS:
                start = time.perf_counter()
                fit()
                times[name].append(time.perf_counter() - start)
    return {name: median(own) for name, own in times.items()}


def compare(shape: tuple[int, ...], budget: float) -> tuple[object, ...]:
    X, y = examples(shape)
    optimum = ours(X, y)
    rivals = {
        solver: partial(theirs, X, y, solver, tolerance)
        for solver in SOLVERS
        if (tolerance := loosest_tolerance(X, y, solver, optimum))
    }
    if not rivals:
        raise SystemExit(f"No solver of scikit-learn's reaches the same optimum for the shape {shape}.")
    times = median_seconds({"core": partial(ours, X, y), **rivals}, budget)
    own_time = times.pop("core")
    their_time, solver = min((seconds, solver) for solver, seconds in times.items())
    return (
        f"{shape[0]:,} fits of " * (len(shape) == 3) + f"{shape[-2]:,}×{shape[-1]}",
        milliseconds(own_time),
        milliseconds(their_time),
        solver,
        f"{their_time / own_time:.1f}×",
        f"{np.abs(rivals[solver]() - optimum).max():.0e}",
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each solver on each problem")
    parser.add_argument("--stack", type=int, default=1000, help="how many small fits are made at once")
    arguments = parser.parse_args()
    shapes = ((200, 2), (10_000, 20), (arguments.stack, 40, 2))
    print_table(
        ("Problem", "core", "scikit-learn", "Its fastest solver", "Speed-up", "Largest difference"),
        (compare(shape, arguments.seconds) for shape in shapes),
    )


if __name__ == "__main__":
    main()
