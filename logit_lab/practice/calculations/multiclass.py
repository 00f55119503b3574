"""More than two classes."""

import math
from random import Random

import numpy as np

from logit_lab.core import links
from logit_lab.practice.calculations.figures import factor, printed
from logit_lab.practice.calculations.question import Calculation


def softmax(random: Random) -> Calculation:
    z, k = np.array(random.sample(range(-3, 7), 3)) / 2, random.randrange(3)
    powers, f = np.exp(z), links.softmax(z)[k]
    shown = [printed(power, 3) for power in powers]
    return Calculation(
        "softmax",
        {"z": ", ".join(f"{score:g}" for score in z), "k": k + 1},
        f,
        {
            "sigmoid": links.sigmoid(z)[k],
            "no_powers": z[k] / z.sum() if z.sum() else math.nan,
            "sign": links.softmax(-z)[k],
            "not_itself": powers[k] / (powers.sum() - powers[k]),
        },
        [
            rf"e^z \approx ({', '.join(f'{power:.3f}' for power in shown)})",
            rf"f_{k + 1} \approx \frac{{{shown[k]:.3f}}}{{{' + '.join(f'{p:.3f}' for p in shown)}}} "
            rf"\approx {printed(shown[k] / sum(shown), 2):.2f}",
        ],
    )


def border(random: Random) -> Calculation:
    # C has the least or the greatest weight, so that it too wins somewhere.
    wa, wb, wc = sorted(random.sample((-4, -3, -2, -1, 1, 2, 3, 4), 3), reverse=random.random() < 0.5)
    x, ba = random.choice([k for k in range(-8, 9) if k]) / 2, random.randint(-5, 5)
    z = wa * x + ba
    bb, bc = z - wb * x, math.floor(z - wc * x) - random.randint(1, 3)
    a, b, c = _line(wa, ba), _line(wb, bb), _line(wc, bc)
    return Calculation(
        "border",
        {"a": a, "b": b, "c": c},
        x,
        {"sign": -x, "upside_down": 1 / x, "score": z, "zero": -ba / wa},
        [f"{a} = {b}", rf"x = \frac{{{bb:g} - {factor(ba)}}}{{{wa} - {factor(wb)}}} = {x:g}"],
    )


def _line(w: int, b: float) -> str:
    term = {1: "x", -1: "-x"}.get(w, f"{w}x")
    return f"{term} {'-' if b < 0 else '+'} {abs(b):g}" if b else term
