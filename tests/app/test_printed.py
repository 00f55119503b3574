"""Printed sums add up by hand, and readings agree with SciPy, in the views that are worked by dragging.

The text comes from the stage's own scripts, under Node. PRINTED_FILMS=300 makes it a long sweep.
"""

import math
import os
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from scipy.optimize import brentq, linprog, minimize
from scipy.special import expit, log_expit, softmax
from scipy.stats import qmc

from logit_lab import views
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import FRAMING, as_text
from logit_lab.engine.words import Problem
from logit_lab.stage.film import encode
from tests.app.test_contract import case_of, copy_scripts, play
from tests.films import film_request, random_query

pytestmark = pytest.mark.usefixtures("node")

FILMS = int(os.environ.get("PRINTED_FILMS", "6"))
DRAGS = 10
NUMBER = r"[<>]? ?−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?"
Screen = dict[str, Any]


def numbers(text: str) -> list[str]:
    """A term's minus sign is joined to its number."""
    return [found.strip(" ,") for found in re.findall(NUMBER, text.replace("− ", "−"))]


def read(text: str) -> float:
    """A bound such as >0.999 counts as the 0 or 1 that it is next to."""
    value = float(re.sub("[<>, ]", "", text).replace("−", "-"))
    return round(value) if text[0] in "<>" else value


def assert_prints(value: float, text: str, slack: float = 0) -> None:
    if text[0] in "<>":
        bound = read(text[1:])
        assert value < bound if text[0] == "<" else value > bound, (value, text)
        return
    digits, _, power = text.replace("−", "-").partition("e")
    unit = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
    assert abs(value - read(text)) <= 0.5000001 * unit + slack, (value, text)


def assert_uncertain(*texts: str) -> None:
    assert all(text[0] in "<>" or 0 < read(text) < 1 for text in texts), texts


def assert_sums(terms: list[str], total: str) -> None:
    assert_prints(sum(map(read, terms)), total)


def check_function(request: FilmRequest, screen: Screen) -> None:
    w1, x1, w2, x2, b, z = numbers(screen["formula"][0])
    (f,) = numbers(screen["formula"][1])
    assert_prints(read(w1) * read(x1) + read(w2) * read(x2) + read(b), z)
    assert_prints(expit(read(z)), f)
    assert_uncertain(f)

    (name, line), *_ = request.result().fits.items()
    rows, settings, reading = request.scene.train, request.settings, screen["reading"]
    assert name == "by_hand"
    assert_prints(line.predict_proba(np.array([[settings.probe_x, settings.probe_y]]))[0, 1], f)
    inputs = np.column_stack([np.ones(len(rows.y)), request.scene.scaler.apply(rows.X)])
    signed = inputs * (2 * rows.y - 1)[:, None]

    def loss(theta: Any) -> float:
        return -log_expit(signed @ theta).mean()

    own = loss([settings.b, settings.w1, settings.w2])
    if settings.w1 == settings.w2 == 0:
        assert "no boundary" in reading
        return assert_prints(own, numbers(reading)[-1])
    assert_prints(own, numbers(reading)[0])
    margin = -linprog(-signed.sum(axis=0), -signed, np.zeros(len(signed)), bounds=(-1, 1)).fun
    assert ("no line is best" in reading) == (margin > 1e-6)
    if "best possible" in reading:
        assert_prints(minimize(loss, np.zeros(3), tol=1e-9).fun, numbers(reading)[1], 1e-5)


