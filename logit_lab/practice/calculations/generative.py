"""Describing each class, and turning that round with Bayes' rule."""

import math
from random import Random

import numpy as np

from logit_lab.core import fit_bernoulli, links
from logit_lab.practice.calculations.figures import printed
from logit_lab.practice.calculations.question import Calculation


def naive_bayes(random: Random) -> Calculation:
    sizes = random.sample((4, 5, 8, 10, 12, 20), 2)
    yeses = [[random.randrange(1, size) for _ in range(2)] for size in sizes]
    X = np.vstack([np.arange(size)[:, None] < counts for size, counts in zip(sizes, yeses, strict=True)])
    y, n = np.repeat([0, 1], sizes), sum(sizes)
    model = fit_bernoulli(X, y)
    chance, joint = model.predict_proba([[1, 1]])[0], model.priors * model.chances.prod(axis=1)
    (n1, n2), ((a1, b1), (a2, b2)) = sizes, yeses
    spam, real = (printed(p, 5) for p in joint)
    products = [
        rf"\frac{{{size}}}{{{n}}} \times \frac{{{a}}}{{{size}}} \times \frac{{{b}}}{{{size}}} \approx {p:.5f}"
        for size, (a, b), p in zip(sizes, yeses, (spam, real), strict=True)
    ]
    return Calculation(
        "naive_bayes",
        {"n1": n1, "a1": a1, "b1": b1, "n2": n2, "a2": a2, "b2": b2},
        chance[0],
        {
            "no_prior": fit_bernoulli(X, y, priors=[0.5, 0.5]).predict_proba([[1, 1]])[0, 0],
            "joint": joint[0],
            "likelihood": model.chances[0].prod(),
            "other": chance[1],
        },
        [
            *products,
            rf"\frac{{{spam:.5f}}}{{{spam:.5f} + {real:.5f}}} "
            rf"\approx {printed(spam / (spam + real), 2):.2f}",
        ],
    )


def posterior(random: Random) -> Calculation:
    prior = random.randrange(2, 19) / 20
    heights = np.array(random.sample(range(5, 60), 2)) / 100
    joint = np.array([prior, 1 - prior]) * heights
    passes, fails = links.softmax(np.log(joint))
    return Calculation(
        "posterior",
        {"prior": prior, "passed": heights[0], "failed": heights[1]},
        passes,
        {"no_prior": heights[0] / heights.sum(), "joint": joint[0], "density": heights[0], "other": fails},
        [
            rf"{prior:g} \times {heights[0]:g} = {joint[0]:g}",
            rf"(1 - {prior:g}) \times {heights[1]:g} = {joint[1]:g}",
            rf"\frac{{{joint[0]:g}}}{{{joint[0]:g} + {joint[1]:g}}} \approx {printed(passes, 2):.2f}",
        ],
    )


def estimates(random: Random) -> Calculation:
    d, classes, with_pairs = random.randint(3, 30), random.randint(2, 6), random.random() < 0.5
    means, pairs = classes * d, math.comb(d, 2) if with_pairs else 0
    total = means + d + pairs
    slips = {
        "one_class": 2 * d + pairs,
        "only_spread": d + pairs,
        "not_shared": means + classes * (d + pairs),
    }
    spread = rf"{d} + \frac{{{d} \times {d - 1}}}{{2}} = {d + pairs}" if with_pairs else str(d)
    return Calculation(
        "estimates",
        {"d": d, "classes": classes},
        total,
        slips | ({"pairs_twice": total + pairs} if with_pairs else {}),
        [rf"{classes} \times {d} = {means}", spread, f"{means} + {d + pairs} = {total}"],
        asking="task.covariances" if with_pairs else "task.variances",
    )
