"""Every optimiser, and whether a run overshoots."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import fit_logistic
from core.features import standardiser
from core.objective import make_objective
from core.optimisers import BATCH_SIZE, OPTIMISERS, adam, mini_batch_descent, momentum, newton, solve
from core.training import train

# A learning rate, and how near to the least loss it must come. Mini-batches never quite settle.
SUITABLE = {
    "batch": (1.0, 1e-8),
    "mini_batch": (0.1, 1e-2),
    "momentum": (0.3, 1e-8),
    "adam": (0.05, 1e-8),
    "newton": (1.0, 1e-12),
}


@pytest.fixture
def base(read):
    X, y = read("base")
    return standardiser(X).apply(X), y


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", OPTIMISERS)
def test_optimiser_finds_the_optimum_repeatably_and_leaves_the_start_alone(overlapping, name, classes):
    X, y = overlapping(classes)
    X = standardiser(X).apply(X)
    objective, (rate, within) = make_objective(X, y, l2=0.02), SUITABLE[name]
    start = objective.zeros() + 0.5
    run = train(objective, start, rate, 400, OPTIMISERS[name])
    least = objective.value(fit_logistic(X, y, l2=0.02).theta)
    assert objective.value(run.model.theta) == pytest.approx(least, abs=within)
    assert (start == 0.5).all() and (run.path[0] == 0.5).all()
    assert_array_equal(train(objective, start, rate, 3, OPTIMISERS[name]).path, run.path[:4])


def test_first_steps_by_hand(base):
    objective = make_objective(*base)
    start = objective.zeros()
    first = objective.gradient(start)
    second = objective.gradient(-0.1 * first)
    assert_allclose(train(objective, start, 0.1, 2).path[2], -0.1 * (first + second))
    assert_allclose(train(objective, start, 0.1, 2, momentum).path[2], -0.1 * (1.9 * first + second))
    assert_allclose(train(objective, start, 0.1, 1, adam).path[1], -0.1 * np.sign(first), rtol=1e-6)
    assert_allclose(
        train(objective, start, 1, 1, newton).path[1], -np.linalg.solve(objective.hessian(start), first)
    )


def test_one_pass_of_mini_batches_uses_every_row_once():
    rows = 3 * BATCH_SIZE
    # Each row has a feature of its own, so a weight moves only when its row is used.
    objective = make_objective(np.eye(rows), np.arange(rows) % 2)
    moved = np.diff(train(objective, objective.zeros(), 1, 3, mini_batch_descent).path[:, 1:, 0], axis=0) != 0
    assert (moved.sum(axis=0) == 1).all() and (moved.sum(axis=1) == BATCH_SIZE).all()


@pytest.mark.parametrize("start", [(0, 5, -5), (0, -50, -50), (900, 0, 0)])
def test_newton_converges_from_far_away_and_never_climbs(base, start):
    objective = make_objective(*base)
    run = train(objective, np.array(start, dtype=float)[:, None], 1, 100, newton)
    losses = objective.value(run.path)
    assert not run.overshoots and run.steps < 100
    assert losses[-1] == pytest.approx(0.4327476911, abs=1e-9)
    assert (np.diff(losses) < 1e-12).all()


@pytest.mark.parametrize(
    ("rate", "steps", "overshoots"),
    [(1, 500, False), (1, 1, False), (1e-9, 500, False), (30, 500, True), (1000, 500, True)],
)
def test_overshooting(base, rate, steps, overshoots):
    objective = make_objective(*base)
    run = train(objective, objective.zeros(), rate, steps)
    assert run.overshoots == overshoots and not run.diverged
    assert_allclose(run.heights, objective.value(run.path))


def test_a_run_that_blows_up_is_cut_short(base):
    objective = make_objective(*base, l2=1)
    run = train(objective, objective.zeros(), 10, 2000)
    assert run.diverged and run.steps < 2000
    assert np.isfinite(run.heights).all()


def test_a_bounce_at_constant_height_is_oscillation():
    objective = make_objective(np.array([[1.0], [1], [-1], [-1]]), np.array([0, 1, 0, 1]))
    run = train(objective, np.array([[0.0], [1]]), 20, 300)
    assert np.ptp(objective.value(run.path[-30:])) < 1e-12
    assert run.overshoots


@dataclass(frozen=True)
class Spread:
    """J = the mean of ½‖θ − x‖², least at the mean of the rows. It has no link, no bias and no Hessian."""

    X: np.ndarray

    @property
    def rows(self):
        return len(self.X)

    def value(self, theta):
        return 0.5 * ((theta[..., None, :] - self.X) ** 2).sum(axis=-1).mean(axis=-1)

    def gradient(self, theta):
        return theta - self.X.mean(axis=0)

    def on_rows(self, rows):
        return Spread(self.X[rows])


@pytest.mark.parametrize("name", [name for name in OPTIMISERS if name != "newton"])
def test_descent_needs_only_a_differentiable_objective(name):
    X = np.random.default_rng(0).normal([3, -2], 0.1, size=(4 * BATCH_SIZE, 2))
    run = train(Spread(X), np.zeros(2), 0.1, 400, OPTIMISERS[name])
    assert_allclose(run.path[-1], X.mean(axis=0), atol=0.01)


def test_solve_leaves_a_singular_hessian_as_it_was():
    hessian = np.ones((2, 2))
    step = solve(hessian, np.ones((2, 1)))
    assert_array_equal(hessian, 1)
    assert_allclose(hessian @ step, 1)