def check_likelihood(request: FilmRequest, screen: Screen) -> None:
    """From the exports, so that they are held to the screen too."""
    result, reading = request.result(), screen["reading"]
    rows, terms, right, printed = result.scene.train, {}, {}, {}
    for name, formula in zip("AB", screen["formula"], strict=True):
        line, panel = result.fits[f"line_{name.lower()}"], screen["panels"][name.lower()]
        z = line.model.scores(line.scaler.apply(rows.X))[:, 0]
        terms[name], right[name] = -log_expit(z * (2 * rows.y - 1)), np.sum((z >= 0) == rows.y)
        product, printed[name] = numbers(formula)
        assert_prints(terms[name].mean(), printed[name])
        assert numbers(panel["title"]) == [str(right[name]), str(len(z))]
        assert_uncertain(*(label["text"] for label in panel["labels"]))
        log_product = -screen["clock"] * terms[name].mean() / math.log(10)
        assert ("→ 0" in formula) == (log_product < -323.607)
        digits, _, power = product.partition("e")
        if "→ 0" not in formula:
            assert_prints(10 ** (log_product - read(power or "0")), digits)
    assert ("too small" in reading) == any("→ 0" in formula for formula in screen["formula"])
    assert bool(re.search(r"\btie\b", reading)) == (printed["A"] == printed["B"])
    if printed["A"] != printed["B"]:
        better, worse = sorted("AB", key=lambda name: terms[name].sum())
        assert re.search(f"line {better} (finds|is better|still wins)", reading)
        if "too small" not in reading:
            assert ("Equal accuracy" in reading) == (right["A"] == right["B"])
            assert_prints(100 * terms[worse].max() / terms[worse].sum(), numbers(reading)[-1])


def check_evaluate(request: FilmRequest, screen: Screen) -> None:
    scene = request.scene
    y = scene.held_out.y
    called = request.result().fits["logistic"].predict_proba(scene.held_out.X)[:, 1] >= screen["clock"]
    found, _, false_alarms, *precision = numbers(screen["formula"][0])
    assert (read(found), read(false_alarms)) == (y[called].sum(), (1 - y[called]).sum())
    if called.any():
        assert_prints(100 * y[called].mean(), precision[0])
    else:
        assert not precision
    top, bottom, recall = numbers(screen["formula"][1])
    assert (top, read(bottom)) == (found, y.sum())
    assert_prints(100 * read(top) / read(bottom), recall)
    accuracy, baseline = re.findall(f"({NUMBER})%", screen["reading"])
    assert_prints(100 * np.mean(called == y), accuracy.strip())
    assert_prints(100 * np.mean(y == np.bincount(scene.train.y).argmax()), baseline.strip())


def check_fraction(formula: str) -> str:
    """Gives the printed result."""
    z, terms, rest = re.search(r"e\^\{(.*?)\}\}\{(.*?)\}(.*)", formula).groups()
    *lead, f = numbers(rest)
    assert_prints(math.exp(read(z)) / sum(map(read, numbers(terms))), f)
    if lead:
        assert_prints(expit(read(lead[0])), f)
    assert_uncertain(f)
    return f


def check_softmax(request: FilmRequest, screen: Screen) -> None:
    settings, panels = request.settings, screen["panels"]
    f = check_fraction(screen["formula"][0])
    assert_prints(-math.log(read(f)), numbers(screen["formula"][1])[-1])
    bars = {name: [bar["text"] for bar in panels[name]["bars"]] for name in ("sigmoids", "powers", "softmax")}
    for name, texts in bars.items():
        assert_sums(texts, numbers(panels[name]["title"])[-1])
    assert_uncertain(*bars["sigmoids"], *bars["softmax"])
    # Softmax "has not moved": it is that of the scores before the shift.
    z = np.array([settings[f"z{i + 1}"] for i in range(settings.k)])
    assert_prints(softmax(z)[settings.truth - 1], f)
    for probability, text in zip(softmax(z), bars["softmax"], strict=True):
        assert_prints(probability, text)
    if settings.k > 2:
        assert ("has not moved" in screen["reading"]) == (settings.shift != 0)
        assert_prints(expit(z + settings.shift).sum(), numbers(screen["reading"])[settings.shift != 0])
    if "favours" in screen["reading"]:
        assert re.findall("C(.)", screen["reading"]) == ["₁₂₃₄₅"[i] for i in np.flatnonzero(z == z.max())]


