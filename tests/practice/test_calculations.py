"""Each answer and slip is worked out again from the numbers that the student sees, without `core`."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import exp, log, log10

import numpy as np
import pytest

from logit_lab.engine.markup import inline
from logit_lab.engine.words import languages
from logit_lab.practice.calculations import KINDS, TOLERANCE, calculation, words
from logit_lab.practice.typed import is_within, typed_number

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


def by_hand(drawn):
    asked = re.findall(r"\*\*(\w+)\*\*", drawn.task("en"))
    return globals()[drawn.name](**drawn.given, **({"asked": asked[0]} if asked else {}))


@pytest.mark.parametrize("name", KINDS)
def test_the_solution_passes_and_each_slip_is_named(name):
    for seed in SEEDS:
        drawn = calculation(name, seed)
        answer, slips = by_hand(drawn)
        assert drawn.answer == pytest.approx(float(answer))
        assert slips.keys() == drawn.slips.keys()
        printed = float(drawn.working[-1].split()[-1])
        assert is_within(printed, drawn.answer, TOLERANCE)
        assert drawn.slip(printed) is None
        for slip, value in slips.items():
            assert not is_within(round(float(value), 2), drawn.answer, TOLERANCE)
            assert drawn.slip(round(float(value), 2)) == slip


def evaluated(latex):
    for pattern, python in (
        (r"e\^\{(.*?)\}", r"exp(\1)"),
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
            if re.search(r"\\(frac|times|sigma)|e\^\{", before[-1]):
                for value, printed in zip(
                    np.atleast_1d(evaluated(before[-1])), re.findall(r"-?[\d.]+", result), strict=True
                ):
                    exact = Decimal(f"{value:.11f}")
                    rounded = exact.quantize(Decimal(printed), ROUND_HALF_UP) if "approx" in line else exact
                    assert rounded == Decimal(printed), line
                compared += 1
        assert compared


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
    assert len({calculation(name, seed).task("en") for seed in range(50)}) > 40


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 0.43)
            for text in ("0.43", "0,43", " .43 ", "43%", "43 %", "+0.43", "4.3E-1", "０。４３", "４３％")
        ),
        *((text, -1.5) for text in ("-1.5", "−1,5", "– 1.5", "-3/2", "3 / -2", "-0,3/0,2", "-150%")),
        *((f"0.731{space}058", 0.731058) for space in " \t\u00a0\u2009\u202f\u3000\u200b"),
        *((f"{minus}2", -2) for minus in "-‐‑‒–—―−﹣－﹘⁻₋˗➖"),
        *((text, 0.73) for text in ("≈0.73", "p = 0.73", "~.73", "P(y=1|x) ≈ 0,73", "ｐ＝０．７３", "= 73%")),
        *((text, 0.73) for text in ("0.73.", "0.73…", "0. 73", "(0.73)", "$0.73$", "0·73", "٠٫٧٣")),
        *((text, 0.73) for text in ("About 0.73", "约0.73。", "khoảng 0,73", "7.3 × 10^-1", "73÷100")),
        *((text, 2.5) for text in ("2.5x", "2.5 times", "2.5倍", "5/2 = 2.5", "Answer: 2.5")),
        ("3/7", 3 / 7),
        ("2.", 2),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert typed_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "half",
        "1/0",
        "nan",
        "inf",
        "1e999",
        "1 2",
        "1,2,3",
        "1/2/3",
        "1½",
        "2²",
        "1_0",
        "1" * 41,
        "p =",
        "p >= 0.5",
        "p != 1",
        "0.5 0.3",
        "1 1/2",
        "0.7-0.8",
        "1-p",
        "3:1",
        "2x3",
    ],
)
def test_what_is_not_a_number(text):
    assert typed_number(text) is None


def test_the_ends_of_a_tolerance_count():
    assert is_within(0.44, 0.43, 0.01)
    assert not is_within(0.4401, 0.43, 0.01)
