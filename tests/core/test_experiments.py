"""How the experiments are run, and each textbook claim: once where it holds and once where it fails."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import fit_gaussian, fit_logistic
from core.experiments import FAR_AWAY, STACK, Outcome, Pool, TwoGaussians, contest, corrupt, mean_and_margin
from core.features import standardiser
from core.gaussian import COVARIANCES
from core.losses import CrossEntropy, SquaredError
from core.metrics import accuracy
from core.model import decide
from core.objective import make_objective
from core.training import train
from data.catalogue import load
from data.generators import generate

INDEPENDENT, CORRELATED = TwoGaussians(20, 0, 2.6), TwoGaussians(20, 0.3, 2.6)
CANCER = Pool(load("breast_cancer").X, load("breast_cancer").y)


def run(population, rows, covariance="shared_diagonal", *, flipped=0, far=0, l2=1e-6, resamples=100):
    samples = population.draw(resamples, rows, np.random.default_rng(0))
    X, y = corrupt(samples.X, samples.y, flipped, far)
    return contest(replace(samples, X=X, y=y), covariance, l2, 1e-4)


def lead(outcome):
    """How much less often the generative model is wrong."""
    return -outcome.difference[0]


def test_generative_needs_less_data_when_its_assumption_is_true():
    few, many = run(INDEPENDENT, 40), run(INDEPENDENT, 1000, resamples=20)
    assert few.winner == "generative" and lead(few) > 0.04
    assert_allclose(many.errors.mean(axis=1), INDEPENDENT.bayes_error, atol=0.01)


def test_generative_needs_less_data_fails_when_its_assumption_is_false():
    assert lead(run(CORRELATED, 20)) < 0


def test_generative_needs_less_data_barely_shows_with_two_features():
    assert abs(lead(run(TwoGaussians(2, 0, 2.6), 40))) < 0.01


def test_generative_needs_less_real_data_only_with_pooled_variances_and_no_penalty():
    assert run(CANCER, 10).winner == "generative"
    assert run(CANCER, 10, "diagonal").winner == "logistic"
    assert run(CANCER, 10, l2=0.1).winner == "tie"


@pytest.mark.parametrize(("population", "rows", "by"), [(CORRELATED, 1000, 0.1), (CANCER, 400, 0.01)])
def test_discriminative_wins_with_many_rows_and_a_false_assumption(population, rows, by):
    outcome = run(population, rows, resamples=20)
    assert outcome.winner == "logistic" and lead(outcome) < -by


def test_discriminative_wins_fails_once_the_assumption_is_mended():
    assert run(CORRELATED, 200, "shared").winner == "generative"


def test_generative_resists_flipped_labels_on_few_rows():
    clean, noisy = (run(TwoGaussians(10, 0, 3), 40, "diagonal", flipped=share) for share in (0, 0.2))
    assert noisy.winner == "generative" and lead(noisy) > 2 * lead(clean)
    assert_allclose(noisy.errors.mean(axis=1), [0.149, 0.265], atol=0.02)


@pytest.mark.parametrize("covariance", ["shared", "diagonal"])
def test_generative_resists_noise_fails_for_far_but_correct_points(covariance):
    population = TwoGaussians(2, 0, 3)
    outcome = run(population, 200, covariance, far=0.1)
    assert outcome.winner == "logistic" and lead(outcome) < -0.02
    assert outcome.errors[1].mean() == pytest.approx(population.bayes_error, abs=0.01)


def steps_to_85_percent(loss, start):
    exams = generate("exams")
    objective = make_objective(standardiser(exams.X).apply(exams.X), exams.y, loss)
    path = train(objective, np.array([[0.0], [start], [start]]), 1, 2000).path
    return np.flatnonzero(accuracy(exams.y, decide(objective.inputs @ path)) >= 0.85)[0]


def test_squared_error_stalls_from_a_confidently_wrong_start():
    assert steps_to_85_percent(SquaredError(), -5) > 20 * steps_to_85_percent(CrossEntropy(), -5)


def test_squared_error_stalls_fails_from_zero():
    assert steps_to_85_percent(SquaredError(), 0) == steps_to_85_percent(CrossEntropy(), 0) == 1


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_contest_agrees_with_single_fits_that_see_only_their_own_rows(overlapping, covariance):
    samples = Pool(*overlapping()).draw(STACK + 2, 15, np.random.default_rng(0))
    outcome = contest(samples, covariance, 0.05, 1e-3)
    for i in (0, 1, STACK - 1, STACK, STACK + 1):
        X, y, unseen = samples.X[i], samples.y[i], samples.test_weights[i] > 0
        test_X, scale = samples.test_X[unseen], standardiser(X).apply
        said = [
            fit_gaussian(X, y, covariance=covariance, ridge=1e-3).predict(test_X),
            fit_logistic(scale(X), y, l2=0.05).predict(scale(test_X)),
        ]
        assert_allclose(outcome.errors[:, i], np.mean(said != samples.test_y[unseen], axis=1))


def test_the_share_of_separated_samples():
    assert run(INDEPENDENT, 10, resamples=10).separated == 1
    assert run(TwoGaussians(2, 0, 1), 100, resamples=10).separated == 0


def test_a_pool_keeps_the_class_mix_and_never_tests_on_a_training_row():
    y = np.repeat([0, 1], [75, 25])
    samples = Pool(np.arange(100.0)[:, None], y).draw(30, 20, np.random.default_rng(0))
    assert (samples.y.sum(axis=1) == 5).all()
    assert_allclose(samples.test_weights.sum(axis=1), 1)
    for X, weights in zip(samples.X, samples.test_weights, strict=True):
        assert_array_equal(np.sort(X[:, 0]), np.flatnonzero(weights == 0))


def test_the_bayes_error_is_the_error_of_the_true_boundary():
    population = TwoGaussians(6, 0.4, 2)
    samples = population.draw(1, 100_000, np.random.default_rng(0))
    said = samples.X[0] @ np.linalg.solve(population.covariance, population.shift) > 0
    assert np.mean(said != samples.y[0]) == pytest.approx(population.bayes_error, abs=0.004)


def test_corruption_flips_some_rows_and_moves_others():
    samples = TwoGaussians(2, 0, 3).draw(1, 40, np.random.default_rng(0))
    clean_X, clean_y = samples.X[0], samples.y[0]
    X, y = corrupt(clean_X, clean_y, 0.2, 0.1)
    moved, flipped = (clean_X != X).any(axis=1), y != clean_y
    assert np.bincount(y[flipped]).tolist() == [4, 4] and np.bincount(y[moved]).tolist() == [0, 4]
    assert not (moved & flipped).any()
    between = clean_X[clean_y == 1].mean(axis=0) - clean_X[clean_y == 0].mean(axis=0)
    assert_allclose((X - clean_X)[moved], [FAR_AWAY * between] * 4)


def test_flipping_never_wipes_out_a_class():
    y = np.array([1, 0, 0, 0])
    assert_array_equal(corrupt(np.eye(4), y, 0.25, 0)[1], y)


def test_a_winner_needs_a_paired_difference_beyond_its_margin():
    spread, wobble = np.linspace(0.1, 0.5, 100), 0.02 * (-1) ** np.arange(100)
    winners = [Outcome(np.array([spread + wobble + gap, spread]), 0).winner for gap in (-0.005, 0.003, 0.005)]
    assert winners == ["generative", "tie", "logistic"]


def test_the_margin_covers_the_true_mean_95_times_in_100():
    means, margins = mean_and_margin(np.random.default_rng(0).normal(size=(4000, 100)))
    assert np.mean(np.abs(means) < margins) == pytest.approx(0.95, abs=0.012)
