"""Calculations to do by hand, with new numbers for each seed. `core` gives every answer."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np

from logit_lab.core import LinearModel, fit_bernoulli, metrics
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.objective import make_objective
from logit_lab.core.optimisers import batch_descent
from logit_lab.engine.words import Words
from logit_lab.practice.typed import is_within

TOLERANCE = 0.01


@dataclass(frozen=True)
class Calculation:
    """Its words are under `name` in practice/calculations.toml."""

    name: str
    given: Mapping[str, object]
    answer: float
    # Where each of the usual mistakes leads.
    slips: Mapping[str, float]
    # The worked solution in LaTeX, one line for each of the words' `steps`.
    working: Sequence[str]
    asking: str = "task"

    def slip(self, value: float) -> str | None:
        return next((slip for slip, to in self.slips.items() if is_within(value, to, TOLERANCE)), None)

    def say(self, language: str, key: str) -> str:
        """Markdown: the `title`, the `hint`, or `slip.<name>`."""
        return words(language).plain(f"{self.name}.{key}", **self.given)

    def task(self, language: str) -> str:
        return self.say(language, self.asking)

    def solution(self, language: str) -> list[str]:
        return [f"{self.say(language, f'steps.{i}')} ${line}$" for i, line in enumerate(self.working)]

    @property
    def is_fair(self) -> bool:
        """No typed number can be taken for two things, and a guess of 0 is never right."""
        values = (self.answer, *self.slips.values())
        apart = all(abs(one - other) > 2.2 * TOLERANCE for one, other in combinations(values, 2))
        return apart and abs(self.answer) > 5 * TOLERANCE


def words(language: str) -> Words:
    return Words(language, ("practice/calculations",))


def _tenths(random: Random, low: float, high: float) -> float:
    """Never 0."""
    return random.choice([k for k in range(round(10 * low), round(10 * high) + 1) if k]) / 10


def _factor(value: float) -> str:
    return f"({value:g})" if value < 0 else f"{value:g}"


def _printed(value: float, places: int) -> float:
    """Rounded as by hand, with a half going up. Each line of working goes on from these figures."""
    return round(float(value) + math.copysign(1e-10, value), places) + 0


def _sigmoid(random: Random) -> Calculation:
    w1, w2, b = (_tenths(random, -1.5, 1.5) for _ in range(3))
    x1, x2 = (random.choice((-2, -1, 1, 2, 3)) for _ in range(2))
    z = LinearModel(np.array([[w1], [w2]]), np.array([b])).scores([[x1, x2]]).round(9).item() + 0
    f, flipped, unbiased = sigmoid(np.array([z, -z, z - b])).tolist()
    return Calculation(
        "sigmoid",
        {"w1": w1, "w2": w2, "b": b, "x1": x1, "x2": x2},
        f,
        {"sign": flipped, "no_bias": unbiased, "score": z},
        [
            rf"z = {w1:g} \times {_factor(x1)} + {_factor(w2)} \times {_factor(x2)} + {_factor(b)} = {z:g}",
            rf"f = \frac{{1}}{{1 + e^{{{0 - z:g}}}}} \approx {f:.3f}",
        ],
    )


def _cross_entropy(random: Random) -> Calculation:
    y = np.array(random.sample([0, 1, random.randrange(2)], 3))
    f = np.array([random.randrange(1, 20) / 20 for _ in y])
    z, own = np.log(f / (1 - f))[:, None], np.where(y, f, 1 - f)
    costs = CrossEntropy().value(z, y[:, None])
    loss, shown = costs.mean(), [_printed(cost, 3) for cost in costs]
    return Calculation(
        "cross_entropy",
        {"y": ", ".join(map(str, y)), "f": ", ".join(f"{p:g}" for p in f)},
        loss,
        {"sign": -loss, "sum": costs.sum(), "base_10": loss / math.log(10), "label": -np.log(f).mean()},
        [
            f"p = ({', '.join(f'{p:g}' for p in own)})",
            rf"-\ln p \approx ({', '.join(f'{cost:.3f}' for cost in shown)})",
            rf"J \approx \frac{{{' + '.join(f'{cost:.3f}' for cost in shown)}}}{{3}} "
            rf"\approx {_printed(sum(shown) / 3, 2):.2f}",
        ],
    )


def _gradient_step(random: Random) -> Calculation:
    x = np.array(random.sample((-2, -1, 1, 2, 3), 2), float)
    y, w, rate = np.array(random.sample((0, 1), 2)), _tenths(random, -1, 1), random.choice((0.2, 0.5, 2))
    objective, theta = make_objective(x[:, None], y), np.array([[0], [w]])
    slope, moved = objective.gradient(theta)[1, 0], next(batch_descent(objective, theta, rate))[1, 0]
    f = sigmoid(w * x)
    shown = np.array([_printed(fi, 3) for fi in f])
    shown_slope = _printed(((shown - y) * x).mean(), 3)
    terms = " + ".join(rf"({shown[i]:.3f} - {y[i]}) \times {_factor(x[i])}" for i in range(2))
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
            rf"w \leftarrow {w:g} - {rate:g} \times {_factor(shown_slope)} "
            rf"\approx {_printed(w - rate * shown_slope, 2):.2f}",
        ],
    )


def _softmax(random: Random) -> Calculation:
    z, k = np.array(random.sample(range(-3, 7), 3)) / 2, random.randrange(3)
    powers, f = np.exp(z), softmax(z)[k]
    shown = [_printed(power, 3) for power in powers]
    return Calculation(
        "softmax",
        {"z": ", ".join(f"{score:g}" for score in z), "k": k + 1},
        f,
        {
            "sigmoid": sigmoid(z)[k],
            "no_powers": z[k] / z.sum() if z.sum() else math.nan,
            "sign": softmax(-z)[k],
            "not_itself": powers[k] / (powers.sum() - powers[k]),
        },
        [
            rf"e^z \approx ({', '.join(f'{power:.3f}' for power in shown)})",
            rf"f_{k + 1} \approx \frac{{{shown[k]:.3f}}}{{{' + '.join(f'{p:.3f}' for p in shown)}}} "
            rf"\approx {_printed(shown[k] / sum(shown), 2):.2f}",
        ],
    )


def _naive_bayes(random: Random) -> Calculation:
    sizes = random.sample((4, 5, 8, 10, 12, 20), 2)
    yeses = [[random.randrange(1, size) for _ in range(2)] for size in sizes]
    X = np.vstack([np.arange(size)[:, None] < counts for size, counts in zip(sizes, yeses, strict=True)])
    y, n = np.repeat([0, 1], sizes), sum(sizes)
    model = fit_bernoulli(X, y)
    posterior, joint = model.predict_proba([[1, 1]])[0], model.priors * model.chances.prod(axis=1)
    (n1, n2), ((a1, b1), (a2, b2)) = sizes, yeses
    spam, real = (_printed(p, 5) for p in joint)
    products = [
        rf"\frac{{{size}}}{{{n}}} \times \frac{{{a}}}{{{size}}} \times \frac{{{b}}}{{{size}}} \approx {p:.5f}"
        for size, (a, b), p in zip(sizes, yeses, (spam, real), strict=True)
    ]
    return Calculation(
        "naive_bayes",
        {"n1": n1, "a1": a1, "b1": b1, "n2": n2, "a2": a2, "b2": b2},
        posterior[0],
        {
            "no_prior": fit_bernoulli(X, y, priors=[0.5, 0.5]).predict_proba([[1, 1]])[0, 0],
            "joint": joint[0],
            "likelihood": model.chances[0].prod(),
            "other": posterior[1],
        },
        [
            *products,
            rf"\frac{{{spam:.5f}}}{{{spam:.5f} + {real:.5f}}} "
            rf"\approx {_printed(spam / (spam + real), 2):.2f}",
        ],
    )


def _odds_ratio(random: Random) -> Calculation:
    w, step = random.choice([k for k in range(-25, 26) if k]) / 100, random.choice((2, 3, 4, 5, 10))
    f = LinearModel(np.array([[w]]), np.zeros(1)).predict_proba([[0], [step]])
    before, after = f[:, 1] / f[:, 0]
    return Calculation(
        "odds_ratio",
        {"w": w, "b": _tenths(random, -3, 3), "step": step},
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


def _precision_recall(random: Random) -> Calculation:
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
            rf"\approx {_printed(shares[asked], 3):.3f}",
        ],
        asking=f"task.{asked}",
    )


KINDS: dict[str, Callable[[Random], Calculation]] = {
    "sigmoid": _sigmoid,
    "cross_entropy": _cross_entropy,
    "gradient_step": _gradient_step,
    "softmax": _softmax,
    "naive_bayes": _naive_bayes,
    "odds_ratio": _odds_ratio,
    "precision_recall": _precision_recall,
}


def calculation(name: str, seed: int) -> Calculation:
    random = Random(f"{name} {seed}")
    while not (drawn := KINDS[name](random)).is_fair:
        pass
    return drawn
