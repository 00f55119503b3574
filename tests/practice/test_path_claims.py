"""What the path says will happen, does. Each figure is taken from the unit's own picture."""

import numpy as np
import pytest

from logit_lab.engine.exercise import at_the_end, on_screen
from logit_lab.engine.words import Words
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS

special = pytest.importorskip("scipy.special", reason="needs the development extras: .[dev]")
WORDS = Words("en", ("practice/path",))


def seen(unit, **changes):
    return UNITS[unit].picture.request(changes)


def before(unit):
    return UNITS[unit].unrevealed.request({})


def test_the_probe_starts_on_the_line():
    request = seen("score")
    probe = np.array([[request.settings.probe_x, request.settings.probe_y]])
    assert request.result().fits["by_hand"].predict_proba(probe)[0, 1] == pytest.approx(0.5, abs=0.001)


def test_only_the_bias_rises_from_0_to_3():
    first, then = before("bias").settings, seen("bias").settings
    assert (first.b, then.b, first.w1, first.w2) == (0, 3, then.w1, then.w2)


def test_the_loss_by_hand_is_the_mean_cross_entropy():
    request = exercises()["path/by_hand"].picture.request({"w1": "3", "w2": "3", "b": "0"})
    X, y = request.scene.train.X, request.scene.train.y
    z = 3 * ((X - X.mean(axis=0)) / X.std(axis=0)).sum(axis=1)
    assert exercises()["path/by_hand"].check.measure(request)["loss"] == pytest.approx(
        -special.log_expit(np.where(y, z, -z)).mean()
    )


def test_two_lines_have_one_accuracy_and_the_confident_mistake_costs_more():
    request = seen("likelihood")
    X, y, fits = request.scene.train.X, request.scene.train.y, request.result().fits
    a, b = (fits[name].predict_proba(X)[np.arange(len(y)), y] for name in ("line_a", "line_b"))
    assert (a > 0.5).sum() == (b > 0.5).sum()
    assert b.min() < a.min() and b.prod() < a.prod()


def test_the_hardest_pulls_are_from_the_wrong_side_and_they_shrink():
    run = seen("gradient").result().fits["logistic"].run
    X, y = run.objective.inputs, run.objective.targets[:, 0]
    first, last = (np.abs(y - special.expit(X @ run.path[i, :, 0])) for i in (0, -1))
    length = np.linalg.norm(X[:, 1:], axis=1)
    assert (first[np.argsort(first * length)[-5:]] > 0.5).all()
    assert (last * length).sum() < (first * length).sum() / 2


def test_the_rates_crawl_arrive_and_oscillate_from_40():
    values = on_screen(seen("rate"))
    endings = {rate: said[0].say for rate, said in zip(values["rates"], values["readings"], strict=True)}
    assert (before("rate").settings.lr, seen("rate").settings.lr, values["steps"]) == (0.1, 5, 30)
    assert (endings[0.1], endings[5]) == ("reading.crawls", "reading.converges")
    goal = exercises()["path/oscillate"]
    assert [goal.check.measure(goal.picture.request({"lr": lr}))["oscillates"] for lr in ("30", "40")] == [
        False,
        True,
    ]


def test_a_line_on_xor_says_about_a_half_everywhere():
    request = seen("xor")
    assert at_the_end(request)["train_accuracy"] == pytest.approx(0.5, abs=0.05)
    assert request.result().fits["logistic"].predict_proba(request.scene.train.X) == pytest.approx(
        0.5, abs=0.1
    )


def test_newton_arrives_first_and_then_those_with_speed():
    arrivals = {
        name: at or np.inf for name, at in on_screen(seen("optimisers")).items() if "_arrival" in name
    }
    ranked = [name.removesuffix("_arrival") for name in sorted(arrivals, key=arrivals.get)]
    assert (len(ranked), ranked[0], set(ranked[1:3])) == (5, "newton", {"momentum", "adam"})


def test_a_lower_threshold_finds_more_and_raises_more_alarms():
    high, low = on_screen(before("threshold")), on_screen(seen("threshold"))
    assert (high["threshold"], low["threshold"]) == (0.5, 0.2)
    assert low["found"] > high["found"] and low["false_alarms"] > high["false_alarms"]


def test_a_rare_class_is_mostly_missed():
    values = on_screen(seen("rare"))
    assert values["baseline"] == pytest.approx(0.9)
    assert 0.9 < values["test_accuracy"] < 0.92
    assert values["recall"] < 0.5


def test_cross_entropy_pushes_far_harder():
    request = seen("slope")
    curves = request.result().tables["curves"]
    at = np.abs(curves["z"] - request.settings.z).argmin()
    assert f"{special.expit(request.settings.z):.3f}" in WORDS("unit.slope.question")
    assert curves["cross_entropy_slope_y1"][at] / curves["squared_error_slope_y1"][at] > 100


def test_the_figures_of_the_race():
    values = on_screen(seen("race"))
    figures = f"{values['cross_entropy_arrival']} steps to get {values['target']:.0%} right"
    assert figures in WORDS("unit.race.question")
    assert f"needs {values['squared_error_arrival']} steps" in WORDS("unit.race.text")


def test_the_sigmoids_add_up_to_more_than_one():
    settings = seen("softmax").settings
    assert settings.k == 3
    assert special.expit([settings.z1, settings.z2, settings.z3]).sum() > 1.5


def test_the_gaussians_draw_another_straight_line():
    assert seen("gaussians").settings.covariance == "shared"
    assert on_screen(seen("gaussians"))["angle"] > 3


def test_naive_bayes_says_the_second_class():
    values = on_screen(seen("bayes"))
    assert (values["fraction"], values["second"]) == ("3/7", "12/13 · 1/3 · 1/3")


def test_the_assumption_helps_until_there_is_much_data():
    request = seen("assumptions")
    errors = request.result().tables["errors"]
    lead = dict(zip(errors["size"], errors["logistic"] - errors["generative"], strict=True))
    assert (request.settings.dimensions, request.settings.correlation, request.settings.size) == (20, 0, 40)
    assert lead[40] > 0.04 and lead[1000] < 0.005


def test_the_log_odds_are_straight():
    curve = seen("odds").result().tables["odds"]
    assert np.corrcoef(curve["x"], special.logit(curve["probability"]))[0, 1] == pytest.approx(-1)


def test_about_95_of_100_intervals_catch_the_truth():
    values = on_screen(seen("uncertainty"))
    assert values["usable"] == 100
    assert 92 <= values["caught"] <= 98


def test_degree_6_overfits():
    request = seen("overfitting")
    values = on_screen(request)
    assert (request.settings.degree, request.settings.l2) == (6, values["penalties"][0])
    assert values["validation_losses"][5, 0] > 100 * values["training_losses"][5, 0]


def test_two_hidden_units_learn_xor():
    request = seen("network")
    assert (request.settings.data, request.settings.units) == ("xor", 2)
    assert at_the_end(request)["train_accuracy"] > 0.9
