"""Every step on screen is parsed, and held against definitions that are written out here."""

import re

import pytest
import sympy
from sympy import Matrix, Rational, exp, log, pi, sqrt, symbols

from logit_lab.engine.derivations import NAMES, derivation
from logit_lab.engine.markup import inline, mathml
from logit_lab.engine.words import languages
from tests.app.latex_meaning import Meaning

EXAMPLES = (1, 2, 3)


def binary(labels):
    f, z, b, eta, w1, w2, x1, x2 = symbols("f z b eta w1 w2 x1 x2")
    y = labels[0]
    known = {"f": f, "z": z, "eta": eta, "w1": w1, "x1": x1, "y": y, "n": len(EXAMPLES)}
    likelihood = 1
    for i, label in zip(EXAMPLES, labels, strict=True):
        first, second = symbols(f"x{i}1 x{i}2")
        chance = 1 / (1 + exp(-(w1 * first + w2 * second + b)))
        known |= {f"f{i}": chance, f"y{i}": label, f"x{i}1": first}
        likelihood *= chance if label else 1 - chance
    own = f if y else 1 - f
    known |= {"P(y|x)": own, "L": likelihood, "J": -log(likelihood) / len(EXAMPLES), "ell": -log(own)}
    known |= {r"ell_{\text{CE}}": -log(own), r"ell_{\text{SE}}": (1 - own) ** 2 / 2}
    links = ((f, 1 / (1 + exp(-z))), (z, w1 * x1 + w2 * x2 + b))
    return Meaning(known, {"i": EXAMPLES}, {"j": 1}, links)


def gaussians(k):
    x, share, tilt = Matrix(symbols("x1 x2")), *symbols("share tilt")
    covariance = Matrix([[2, tilt], [tilt, 3]])
    height = 1 / (2 * pi * sqrt(covariance.det()))
    known, joint = {"x": x, "Sigma": covariance, "c": log(height)}, []
    for name, prior in ((1, share), (2, 1 - share)):
        mean = Matrix(symbols(f"m{name}1 m{name}2"))
        density = height * exp(-(x - mean).dot(covariance.LUsolve(x - mean)) / 2)
        known |= {f"mu{name}": mean, f"P(C{name})": prior, f"p(x|C{name})": density}
        joint.append(prior * density)
    z, origin = log(joint[0]) - log(joint[1]), dict.fromkeys(x, 0)
    known |= {"P(C1|x)": joint[0] / sum(joint), "z": z, "b": z.subs(origin), "w": z.diff(x).subs(origin)}
    return Meaning(known, indices={"k": k})


def softmax(classes, true):
    scores = {k: sympy.Symbol(f"z{k}") for k in range(1, classes + 1)}
    log_total, known = log(sum(map(exp, scores.values()))), {}
    for k, z in scores.items():
        known |= {f"z{k}": z, f"f{k}": exp(z - log_total), f"y{k}": int(k == true)}
    known |= {"P(y|x)": known[f"f{true}"], "fy": known[f"f{true}"], "ell": log_total - scores[true]}
    return Meaning(known, {"j": scores, "k": scores}, {"k": true})


def meanings(name, number):
    if name == "gaussians":
        return [gaussians(1), gaussians(2)]
    if name == "softmax":
        # From its fourth step on, it has two classes.
        return [softmax(classes, true) for classes in ((2, 4) if number < 3 else (2,)) for true in (1, 2)]
    return [binary((1, 0, 1)), binary((0, 0, 1))]


def agree(left, right):
    """To 30 places, with a different fraction for each symbol."""
    difference = Matrix([left - right])
    free = sorted(difference.free_symbols, key=str)
    point = {symbol: Rational(3 + i * i % 17, 23 + i).evalf(50) for i, symbol in enumerate(free)}
    return difference.xreplace(point).evalf(50).norm() < 1e-30


def holds(latex, meaning):
    chains = meaning.chains(latex)
    if r"\leftarrow" in latex:
        w, eta, objective = (meaning.symbols[name] for name in ("w1", "eta", "J"))
        return chains[0][0] == w and agree(chains[0][1], w - eta * objective.diff(w))
    return all(agree(first, other) for first, *others in chains for other in others)


STEPS = [
    pytest.param(name, number, step.latex, id=f"{name}-{number + 1}")
    for name in NAMES
    for number, step in enumerate(derivation(name, "en").steps)
]


@pytest.mark.parametrize(("name", "number", "latex"), STEPS)
def test_a_step_is_true_and_would_not_be_with_any_sign_changed(name, number, latex):
    cases = meanings(name, number)
    assert all(holds(latex, case) for case in cases)
    for sign in re.finditer(r"[-+]", latex):
        before, after = latex[: sign.start()], latex[sign.end() :]
        leads = before.rstrip()[-1] in "={("
        altered = before + ("-" if sign[0] == "+" else "" if leads else "+") + after
        assert not all(holds(altered, case) for case in cases), altered


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", NAMES)
def test_every_step_renders_with_its_reason(name, language):
    steps = derivation(name, language).steps
    assert 4 <= len(steps) <= 7
    for step in steps:
        assert mathml(step.latex).startswith("<math")
        assert not set("$*\\") & set(inline(step.reason))
