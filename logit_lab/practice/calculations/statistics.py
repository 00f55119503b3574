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


def crude_odds_ratio(random: Random) -> Calculation:
    """Both departments have the same odds ratio, and the women mostly try the hard one."""
    within, easy, hard = random.choice((0.5, 1)), random.randint(3, 5), random.randint(2, 4)
    men, women = ((2 * random.randint(3, 6), 2 * random.randint(1, 2))[::way] for way in (1, -1))
    # Admitted and rejected: in the easy department, and in the hard one.
    m = (round(within * easy * men[0]), men[0], round(within * men[1]), hard * men[1])
    w = (easy * women[0], women[0], women[1], hard * women[1])
    his, hers = ((a + c) / (b + d) for a, b, c, d in (m, w))
    top, bottom = printed(his, 4), printed(hers, 4)
    return Calculation(
        "crude_odds_ratio",
        {f"{who}{i}": n for who, counts in (("m", m), ("w", w)) for i, n in enumerate(counts, 1)},
        his / hers,
        {
            "within": within,
            "risk_ratio": (m[0] + m[2]) / sum(m) / ((w[0] + w[2]) / sum(w)),
            "upside_down": hers / his,
            "odds": his,
        },
        [
            rf"\frac{{{m[0]} + {m[2]}}}{{{m[1]} + {m[3]}}} \approx {top:.4f}",
            rf"\frac{{{w[0]} + {w[2]}}}{{{w[1]} + {w[3]}}} \approx {bottom:.4f}",
            rf"\frac{{{top:.4f}}}{{{bottom:.4f}}} \approx {printed(top / bottom, 2):.2f}",
        ],
    )


def p_value(random: Random) -> Calculation:
    bigger, drop = tenths(random, 1, 5), tenths(random, 0.6, 2.5)
    # With one weight added, a lucky drop is the square of a Gaussian.
    lucky = [round(random.gauss() ** 2, 1) for _ in range(10)]
    beyond = sum(one >= drop for one in lucky)
    return Calculation(
        "p_value",
        {
            "smaller": round(bigger + drop, 1),
            "bigger": bigger,
            "drops": ", ".join(f"{one:.1f}" for one in lucky),
        },
        beyond / 10,
        {
            "below": 1 - beyond / 10,
            "count": beyond,
            "drop": drop,
            "deviance": sum(one >= bigger for one in lucky) / 10,
        },
        [rf"{bigger + drop:.1f} - {bigger:.1f} = {drop:g}", rf"\frac{{{beyond}}}{{10}} = {beyond / 10:g}"],
    )
