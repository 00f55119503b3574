"""The network's gradient against finite differences, and how many units each shape needs."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from core.features import standardiser
from core.network import Network, forward, layers, random_start
from core.optimisers import mini_batch_descent
from core.training import train
from data.generators import generate


def network_of(name):
    rows = generate(name)
    return Network(standardiser(rows.X).apply(rows.X), rows.y)


@pytest.mark.parametrize(("features", "units"), [(1, 1), (2, 2), (2, 8), (5, 3)])
def test_the_loss_and_its_gradient(features, units):
    random = np.random.default_rng(0)
    network = Network(random.normal(size=(30, features)), random.integers(2, size=30))
    theta = random.normal(size=random_start(features, units, 0).shape)
    hidden, output = layers(theta, features)
    f = expit(expit(network.X @ hidden[1:] + hidden[0]) @ output[1:] + output[0])
    assert network.value(theta) == pytest.approx(log_loss(network.y, f))
    nudges = 1e-6 * np.eye(len(theta))
    slopes = (network.value(theta + nudges) - network.value(theta - nudges)) / 2e-6
    np.testing.assert_allclose(network.gradient(theta), slopes, atol=1e-8)


@pytest.mark.parametrize(
    ("name", "units", "fewest", "most"),
    [
        ("xor", 1, 0, 0),
        ("xor", 2, 20, 34),
        ("xor", 3, 39, 40),
        ("xor", 4, 40, 40),
        ("circles", 1, 0, 0),
        ("circles", 2, 0, 0),
        ("circles", 3, 40, 40),
        ("circles", 4, 40, 40),
    ],
)
def test_how_many_of_forty_starts_reach_ninety_percent(name, units, fewest, most):
    network, starts = network_of(name), np.array([random_start(2, units, seed) for seed in range(40)])
    _, z = forward(network.X, train(network, starts, 3, 1000).path[-1])
    assert fewest <= (((z[..., 0] >= 0) == network.y).mean(axis=1) >= 0.9).sum() <= most


def test_mini_batches_train_it_too():
    assert train(network_of("circles"), random_start(2, 4, 0), 1, 1000, mini_batch_descent).heights[-1] < 0.2
