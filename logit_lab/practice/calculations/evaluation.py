"""Judging a model, and judging a loss."""

import math
from random import Random

import numpy as np

from logit_lab.core import metrics
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.practice.calculations.figures import printed
from logit_lab.practice.calculations.question import Calculation


def precision_recall(random: Random) -> Calculation:
    found, missed, alarms = random.randrange(8, 60), random.randrange(2, 40), random.randrange(2, 40)
    matrix = np.array([[random.randrange(60, 200), alarms], [missed, found]])
    shares = {"precision": float(metrics.precision(matrix)), "recall": float(metrics.recall(matrix))}
    asked, other = random.sample(list(shares), 2)
    wrong, name = (alarms, "FP") if asked == "precision" else (missed, "FN")
    return Calculation(
        "precision_recall",
        {"found": found, "missed": missed, "alarms": alarms, "cleared": matrix[0, 0]},
        shares[asked],
        {other: shares[other], "accuracy": matrix.trace() / matrix.sum(), "all": found / matrix.sum()},
        [
            rf"TP = {found}, \quad FP = {alarms}, \quad FN = {missed}",
            rf"\frac{{TP}}{{TP + {name}}} = \frac{{{found}}}{{{found} + {wrong}}} "
            rf"\approx {printed(shares[asked], 3):.3f}",
        ],
        asking=f"task.{asked}",
    )


def push(random: Random) -> Calculation:
    f = random.randrange(10, 300) / 1000
    z, y = np.array([math.log(f / (1 - f))]), np.ones(1)
    steep, gentle = CrossEntropy().slope(z, y).item(), SquaredError().slope(z, y).item()
    return Calculation(
        "push",
        {"f": f},
        steep / gentle,
        {"upside_down": gentle / steep, "slope": steep, "only_f": 1 / f, "sign": -steep / gentle},
        [
            f"f - y = {f:g} - 1 = {steep:g}",
            rf"{steep:g} \times {f:g} \times {1 - f:g} = {gentle:.9g}",
            rf"\frac{{{steep:g}}}{{{gentle:.9g}}} \approx {printed(steep / gentle, 2):.2f}",
        ],
    )
