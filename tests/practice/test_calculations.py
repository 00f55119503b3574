"""Each answer and slip is worked out again from the numbers that the student sees, without `core`."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations, product
from math import exp, log, log10, sqrt

import numpy as np
import pytest

from logit_lab.engine.markup import inline
from logit_lab.engine.words import languages
from logit_lab.practice.calculations import KINDS, TOLERANCE, calculation, words

SEEDS = range(400)


def sigma(z):
    return 1 / (1 + exp(-z))


def numbers(text):
    return [float(part) for part in text.split(",")]


def sigmoid(w1, w2, b, x1, x2):
    z = w1 * x1 + w2 * x2 + b
    return sigma(z), {"sign": 1 / (1 + exp(z)), "no_bias": sigma(z - b), "score": z}


def cross_entropy(y, f):
    own = [p if label else 1 - p for label, p in zip(numbers(y), numbers(f), strict=True)]
    total = -sum(map(log, own))
    slips = {"sign": -total / 3, "sum": total, "base_10": -sum(map(log10, own)) / 3}
    return total / 3, slips | {"label": -sum(map(log, numbers(f))) / 3}


def gradient_step(x1, x2, y1, y2, w, rate):
    rows = [(float(x1), y1), (float(x2), y2)]
    total = sum((sigma(w * x) - y) * x for x, y in rows)
    slips = {"sign": w + rate * total / 2, "sum": w - rate * total, "no_rate": w - total / 2}
    slips |= {"slope": total / 2, "no_x": w - rate * sum(sigma(w * x) - y for x, y in rows) / 2}
    return w - rate * total / 2, slips


def softmax(z, k):
    others = numbers(z)
    own = others.pop(k - 1)
    return exp(own) / (exp(own) + sum(map(exp, others))), {
        "sigmoid": sigma(own),
        "no_powers": own / (own + sum(others)),
        "sign": exp(-own) / sum(exp(-score) for score in numbers(z)),
        "not_itself": exp(own) / sum(map(exp, others)),
    }


def naive_bayes(n1, a1, b1, n2, a2, b2):
    spam, real, prior = Fraction(a1 * b1, n1**2), Fraction(a2 * b2, n2**2), Fraction(n1, n1 + n2)
    posterior = prior * spam / (prior * spam + (1 - prior) * real)
    slips = {"no_prior": spam / (spam + real), "joint": prior * spam, "likelihood": spam}
    return posterior, slips | {"other": 1 - posterior}


def odds_ratio(w, b, step):
    before, after = (sigma(w * x + b) / (1 - sigma(w * x + b)) for x in (1, 1 + step))
    slips = {"log_odds": w * step, "one_unit": exp(w), "added": step * exp(w), "sign": exp(-w * step)}
    return after / before, slips | {"base_10": 10 ** (w * step)}


def precision_recall(found, missed, alarms, cleared, asked):
    everyone = found + missed + alarms + cleared
    shares = {"precision": found / (found + alarms), "recall": found / (found + missed)}
    return shares.pop(asked), shares | {"accuracy": (found + cleared) / everyone, "all": found / everyone}


def accuracy(bar, passed, failed):
    said = [[int(a) + int(b) - bar for a, b in re.findall(r"(\d+),\s(\d+)", who)] for who in (passed, failed)]
    everyone = said[0] + said[1]
    n, right = len(everyone), sum(over > 0 for over in said[0]) + sum(over < 0 for over in said[1])
    assert 5 <= n <= 8
    assert 0 not in everyone
    slips = {"wrong": (n - right) / n, "passed": len(said[0]) / n, "count": right}
    return right / n, slips | {"called": sum(over > 0 for over in everyone) / n}


def score(w1, w2, b, x1, x2):
    dot = w1 * x1 + w2 * x2
    slips = {"no_bias": dot, "swapped": w1 * x2 + w2 * x1 + b, "minus": dot + abs(b)}
    return dot + b, slips | {"added": w1 + x1 + w2 + x2 + b}


def charge(f, asked):
    p = f if asked == "passed" else 1 - f
    slips = {"sign": log(p), "base_10": -log10(p), "other": -log(1 - p)}
    return -log(p), slips | ({"probability": p} if p >= 0.2 else {})


def downhill_step(w, next, here, there, rate):
    slope = (there - here) / (next - w)
    slips = {"sign": w + rate * slope, "slope": slope, "no_rate": w - slope}
    return w - rate * slope, slips | {"rise": w - rate * (there - here)}


def push(f):
    times = 1 / (f * (1 - f))
    return times, {"upside_down": 1 / times, "slope": f - 1, "only_f": 1 / f, "sign": -times}


def border(a, b, c):
    za, zb, zc = (eval("lambda x: " + re.sub(r"(\d)x", r"\1*x", line)) for line in (a, b, c))
    (x,) = (k / 2 for k in range(-20, 21) if za(k / 2) == zb(k / 2))
    assert zc(x) < za(x)
    return x, {"sign": -x, "upside_down": 1 / x, "score": za(x), "zero": za(0) / (za(0) - za(1))}


def posterior(prior, passed, failed):
    chance = prior * passed / (prior * passed + (1 - prior) * failed)
    slips = {"no_prior": passed / (passed + failed), "joint": prior * passed, "density": passed}
    return chance, slips | {"other": 1 - chance}


def estimates(d, classes, asked):
    means = len(list(product(range(classes), range(d))))
    shared = d + (len(list(combinations(range(d), 2))) if asked == "covariances" else 0)
    slips = {"one_class": d + shared, "only_spread": shared, "not_shared": means + classes * shared}
    return means + shared, slips | ({"pairs_twice": means + d * d} if asked == "covariances" else {})


def standard_error(w, error, n, times):
    new = error * sqrt(n) / sqrt(n * times)
    slips = {"no_root": w + 1.96 * error / times, "unchanged": w + 1.96 * error, "one_error": w + new}
    return w + 1.96 * new, slips | {"lower": w - 1.96 * new}


def crude_odds_ratio(m1, m2, m3, m4, w1, w2, w3, w4):
    men, women = Fraction(m1 + m3, m1 + m2 + m3 + m4), Fraction(w1 + w3, w1 + w2 + w3 + w4)
    ratio, within = men / (1 - men) / (women / (1 - women)), Fraction(m1 * w2, m2 * w1)
    assert within == Fraction(m3 * w4, m4 * w3)
    return ratio, {
        "within": within,
        "risk_ratio": men / women,
        "upside_down": 1 / ratio,
        "odds": men / (1 - men),
    }


def p_value(smaller, bigger, drops):
    drop, lucky = round(smaller - bigger, 1), np.array(numbers(drops))
    slips = {"below": np.mean(lucky < drop), "count": np.sum(lucky >= drop), "drop": drop}
    return np.mean(lucky >= drop), slips | {"deviance": np.mean(lucky >= bigger)}


def by_hand(drawn):
    asked = drawn.asking.partition(".")[2]
    assert asked in drawn.task("en")
    return globals()[drawn.name](**drawn.given, **({"asked": asked} if asked else {}))


@pytest.mark.parametrize("name", KINDS)
def test_the_solution_passes_and_each_slip_is_named(name):
    for seed in SEEDS:
        drawn = calculation(name, seed)
        answer, slips = by_hand(drawn)
        assert drawn.answer == pytest.approx(float(answer))
        assert drawn.slips == pytest.approx({slip: float(value) for slip, value in slips.items()})
        meanings = {"right": drawn.answer, **drawn.slips}
        for meant, typed in {"right": drawn.working[-1].split()[-1], **slips}.items():
            near = [key for key, to in meanings.items() if abs(round(float(typed), 2) - to) <= TOLERANCE]
            assert near == [meant]


def evaluated(latex):
    for pattern, python in (
        (r"e\^\{(.*?)\}", r"exp(\1)"),
        (r"\\sqrt\{(.*?)\}", r"sqrt(\1)"),
        (r"\\ln ([\d.]+)", r"log(\1)"),
        (r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))"),
        (r"\\times", "*"),
        (r"\\sigma", "sigma"),
    ):
        latex = re.sub(pattern, python, latex)
    return eval(latex)


@pytest.mark.parametrize("name", KINDS)
def test_the_printed_sums_add_up(name):
    for seed in SEEDS:
        compared = 0
        for line in calculation(name, seed).working:
            *before, result = re.split(r" = | \\approx | \\leftarrow ", line)
            if before and re.search(r"\\(frac|times|sigma|ln \d)|e\^\{|^[\d.]+ [-+] [\d.()-]+$", before[-1]):
                for value, printed in zip(
                    np.atleast_1d(evaluated(before[-1])), re.findall(r"-?[\d.]+", result), strict=True
                ):
                    exact = Decimal(f"{value:.11f}")
                    rounded = exact.quantize(Decimal(printed), ROUND_HALF_UP) if "approx" in line else exact
                    assert rounded == Decimal(printed), line
                compared += 1
        assert compared


def test_the_bold_totals_are_those_that_the_rule_gets_right():
    for seed in SEEDS:
        drawn = calculation("accuracy", seed)
        passed, failed = (
            [int(total) for total in re.findall(r"bf\{(\d+)", line)] for line in drawn.working[:2]
        )
        assert max(failed, default=0) < drawn.given["bar"] < min(passed, default=200)
        assert f"{{{len(passed)} + {len(failed)}}}" in drawn.working[2]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", KINDS)
def test_every_sentence_is_there_and_renders(name, language):
    used = set()
    for seed in range(8):
        drawn = calculation(name, seed)
        keys = {"title", "hint", drawn.asking, *(f"slip.{slip}" for slip in drawn.slips)}
        for text in [*(drawn.say(language, key) for key in keys), *drawn.solution(language)]:
            assert not re.search(r"\$|\*\*|\[\[|np\.", inline(text)), text
        used |= keys | {f"steps.{i}" for i in range(len(drawn.working))}
    assert used == words(language).under(f"{name}.").keys()


@pytest.mark.parametrize("name", KINDS)
def test_a_seed_repeats_and_others_differ(name):
    assert calculation(name, 5) == calculation(name, 5)
    assert len({calculation(name, seed).task("en") for seed in range(50)}) > 35
