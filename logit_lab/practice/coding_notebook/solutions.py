"""What the student writes. The notebook has these functions whole, or with only their first lines."""

from collections.abc import Callable
from typing import Any

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    # Far below zero e^−z overflows to infinity, and 1/∞ = 0 is the right answer.
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))


def loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    z = X @ w + b
    # −ln σ(z) = ln(1 + e^−z), which logaddexp finds even where σ(z) rounds to 0.
    return np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))


def gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple:
    error = sigmoid(X @ w + b) - y
    return X.T @ error / len(y), error.mean()


def descend(
    gradient: Callable, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any, rate: float, steps: int
) -> list:
    path = [(w, b)]
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - rate * dw, b - rate * db
        path.append((w, b))
    return path


def softmax(Z: np.ndarray) -> np.ndarray:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_loss(X: np.ndarray, Y: np.ndarray, W: np.ndarray, b: np.ndarray) -> float:
    Z = X @ W + b
    log_F = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
    return -np.sum(Y * log_F) / len(Y)


def softmax_gradient(X: np.ndarray, Y: np.ndarray, W: np.ndarray, b: np.ndarray) -> tuple:
    error = softmax(X @ W + b) - Y
    return X.T @ error / len(Y), error.mean(axis=0)
