"""From two marks to a probability."""

from random import Random

import numpy as np

from logit_lab.core import LinearModel, links, metrics
from logit_lab.practice.calculations.figures import factor, printed, tenths
from logit_lab.practice.calculations.question import Calculation


def accuracy(random: Random) -> Calculation:
    n, bar = random.randint(5, 8), random.randrange(105, 140, 10)
    # Marks in tens, so that no total ties with the bar.
    pairs = [
        (one, two) for one in range(30, 100, 10) for two in range(30, 100, 10) if abs(one + two - bar) < 40
    ]
    y = np.zeros(n, bool)
    while not 2 <= y.sum() <= n - 2:
        marks = np.array(random.sample(pairs, n))
        totals = marks.sum(axis=1)
        called = totals >= bar
        y = called ^ np.isin(range(n), random.sample(range(n), random.randint(1, (n - 1) // 2)))
    passed, failed = (
        ", ".join(f"({one},\N{NO-BREAK SPACE}{two})" for one, two in marks[who]) for who in (y, ~y)
    )
    share, found, cleared = float(metrics.accuracy(y, called)), (y & called).sum(), (~y & ~called).sum()
    return Calculation(
        "accuracy",
        {"bar": bar, "passed": passed, "failed": failed},
        share,
        {"wrong": 1 - share, "passed": y.mean(), "called": called.mean(), "count": found + cleared},
        [
            *(
                r",\ ".join(rf"\mathbf{{{t}}}" if (t >= bar) == label else str(t) for t in totals[y == label])
                for label in (True, False)
            ),
            rf"\frac{{{found} + {cleared}}}{{{n}}} \approx {printed(share, 3):.3f}",
        ],
    )


def score(random: Random) -> Calculation:
    w1, w2 = (k / 100 for k in random.sample(range(2, 13), 2))
    x1, x2 = random.sample(range(30, 100, 10), 2)
    b = -round(60 * (w1 + w2)) + random.randint(-1, 1)
    z, swapped = LinearModel(np.array([[w1], [w2]]), np.array([b])).scores([[x1, x2], [x2, x1]])[:, 0]
    return Calculation(
        "score",
        {"w1": w1, "w2": w2, "b": b, "x1": x1, "x2": x2},
        z,
        {"no_bias": z - b, "swapped": swapped, "minus": z - 2 * b, "added": w1 + x1 + w2 + x2 + b},
        [
            rf"{w1:g} \times {x1} + {w2:g} \times {x2} = {z - b:g}",
            f"z = {z - b:g} + {factor(b)} = {z:g}",
        ],
    )


def sigmoid(random: Random) -> Calculation:
    w1, w2, b = (tenths(random, -1.5, 1.5) for _ in range(3))
    x1, x2 = (random.choice((-2, -1, 1, 2, 3)) for _ in range(2))
    z = LinearModel(np.array([[w1], [w2]]), np.array([b])).scores([[x1, x2]]).round(9).item() + 0
    f, flipped, unbiased = links.sigmoid(np.array([z, -z, z - b])).tolist()
    return Calculation(
        "sigmoid",
        {"w1": w1, "w2": w2, "b": b, "x1": x1, "x2": x2},
        f,
        {"sign": flipped, "no_bias": unbiased, "score": z},
        [
            rf"z = {w1:g} \times {factor(x1)} + {factor(w2)} \times {factor(x2)} + {factor(b)} = {z:g}",
            rf"f = \frac{{1}}{{1 + e^{{{0 - z:g}}}}} \approx {f:.3f}",
        ],
    )
