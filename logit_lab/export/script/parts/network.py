"""A network with one hidden layer, trained both ways. Each layer has its bias in the first row."""

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.export.script.parts.features import Mask, standardise
from logit_lab.export.script.parts.links import both_classes, sigmoid
from logit_lab.export.script.parts.losses import sigmoid_cross_entropy


def with_ones(X: Floats) -> Floats:
    """The bias is the weight of a feature that is always 1."""
    return np.column_stack([np.ones(len(X)), X])


def forward(U: Floats, hidden: Floats, output: Floats) -> tuple[Floats, Floats]:
    """The hidden units h, and the output unit's score z."""
    h = sigmoid(with_ones(U) @ hidden)
    return h, with_ones(h) @ output


def backpropagate(U: Floats, targets: Floats, hidden: Floats, output: Floats) -> tuple[Floats, Floats]:
    """Each layer's gradient is the mean of error times input."""
    h, z = forward(U, hidden, output)
    error = sigmoid(z) - targets
    hidden_error = error * output[1:].T * h * (1 - h)
    return with_ones(U).T @ hidden_error / len(U), with_ones(h).T @ error / len(U)


def fit_network(
    X: Floats, y: Labels, train: Mask, hidden: Floats, output: Floats, steps: int, learning_rate: float
) -> Floats:
    """`hidden` and `output` are the random weights that it starts from."""
    U, targets = standardise(X, train)[0], y[train, None].astype(float)
    for _ in range(steps):
        hidden_gradient, output_gradient = backpropagate(U[train], targets, hidden, output)
        hidden, output = hidden - learning_rate * hidden_gradient, output - learning_rate * output_gradient
    for j, weights in enumerate(hidden.T):
        print(f"hidden unit {j + 1} (b, then w for the standardised features):", *weights.round(6))
    print("output unit (c, then v):", *output[:, 0].round(6))
    _, z = forward(U, hidden, output)
    print(f"train loss: {sigmoid_cross_entropy(z[train], targets).mean():.8g}")
    return both_classes(z)


def sklearn_network(
    X: Floats, y: Labels, train: Mask, hidden: Floats, output: Floats, steps: int, learning_rate: float
) -> Floats:
    """The same plain descent, from the same start."""
    from sklearn.neural_network import MLPClassifier

    U = standardise(X, train)[0]
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "batch_size": int(train.sum()), "shuffle": False}
    model = MLPClassifier([hidden.shape[1]], "logistic", learning_rate_init=learning_rate, **plain)
    model.partial_fit(U[train], y[train], classes=[0, 1])  # This builds the layers.
    model.coefs_ = [hidden[1:].copy(), output[1:].copy()]
    model.intercepts_ = [hidden[0].copy(), output[0].copy()]
    for _ in range(steps):
        model.partial_fit(U[train], y[train])
    return model.predict_proba(U)
