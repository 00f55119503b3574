"""What is said about a training run, held against SciPy and against runs that follow the advice.

For a longer sweep, set SWEEP_SIZE to the number of settings for each view, and SWEEP_SEED to vary them.
"""

import json
import os
import random
import re
import subprocess
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import logsumexp, softmax

from logit_lab.core.arrays import Floats
from logit_lab.engine.fits import Descent
from logit_lab.engine.words import Problem
from logit_lab.stage.film import Track, encode
from tests.app.test_contract import copy_scripts
from tests.films import VIEW_IDS, film_request, random_query, said, values_at

SIZE, SEED = int(os.environ.get("SWEEP_SIZE", "30")), os.environ.get("SWEEP_SEED", "")
UNREST = {"diverged", "oscillating", "bouncing", "jittering"}
SETTING_OF = {
    "lower_rate": "lr",
    "higher_rate": "lr",
    "more_steps": "steps",
    "calmer_penalty": "l2",
    "lower_penalty": "l2",
}


class Audit:
    """A run's rows and path, measured with none of the app's mathematics."""

    def __init__(self, descent: Descent) -> None:
        self.X, self.y, self.l2 = descent.design.inputs(descent.rows.X), descent.rows.y, descent.l2
        self.path, self.scores = descent.run.path, descent.start.shape[1]
        self.guessing = np.bincount(self.y).max() / len(self.y)

    def z(self, theta: Floats) -> Floats:
        z = theta[0] + self.X @ theta[1:]
        return np.hstack([0 * z, z]) if self.scores == 1 else z

    def loss(self, theta: Floats) -> float:
        z = self.z(theta)
        return float(np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(len(z)), self.y]))

    def height(self, theta: Floats) -> float:
        return self.loss(theta) + self.l2 / 2 * float((theta[1:] ** 2).sum())

    def accuracy(self, theta: Floats) -> float:
        z = self.z(theta)
        return float(np.mean((z[:, 1] >= 0 if self.scores == 1 else z.argmax(axis=1)) == self.y))

    def is_futile(self, theta: Floats, slack: float = 0) -> bool:
        return self.accuracy(theta) - slack < self.guessing + 0.2 * (1 - self.guessing) + 1e-12

    @cached_property
    def heights(self) -> Floats:
        return np.array([self.height(theta) for theta in self.path])

    @property
    def late_rise(self) -> float:
        late = self.heights[(len(self.path) - 1) // 2 :]
        return float((late - np.minimum.accumulate(late)).max())

    def optimum(self, l2: float) -> Floats:
        inputs = np.column_stack([np.ones(len(self.y)), self.X])
        penalty = l2 * np.diag(np.arange(inputs.shape[1]) > 0)
        # BFGS needs coordinates in which the valley is round.
        stacked = np.vstack([inputs / np.sqrt(len(inputs)), np.sqrt(penalty)])
        sizes = np.linalg.norm(stacked, axis=0).clip(min=1e-300)
        _, spread, axes = np.linalg.svd(stacked / sizes, full_matrices=False)
        basis = (axes[spread > 1e-9].T / spread[spread > 1e-9]) / sizes[:, None]
        truth = np.eye(max(2, self.scores))[self.y]

        def value_and_slope(flat: Floats) -> tuple[float, Floats]:
            theta = basis @ flat.reshape(-1, self.scores)
            z = self.z(theta)
            value = (
                np.mean(logsumexp(z, axis=1) - (z * truth).sum(axis=1))
                + (theta * (penalty @ theta)).sum() / 2
            )
            slope = inputs.T @ (softmax(z, axis=1) - truth)[:, -self.scores :] / len(z) + penalty @ theta
            return value, (basis.T @ slope).ravel()

        found = minimize(value_and_slope, np.zeros(basis.shape[1] * self.scores), jac=True, tol=1e-8)
        return basis @ found.x.reshape(-1, self.scores)

    @cached_property
    def floor(self) -> float:
        return self.height(self.optimum(self.l2))

    @cached_property
    def separation(self) -> str:
        """A linear programme makes as many margins as it can reach 1, with none below 0."""
        inputs = np.column_stack([np.ones(len(self.y)), self.X])
        axes, spread, _ = np.linalg.svd(inputs / np.abs(inputs).max(axis=0).clip(min=1e-300), False)
        classes = np.eye(self.y.max() + 1)
        margins = np.array(
            [
                np.kron(row, (classes[label] - classes[rival])[1:])
                for row, label in zip(axes[:, spread > 1e-12 * spread[0]], self.y, strict=True)
                for rival in range(len(classes))
                if rival != label
            ]
        )
        count, weights = margins.shape
        found = linprog(
            np.r_[np.zeros(weights), -np.ones(count)],
            A_ub=np.hstack([-margins, np.eye(count)]),
            b_ub=np.zeros(count),
            bounds=[(None, None)] * weights + [(0, 1)] * count,
        )
        if not found.success:
            return "unknown"
        return "overlap" if -found.fun < 0.5 else "complete" if -found.fun > count - 0.5 else "quasi"


def ending_of(view: str, query: str) -> tuple[list[str], dict[str, Any], Descent]:
    """The last reading's keys without their prefixes, the last frame's values, and the last model."""
    result = film_request(view, query).result()
    values = {name: v.track[-1] if isinstance(v, Track) else v for name, v in result.film.values.items()}
    return [key.split(".")[-1] for key in said(values["reading"])], values, [*result.fits.values()][-1]


def sweep(view: str, size: int = SIZE) -> Iterator[str]:
    seeded = random.Random(view + SEED)
    for _ in range(size):
        query = random_query(film_request(view).view, seeded, junk=0)
        if seeded.random() < 0.03 and view.endswith("train"):
            query["steps"] = seeded.choice(["1000", "3000", "10000"] if size > 100 else ["1000"])
        try:
            film_request(view, urlencode(query)).scene  # noqa: B018
        except Problem:
            continue
        yield urlencode(query)


def check_ending(ending: str, values: dict[str, Any], descent: Descent, audit: Audit) -> None:
    heights, last = audit.heights, audit.path[-1]
    if ending in ("converged", "futile", "held_back"):
        assert heights[-1] - audit.floor < 2e-4
        assert descent.l2 or audit.separation in ("overlap", "unknown")
        assert audit.is_futile(last, slack=1e-9 if ending != "converged" else -1e-9) == (
            ending != "converged"
        )
    if ending == "held_back":
        assert descent.l2 and audit.accuracy(audit.optimum(0)) > audit.accuracy(last)
    if ending == "futile":
        assert audit.is_futile(audit.optimum(0), slack=0.03)
    if ending in ("complete", "quasi"):
        assert not descent.l2 and audit.separation in (ending, "unknown")
    if ending == "separable_crawling":
        assert not descent.l2 and audit.separation != "overlap"
    if ending.startswith(("descending", "crawling")):
        assert heights[-1] - audit.floor > 5e-5
        assert heights[-1] < heights[(len(heights) - 1) // 2] + 1e-12
        assert audit.late_rise < 2e-4 or descent.optimiser == "mini_batch"
    if ending.endswith("crawling"):
        assert values["covered"] >= 0
        assert values["covered"] == pytest.approx(
            (heights[0] - heights[-1]) / (heights[0] - audit.floor), abs=0.01
        )
    if ending == "diverged":
        assert values["step"] == len(audit.path) - 1 < descent.steps and np.abs(last).max() > 1e20
    if ending in ("oscillating", "jittering"):
        assert (np.diff(heights) > 0).any()
    if ending == "bouncing":
        assert audit.late_rise > 5e-5 or audit.height(audit.path[-2:].mean(axis=0)) < heights[-2:].min()
        assert abs(audit.loss(last) - audit.loss(audit.path[-2])) < 0.03 * heights[0]


def check_advice(view: str, query: str, ending: str, remedy: str, advised: float, before: Audit) -> None:
    request = film_request(view, query)
    if remedy == "standardise":
        assert not request.settings.scaling
        change = "scaling=on"
    else:
        name = SETTING_OF[remedy]
        assert advised in next(setting for setting in request.view.settings if setting.name == name).stops
        assert np.sign(advised - request.settings[name]) == (
            1 if remedy in ("higher_rate", "more_steps") else -1
        )
        assert name != "lr" or request.settings.get("optimiser") != "newton"
        change = f"{name}={advised}"
    (new_ending, *_), _, descent = ending_of(view, f"{query}&{change}")
    after = Audit(descent)
    assert new_ending not in UNREST
    if remedy == "standardise":
        assert after.loss(after.path[-1]) < before.loss(before.path[-1])
    elif remedy == "lower_penalty":
        assert after.accuracy(after.path[-1]) > before.accuracy(before.path[-1])
    elif remedy == "lower_rate":
        assert after.heights[-1] < before.heights[(len(before.path) - 1) // 2 :].mean()
    elif remedy != "calmer_penalty":
        assert ending not in UNREST and after.heights[-1] < before.heights[-1]


def check_run(view: str, query: str) -> list[str]:
    reading, values, descent = ending_of(view, query)
    audit = Audit(descent)
    check_ending(reading[0], values, descent, audit)
    if len(reading) == 2:
        check_advice(view, query, reading[0], reading[1], values["advised"], audit)
    return reading


def check_race(view: str, query: str) -> list[str]:
    (reading, *fallen), values, descent = ending_of(view, query)
    audit, arrivals, behind = Audit(descent), {}, []
    for name, racer in film_request(view, query).result().fits.items():
        there = [audit.accuracy(theta) >= values["target"] for theta in racer.run.path]
        if any(there):
            arrivals[name] = there.index(True)
            behind += [name] * (not there[-1])
        assert values[f"{name}_arrival"] == arrivals.get(name)
    if reading == "futile":
        assert values["lowest_loss_accuracy"] == pytest.approx(audit.accuracy(audit.optimum(0)), abs=0.02)
        assert values["guessing"] == audit.guessing
    elif reading == "no_race":
        assert list(arrivals.values()) == [0, 0]
    else:
        assert reading == ("both" if len(arrivals) == 2 else next(iter(arrivals), "neither"))
    if reading != "futile":
        assert fallen == (["both"] if len(behind) == 2 else behind)
    return [reading, *fallen]


def check_gradient(view: str, query: str) -> list[str]:
    result = film_request(view, query).result()
    values, audit = result.film.values, Audit(result.fits["logistic"])
    best, endings = (
        audit.optimum(audit.l2),
        [said(one)[0].removeprefix("reading.") for one in values["readings"]],
    )
    f = softmax(audit.z(best), axis=1)[:, 1]
    sharpest = np.linalg.eigvalsh(audit.X.T * f * (1 - f) @ audit.X / len(f)).max() + audit.l2
    for rate, path, covered, ending in zip(
        values["rates"], values["paths"], values["shares_covered"], endings, strict=True
    ):
        thetas = np.insert(path, 0, values["bias"], axis=1)[..., None]
        top, end = audit.height(thetas[0]), audit.height(thetas[-1])
        assert covered == pytest.approx((top - end) / (top - audit.height(best)), abs=1e-4, rel=1e-4)
        assert (covered > 0.995) == (ending in ("converges", "cannot_rest"))
        if covered > 0.995:
            assert (rate * sharpest > 2) == (ending == "cannot_rest")
        elif ending == "oscillates":
            just_short = thetas[1:] - 1e-4 * np.diff(thetas, axis=0)
            assert any(audit.height(a) < audit.height(b) for a, b in zip(just_short, thetas[1:], strict=True))
        else:
            assert covered >= 0
    return sorted(set(endings))


def check_surface(view: str, query: str) -> list[str]:
    result = film_request(view, query).result()
    for name, ball in result.fits.items():
        audit, values = Audit(ball), result.film.values
        assert values[f"{name}_accuracy"].track[-1] == pytest.approx(audit.accuracy(audit.path[-1]))
        assert values[f"{name}_moved"].track[-1] == pytest.approx(
            np.linalg.norm(audit.path[-1] - audit.path[0])
        )
    return ["rolled"]


@pytest.mark.parametrize(
    ("view", "check", "share"),
    [
        ("binary/train", check_run, 1),
        ("multiclass/train", check_run, 0.3),
        ("multiclass/digits", check_run, 0.04),
        ("loss_comparison/race", check_race, 0.3),
        ("loss_comparison/surface", check_surface, 0.2),
        ("binary/gradient", check_gradient, 0.2),
    ],
)
def test_every_claim_holds(view, check, share):
    false = []
    for query in sweep(view, round(share * SIZE)):
        try:
            check(view, query)
        except AssertionError as error:
            false.append(f"{query}: {error}")
    assert not false, "\n".join(false)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "reading"),
    [
        ("lr=50&steps=1000&prior=0.9", ["oscillating", "lower_rate"]),
        ("data=penguins&lr=300", ["oscillating", "lower_rate"]),
        ("data=penguins&lr=1000&steps=30", ["oscillating", "lower_rate"]),
        ("data=penguins&lr=100&steps=30", ["descending", "lower_rate"]),
        ("lr=30", ["bouncing", "lower_rate"]),
        ("data=iris&pair=0,1&lr=0.001", ["separable_crawling", "higher_rate"]),
        ("prior=0.2&l2=0.3", ["held_back", "lower_penalty"]),
        ("l2=3", ["diverged", "calmer_penalty"]),
        ("lr=0.0001&steps=10000", ["crawling", "higher_rate"]),
        ("scaling=off&degree=3&lr=0.0001", ["oscillating", "standardise"]),
        ("scaling=off&lr=0.01", ["oscillating", "standardise"]),
        ("data=breast_cancer&seed=200&lr=0.02&degree=8", ["descending", "higher_rate"]),
        ("optimiser=newton&steps=1", ["descending", "more_steps"]),
    ],
)
def test_the_cause_is_named_and_the_advice_helps(query, reading):
    assert check_run("binary/train", query) == reading


def test_digits_diverge_at_the_last_frame_only():
    query = "lr=100&l2=0.1"
    assert check_run("multiclass/digits", query)[0] == "diverged"
    assert ending_of("multiclass/digits", query)[1]["step"] == 63
    assert said(film_request("multiclass/digits", query).result().film.values["reading"].track[0]) == [
        "reading"
    ]


def test_the_race_on_xor_speaks_only_of_the_line_with_the_lowest_loss():
    assert check_race("loss_comparison/race", "data=xor") == ["futile"]
    assert "lowest cross-entropy" in film_request("loss_comparison/race").header.words["reading.futile"]


def test_a_racer_that_falls_back_is_said_to_at_every_frame():
    values = film_request("loss_comparison/race", "lr=1000&start=15").result().film.values
    assert ["reading.both", "fallen.cross_entropy"] in map(said, values["reading"].track)
    for frame, reading in enumerate(values["reading"].track):
        behind = [
            name
            for name in ("cross_entropy", "squared_error")
            if values[f"{name}_arrival"] is not None
            and values[f"{name}_arrival"] <= values["step"].track[frame]
            and values[f"{name}_accuracy"].track[frame] < values["target"]
        ]
        assert said(reading)[1:] == [f"fallen.{name}" for name in (["both"] if len(behind) == 2 else behind)]


@pytest.mark.parametrize(("query", "shape"), [("", "shape.bowl"), ("data=iris&pair=0,1", "shape.slope")])
def test_a_loss_with_no_bottom_is_not_called_a_bowl(query, shape):
    assert said(values_at("loss_comparison/surface", query)["shape"]) == [shape]


@pytest.mark.slow
def test_no_view_warns_of_the_rows_that_it_separates_on_purpose(recwarn):
    for view in VIEW_IDS:
        film_request(view, "data=gaussians&noise=0.1&l2=0&steps=10&reveal=on").result()
    assert not recwarn.list


def test_a_path_on_the_minimum_is_not_called_unsettled():
    values = values_at("binary/gradient")
    assert said(values["readings"][list(values["rates"]).index(25)]) == ["reading.cannot_rest"]


def test_the_clock_of_the_gradient_runs_over_the_step():
    film = film_request("binary/gradient").result().film
    assert (film.clock.over, film.clock.frames, [dial.name for dial in film.dials]) == ("step", 31, ["lr"])


PRINT_UPDATES = """
import { readFileSync } from "node:fs";
import { at, unpack } from "./stage/web/film.js";
import { Words } from "./web/words.js";
import { follow } from "./views/binary/gradient.js";
const [film, templates] = readFileSync(0, "utf8").split("\\n").map((line) => unpack(JSON.parse(line)));
for (const lr of film.values.rates)
  for (const step of film.values.step.track) {
    const values = { ...at(film.values, step), lr };
    Object.assign(values, follow(values));
    console.log(new Words(templates).plain(values.formula, values));
  }
"""


@pytest.mark.usefixtures("node")
@pytest.mark.parametrize(("query", "diverges"), [("", False), ("noise=0.3&steps=100", True)])
def test_the_printed_update_adds_up(tmp_path, query, diverges):
    copy_scripts(tmp_path)
    (tmp_path / "updates.js").write_text(PRINT_UPDATES)
    request = film_request("binary/gradient", query)
    given = f"{encode(request.result().film).decode()}\n{json.dumps(request.header.words)}"
    done = subprocess.run(
        ["node", "updates.js"], cwd=tmp_path, input=given, capture_output=True, encoding="utf-8", check=True
    )
    assert len(done.stdout.splitlines()) > 1000
    assert ("10^" in done.stdout) == diverges
    for line in done.stdout.splitlines():
        inside = re.sub(r"10\^\{\d+\}", "", line).replace("−", "-")
        w1, w2, rate, slope1, slope2, *result = map(float, re.findall(r"-?[\d.]+", inside))
        assert [w1 - rate * slope1, w2 - rate * slope2] == pytest.approx(result, abs=0.005), line
