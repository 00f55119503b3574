"""The race of the optimisers, against SciPy and a count of the examples that each one reads."""

from unittest.mock import patch

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_expit

from logit_lab.core.objective import Objective
from tests.films import film_request, said, values_at

RACE = "binary/optimisers"
ENDS = [
    "",
    "lr=10&stretch=10",
    "lr=0.01&stretch=1&steps=5",
    "batch=1&clock=examples&steps=5",
    "rows=12&batch=100",
]
OTHER_DATA = ["data=iris&pair=0,1", "data=xor&lr=1", "data=penguins&clock=examples&steps=30&batch=50"]


@pytest.mark.parametrize("query", [*ENDS, *OTHER_DATA, *(e.query for e in film_request(RACE).view.exercises)])
def test_whoever_is_said_to_arrive_gets_there_and_stays(query: str) -> None:
    fits, values = film_request(RACE, query).result().fits, values_at(RACE, query)
    batch = fits["batch"]
    X, signs, bias = batch.design.inputs(batch.rows.X), 2 * batch.rows.y - 1, batch.start[0, 0]

    def loss(w: np.ndarray) -> float:
        return float(-log_expit(signs * (X @ w + bias)).mean() + batch.l2 / 2 * w @ w)

    lowest = minimize(loss, np.zeros(2), tol=1e-12).fun
    arrivals = {}
    for name, fit in fits.items():
        assert np.ptp(fit.run.path[:, 0]) == 0, "The path leaves the slice that the map shows."
        gaps = np.array([loss(w) for w in fit.run.path[:, 1:, 0]]) - lowest
        away = np.flatnonzero(gaps > (1 - values["covered"]) * gaps[0])[-1]
        if f"arrived.{name}" not in said(values["formula"]):
            assert away + 1 > 0.9 * fit.run.steps
            continue
        n, arrivals[name] = len(X), values[f"{name}_arrival"]
        cost = {"newton": 3 * n, "mini_batch": n / np.ceil(n / fit.batch_size)}.get(name, n)
        assert arrivals[name] == pytest.approx((away + 1) * (cost if "examples" in query else 1), abs=2)
    first = [name for name, time in arrivals.items() if time == min(arrivals.values())]
    assert said(values["reading"])[0] == "reading." + ["none", "first", "tie"][min(2, len(first))]
    assert len(first) != 1 or said(values["winner"]) == [f"name.{first[0]}"]


@pytest.mark.parametrize(
    ("query", "fate"),
    [("", ["plain.behind"]), ("stretch=10&lr=0.5", ["plain.overshoots"]), ("stretch=1&lr=0.5", [])],
)
def test_the_reading_says_why_plain_descent_is_not_in_the_list(query: str, fate: list[str]) -> None:
    assert said(values_at(RACE, query)["reading"])[1:] == fate


def test_the_clock_counts_the_examples_in_the_mini_batches() -> None:
    with patch.object(Objective, "on_rows", autospec=True, side_effect=Objective.on_rows) as batches:
        values = values_at(RACE, "clock=examples&batch=7&steps=5")
    sizes = [len(call.args[1]) for call in batches.call_args_list]
    assert max(sizes) == 7 and sum(sizes) == values["time"] == 5 * 200


def test_the_answers_to_the_exercises() -> None:
    examples, stretched, correlated = (exercise.query for exercise in film_request(RACE).view.exercises)
    values = values_at(RACE, examples)
    assert (values["mini_batch_arrival"], values["newton_arrival"], values["time"]) == (1650, 1200, 20_000)
    assert "arrived.batch" not in said(values["formula"])
    assert film_request(RACE, stretched).result().fits["batch"].run.overshoots
    assert "arrived.batch" not in said(values_at(RACE, stretched)["formula"])
    assert values_at(RACE, f"{stretched}&stretch=1")["batch_arrival"] == 37
    assert said(values_at(RACE, correlated)["formula"])[1:] == ["arrived.newton"]
