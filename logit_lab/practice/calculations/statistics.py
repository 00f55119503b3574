"""What a weight means, and how sure it is."""

import math
from random import Random

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.inference import Z_95
from logit_lab.practice.calculations.figures import printed, tenths
from logit_lab.practice.calculations.question import Calculation


def odds_ratio(random: Random) -> Calculation:
    w, step = random.choice([k for k in range(-25, 26) if k]) / 100, random.choice((2, 3, 4, 5, 10))
    f = LinearModel(np.array([[w]]), np.zeros(1)).predict_proba([[0], [step]])
    before, after = f[:, 1] / f[:, 0]
    return Calculation(
        "odds_ratio",
        {"w": w, "b": tenths(random, -3, 3), "step": step},
        after / before,
        {
            "log_odds": w * step,
            "one_unit": math.exp(w),
            "added": step * math.exp(w),
            "sign": before / after,
            "base_10": 10 ** (w * step),
        },
        [rf"{w:g} \times {step} = {w * step:g}", rf"e^{{{w * step:g}}} \approx {after / before:.3f}"],
    )


def standard_error(random: Random) -> Calculation:
    w, n, root = tenths(random, 0.3, 2), random.choice((20, 30, 40, 50, 100)), random.randint(2, 5)
    after, reach = random.randrange(5, 25) / 100, round(Z_95, 2)
    before, top = printed(after * root, 2), w + reach * after
    return Calculation(
        "standard_error",
        {"w": w, "error": before, "n": n, "times": root**2},
        top,
        {
            "no_root": w + reach * before / root**2,
            "unchanged": w + reach * before,
            "one_error": w + after,
            "lower": w - reach * after,
        },
        [
            rf"\frac{{{before:g}}}{{\sqrt{{{root**2}}}}} = {after:g}",
            rf"{w:g} + {reach:g} \times {after:g} \approx {printed(top, 2):.2f}",
        ],
    )
