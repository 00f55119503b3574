"""The loss, and the way down it."""

import math
from random import Random

import numpy as np

from logit_lab.core import links
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.objective import make_objective
from logit_lab.core.optimisers import batch_descent
from logit_lab.practice.calculations.figures import factor, printed, tenths
from logit_lab.practice.calculations.question import Calculation


def charge(random: Random) -> Calculation:
    f, y = random.randrange(1, 200) / 200, random.randrange(2)
    p, z = f if y else 1 - f, np.array([math.log(f / (1 - f))])
    own, other = CrossEntropy().value(z, np.array([[y], [1 - y]]))
    # For a small p, −ln(1 − p) is so near p that one reply has to serve for both slips.
    mix_ups = {"other": other} | ({"probability": p} if p >= 0.2 else {})
    return Calculation(
        "charge",
        {"f": f},
        own,
        {"sign": -own, "base_10": own / math.log(10), **mix_ups},
        [f"p = f = {f:g}" if y else f"p = 1 - {f:g} = {p:g}", rf"-\ln {p:g} \approx {own:.3f}"],
        asking="task.passed" if y else "task.failed",
    )


def cross_entropy(random: Random) -> Calculation:
    y = np.array(random.sample([0, 1, random.randrange(2)], 3))
    f = np.array([random.randrange(1, 20) / 20 for _ in y])
    z, own = np.log(f / (1 - f))[:, None], np.where(y, f, 1 - f)
    charges = CrossEntropy().value(z, y[:, None])
    loss, shown = charges.mean(), [printed(one, 3) for one in charges]
    return Calculation(
        "cross_entropy",
        {"y": ", ".join(map(str, y)), "f": ", ".join(f"{p:g}" for p in f)},
        loss,
        {"sign": -loss, "sum": charges.sum(), "base_10": loss / math.log(10), "label": -np.log(f).mean()},
        [
            f"p = ({', '.join(f'{p:g}' for p in own)})",
            rf"-\ln p \approx ({', '.join(f'{one:.3f}' for one in shown)})",
            rf"J \approx \frac{{{' + '.join(f'{one:.3f}' for one in shown)}}}{{3}} "
            rf"\approx {printed(sum(shown) / 3, 2):.2f}",
        ],
    )


def downhill_step(random: Random) -> Calculation:
    w, rate = tenths(random, -2, 2), random.choice((0.2, 0.3, 0.4, 0.5))
    here, rise = random.randrange(50, 100) / 100, tenths(random, -0.9, 0.9) / 10
    there, slope = printed(here + rise, 2), rise / 0.1
    moved = printed(w - rate * slope, 9)
    return Calculation(
        "downhill_step",
        {"w": w, "next": printed(w + 0.1, 1), "here": here, "there": there, "rate": rate},
        moved,
        {"sign": w + rate * slope, "slope": slope, "no_rate": w - slope, "rise": w - rate * rise},
        [
            rf"\frac{{{there:.2f} - {here:.2f}}}{{0.1}} = {slope:g}",
            rf"{w:g} - {rate:g} \times {factor(slope)} = {moved:g}",
        ],
    )


def gradient_step(random: Random) -> Calculation:
    x = np.array(random.sample((-2, -1, 1, 2, 3), 2), float)
    y, w, rate = np.array(random.sample((0, 1), 2)), tenths(random, -1, 1), random.choice((0.2, 0.5, 2))
    objective, theta = make_objective(x[:, None], y), np.array([[0], [w]])
    slope, moved = objective.gradient(theta)[1, 0], next(batch_descent(objective, theta, rate))[1, 0]
    f = links.sigmoid(w * x)
    shown = np.array([printed(fi, 3) for fi in f])
    shown_slope = printed(((shown - y) * x).mean(), 3)
    terms = " + ".join(rf"({shown[i]:.3f} - {y[i]}) \times {factor(x[i])}" for i in range(2))
    return Calculation(
        "gradient_step",
        {"x1": f"{x[0]:g}", "x2": f"{x[1]:g}", "y1": y[0], "y2": y[1], "w": w, "rate": rate},
        moved,
        {
            "sign": w + rate * slope,
            "sum": w - 2 * rate * slope,
            "no_rate": w - slope,
            "no_x": w - rate * (f - y).mean(),
            "slope": slope,
        },
        [
            rf"f = (\sigma({w * x[0]:g}), \sigma({w * x[1]:g})) \approx ({f[0]:.3f}, {f[1]:.3f})",
            rf"\frac{{{terms}}}{{2}} \approx {shown_slope:.3f}",
            rf"w \leftarrow {w:g} - {rate:g} \times {factor(shown_slope)} "
            rf"\approx {printed(w - rate * shown_slope, 2):.2f}",
        ],
    )