def check_train(request: FilmRequest, screen: Screen) -> None:
    f = check_fraction(screen["formula"][0])
    bars = screen["panels"]["probe"]["bars"]
    if "top score" in screen["formula"][0]:
        assert "e^{0.00}" in screen["formula"][0]
    assert_prints(max(bar["y"] for bar in bars), f)
    for bar in bars:
        assert_prints(100 * bar["y"], bar["text"].rstrip("%"))


def check_one_vs_rest(request: FilmRequest, screen: Screen) -> None:
    for formula in screen["formula"]:
        *terms, total = numbers(formula)
        assert_sums(terms, total)
        assert_uncertain(*terms)
    scene, fits = request.scene, request.result().fits
    if len(scene.class_names) == 2:
        assert "cannot disagree" in screen["reading"]
        assert numbers(screen["formula"][0])[-1] == "1.00"
        assert not screen["panels"]["separate"]["labels"]
        return

    def scores(name: str, places: Any) -> Any:
        return fits[name].model.scores(scene.scaler.apply(np.array(places)))

    places = qmc.scale(qmc.Sobol(2, seed=0).random_base2(15), scene.box[::2], scene.box[1::2])
    claims = (scores("one_vs_rest", places) > 0).sum(axis=1)
    twice, nobody, *accuracies = numbers(screen["reading"])
    assert_prints(100 * np.mean(claims > 1), twice, 0.2)
    assert_prints(100 * np.mean(claims == 0), nobody, 0.2)
    for name, text in zip(("one_vs_rest", "softmax"), accuracies, strict=True):
        assert_prints(100 * np.mean(scores(name, scene.held_out.X).argmax(axis=1) == scene.held_out.y), text)
    for label in screen["panels"]["separate"]["labels"]:
        claimed = (scores("one_vs_rest", [[label["x"], label["y"]]]) > 0).sum()
        assert claimed == {"claimed twice": 2, "nobody": 0}[label["text"]]


def check_slope(request: FilmRequest, screen: Screen) -> None:
    first, second, product = numbers(screen["formula"][1])[-3:]
    f = expit(screen["clock"])
    assert_prints(read(first) * read(second), product)
    assert_prints((f - 1) * f * (1 - f), product)
    assert read(product)
    assert first == numbers(screen["formula"][0])[-1]
    if "ease off" not in screen["reading"]:
        assert_prints(1 / (f * (1 - f)), numbers(screen["reading"].partition("The factor")[0])[-1])


CHECKS: dict[str, Callable[[FilmRequest, Screen], None]] = {
    "binary/function": check_function,
    "binary/likelihood": check_likelihood,
    "binary/evaluate": check_evaluate,
    "multiclass/softmax": check_softmax,
    "multiclass/train": check_train,
    "multiclass/one_vs_rest": check_one_vs_rest,
    "loss_comparison/slope": check_slope,
}


def dragged(request: FilmRequest, seeded: random.Random) -> FilmRequest:
    """The same film, with its live settings where a hand could leave them."""
    left, right, bottom, top = request.scene.box if request.scene else (0, 1, 0, 1)
    reach = {"x": (left, right), "y": (bottom, top), "shift_a": (-2, 2), "shift_b": (-2, 2), "step": (0, 300)}
    query = dict(request.query)
    for setting in (setting for setting in request.view.settings if setting.live and setting not in FRAMING):
        place = setting.name.startswith(("probe_", "point_"))
        low, high = reach.get(setting.name[-1] if place else setting.name, (setting.low, setting.high))
        value = seeded.uniform(low, high)
        if setting.name == "factors":
            value = high ** seeded.random()
        if not place:
            value = seeded.choice([round(value, 1), round(value, 1), round(value, 3), max(low, 0), high])
        query[setting.key] = as_text(int(value) if isinstance(setting.step, int) else float(value))
    return replace(request, query=query)


def screens(view_id: str, folder: Path) -> Iterator[tuple[FilmRequest, Screen]]:
    view, seeded, cases, requests = views.find(*view_id.split("/")), random.Random(view_id), [], []
    for query in [{}, *(random_query(view, seeded, junk=0) for _ in range(FILMS))]:
        request = FilmRequest(view, query, "en")
        try:
            film = encode(request.result().film)
        except Problem:
            continue
        requests.append([dragged(request, seeded) for _ in range(DRAGS)])
        cases.append(replace(case_of(request, film), live=[one.live for one in requests[-1]]))
    for group, (_, shown) in zip(requests, play(cases, copy_scripts(folder), "printed.mjs"), strict=True):
        yield from zip(group, shown, strict=True)


@pytest.mark.parametrize("view_id", CHECKS)
def test_what_is_printed_is_true(view_id: str, tmp_path: Path) -> None:
    faults = []
    for request, screen in screens(view_id, tmp_path):
        try:
            CHECKS[view_id](request, screen)
        except AssertionError as fault:
            faults.append(f"{request.query}\n{screen['formula']} {screen['reading']}\n{fault}")
    assert not faults, f"{len(faults)} faults, such as\n" + "\n\n".join(faults[:3])


def test_a_fraction_says_when_the_top_score_is_taken_away(tmp_path: Path) -> None:
    requests = [film_request("multiclass/train", f"probe_x={x}&probe_y={x}") for x in (1, 30)]
    case = replace(
        case_of(requests[0], encode(requests[0].result().film)), live=[one.live for one in requests]
    )
    ((_, shown),) = play([case], copy_scripts(tmp_path), "printed.mjs")
    assert ["top score" in screen["formula"][0] for screen in shown] == [False, True]


def test_lines_that_tie_have_no_winner(tmp_path: Path) -> None:
    def lead(shift: float) -> float:
        result = film_request("binary/likelihood", f"shift_a={shift}").result()
        rows = result.scene.train
        a, b = (result.fits[name].predict_proba(rows.X) for name in ("line_a", "line_b"))
        return np.log(a / b)[np.arange(len(rows.y)), rows.y].sum()

    level = f"shift_a={brentq(lead, 0, 3, xtol=1e-7)}"
    requests = [film_request("binary/likelihood", f"{level}&factors={rows}") for rows in (12, 6000)]
    case = replace(
        case_of(requests[0], encode(requests[0].result().film)), live=[one.live for one in requests]
    )
    ((_, shown),) = play([case], copy_scripts(tmp_path), "printed.mjs")
    for request, screen in zip(requests, shown, strict=True):
        assert "lines tie" in screen["reading"]
        check_likelihood(request, screen)


def screen_of(view_id: str, query: str, language: str, folder: Path) -> Screen:
    request = film_request(view_id, query)
    case = replace(case_of(request, encode(request.result().film)), live=[request.live])
    words = {"en": replace(request, language=language).header.words}
    ((_, (screen,)),) = play([replace(case, words=words)], copy_scripts(folder), "printed.mjs")
    return screen


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_both_verdicts_say_whose_probability_they_give(language: str, tmp_path: Path) -> None:
    reading = screen_of("generative/naive_bayes", "reveal=on&l2=0.1&step=1000", language, tmp_path)["reading"]
    assert reading.count("C₂") >= 2
    assert len(re.findall(r"P\(C₁\) = 0\.[0-4]", reading)) == 2


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_the_race_gives_each_rate_and_its_title_claims_none(language: str, tmp_path: Path) -> None:
    formula = screen_of("loss_comparison/race", "lr=0.1&boost=30", language, tmp_path)["formula"]
    assert [part.partition("η = ")[2] for part in formula] == ["0.1", "3"]
    assert "η" not in film_request("loss_comparison/race", language=language).words("question")


@pytest.mark.parametrize(("language", "mean"), [("en", "mean"), ("zh", "平均"), ("vi", "trung bình")])
def test_the_loss_beside_the_probe_is_called_a_mean(language: str, mean: str, tmp_path: Path) -> None:
    assert mean in screen_of("multiclass/train", "", language, tmp_path)["formula"][1]


def test_the_neuron_says_whose_probability_f_is(tmp_path: Path) -> None:
    assert "P(pass)" in screen_of("binary/function", "data=exams", "en", tmp_path)["formula"][1]
