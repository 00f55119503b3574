"""What the course says is so. Each figure is taken from a unit's picture, and looked for in its text."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest

from logit_lab.engine.exercise import on_screen
from logit_lab.engine.words import CONTENT
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from logit_lab.practice.text import unit_text
from logit_lab.views.beyond.overfitting import FOLDS
from tests.quickjs import numbers_on_screen

special = pytest.importorskip("scipy.special", reason="needs the development extras: .[dev]")
COURSE = CONTENT / "en" / "course"


def text_of(unit):
    return (COURSE / f"{unit}.md").read_text("utf-8")


def says(unit, *phrases):
    assert [phrase for phrase in phrases if phrase not in text_of(unit)] == []


def right_guess(unit):
    return unit_text(unit, "en").options[0]


def seen(unit, picture, **changes):
    return UNITS[unit].pictures[picture].request(**changes)


def shown(unit, picture, **changes):
    return on_screen(seen(unit, picture, **changes))


def followed(unit, picture, **changes):
    return numbers_on_screen(seen(unit, picture, **changes))


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def chances(request, fit):
    """The probability given to what happened, for each training example."""
    X, y = request.scene.train.X, request.scene.train.y
    return request.result().fits[fit].predict_proba(X)[np.arange(len(y)), y]


def number_in(latex):
    """Nothing, unless it is all arithmetic."""
    python = latex.strip()
    for old, new in (
        (r"\\t?frac\{(.*?)\}\{(.*?)\}", r"((\1) / (\2))"),
        (r"\\times", "*"),
        (r"\^\{(.*?)\}|\^(\d)", r"**(\1\2)"),
        (r"\\ln ([\d.]+)", r"log(\1)"),
        (r"\\sigma", "expit"),
    ):
        python = re.sub(old, new, python)
    if re.fullmatch(r"([-+*/(). \d]|log|expit|e)+", python):
        return eval(python, {"log": math.log, "expit": special.expit, "e": math.e})
    return None


def sums_in(markdown):
    """Each `=` or `≈` between two numbers, and whether it holds: the second to its last printed digit."""
    for formula in re.findall(r"\$+([^$]+)\$+", markdown):
        sides, signs = re.split(r"=|\\approx", formula), re.findall(r"=|\\approx", formula)
        for (left, right), sign in zip(pairwise(sides), signs, strict=True):
            if None not in (values := (number_in(left), number_in(right))):
                slack = 1e-12 if sign == "=" else 0.5 / 10 ** len(right.strip().partition(".")[2])
                yield f"{left}{sign}{right}", abs(values[0] - values[1]) <= slack


def test_every_sum_in_a_formula_holds():
    sums = dict(sums_in("\n".join(map(text_of, UNITS))))
    assert len(sums) >= 25
    assert [written for written, holds in sums.items() if not holds] == []
    wrong = r"$\frac{1}{3} = 0.33$, $f = \sigma(2) \approx 0.89$, $e^{2} \approx 7.38$"
    assert [holds for _, holds in sums_in(wrong)] == [False] * 3


def test_most_students_near_the_newcomer_passed_and_the_shading_is_the_best_fit():
    request = seen("classify", "before")
    X, y, settings = request.scene.train.X, request.scene.train.y, request.settings
    nearest = np.linalg.norm(X - [settings.probe_x, settings.probe_y], axis=1).argsort()[:20]
    assert 0.5 < y[nearest].mean() < 1 and "probably pass" in right_guess("classify")
    says("classify", f"{len(y)} students")
    shaded = followed("classify", "shaded")
    assert shaded["loss"] == pytest.approx(shaded["best"], abs=1e-3)


def test_the_neuron_works_out_her_marks():
    request, her = seen("neuron", "decide"), followed("neuron", "decide")
    marks = request.scene.train.X[:, 0]
    says(
        "neuron",
        f"({her['probe_x']:.1f} - {marks.mean():.1f}) / {marks.std():.1f} = {her['x1']:.3g}$",
        f"$x_2 = {her['x2']:.3g}$",
        f"$w_1 = {her['w1']}$ and $w_2 = {her['w2']}$",
        f"$b = {her['b']}$",
        rf"\sigma({her['z']:.3g}) \approx {her['f']:.2f}",
    )
    assert seen("neuron", "before").settings.w2 == -1 and "down" in right_guess("neuron")


def test_the_probe_starts_on_the_line_and_least_squares_leaves_the_range():
    assert right_guess("score").endswith(f"gets {followed('score', 'before')['f']:.3g}")
    request = seen("score", "straight")
    z = standardised(request.scene.train.X) @ [request.settings.w1, request.settings.w2]
    line = np.polyval(np.polyfit(z, request.scene.train.y, 1), z)
    assert line.min() < 0 and line.max() > 1
    says("score", *(f"| {math.exp(-z):.3f} |" for z in (2, -2)))


def test_only_the_bias_rises_from_0_to_3():
    first, then = (seen("bias", name).settings for name in ("before", "slide"))
    assert (first.b, then.b, first.w1, first.w2) == (0, 3, then.w1, then.w2)
    assert "slides" in right_guess("bias")


def test_four_times_the_parameters_make_the_model_surer():
    first, then = (seen("bias", name).settings for name in ("turn", "sure"))
    assert (then.w1, then.w2, then.b) == (4 * first.w1, 4 * first.w2, 4 * first.b)
    says("bias", f"from {special.expit(1):.2f} to {special.expit(4):.2f}", f"{special.expit(3):.2f}$")


def test_the_loss_by_hand_is_the_mean_cross_entropy():
    request = exercises()["path/by_hand"].picture.request(w1="3", w2="3", b="0")
    z, y = 3 * standardised(request.scene.train.X).sum(axis=1), request.scene.train.y
    assert numbers_on_screen(request)["loss"] == pytest.approx(-special.log_expit(np.where(y, z, -z)).mean())


def test_one_sure_mistake_costs_more_than_all_the_rest():
    p, dot = np.sort(chances(seen("logarithm", "charges"), "line_b")), followed("logarithm", "curve")
    assert len(p) == 12 and p[0] < p[1:].prod() and np.median(p) > 0.95
    assert 0.5**1100 == 0 and "0.5 and 0.5" in right_guess("logarithm")
    says(
        "logarithm",
        f"who got {p[0]:.5f}",
        f"Our student's {dot['p']} is charged {dot['p_cost']:.2f}",
        f"0.5, costs {-math.log(0.5):.2f}",
        f"0.01 costs {-math.log(0.01):.2f}",
    )


def test_two_lines_have_one_accuracy_and_two_losses():
    a, b = (chances(seen("likelihood", "lines"), fit) for fit in ("line_a", "line_b"))
    assert (a > 0.5).sum() == (b > 0.5).sum() and "how sure" in right_guess("likelihood")
    says(
        "likelihood",
        f"gets {(a > 0.5).sum()} of the {len(a)} students",
        f"Line A gave {a.min():.2f}",
        f"Line B gave {b.min():.5f}",
        f"Line A has {-np.log(a).mean():.2f}, and line B has {-np.log(b).mean():.2f}",
        *(f"| {f} | {followed('likelihood', 'honest', f=f)['loss']:.2f} |" for f in ("0.5", "0.7", "0.9")),
        f"ten students it is {special.entr([0.7, 0.3]).sum():.2f}",
    )


def test_the_ball_its_slope_and_its_step():
    ball, nudged = followed("downhill", "stride"), followed("downhill", "stride", ball="-1.1")
    assert followed("downhill", "before")["slope"] < 0 and "larger" in right_guess("downhill")
    says(
        "downhill",
        f"$w = {ball['ball']}$, where the loss is {ball['ball_y']:.2f}",
        f"$w = -1.1$, and the loss is {nudged['ball_y']:.2f}",
        rf"{ball['ball']} - {ball['lr']} \times ({ball['slope']:.1f}) = {ball['ball_next']:.1f}$",
    )


def test_the_hardest_pulls_are_from_the_wrong_side_and_they_shrink():
    run = seen("gradient", "steps").result().fits["logistic"].run
    X, y = run.objective.inputs, run.objective.targets[:, 0]
    first, last = (np.abs(y - special.expit(X @ run.path[i, :, 0])) for i in (0, -1))
    length = np.linalg.norm(X[:, 1:], axis=1)
    assert (first[np.argsort(first * length)[-5:]] > 0.5).all() and "wrong side" in right_guess("gradient")
    assert (last * length).sum() < (first * length).sum() / 2


def test_the_rates_crawl_arrive_and_oscillate_within_the_map():
    values = shown("rate", "arrive")
    endings = {rate: said[0].say for rate, said in zip(values["rates"], values["readings"], strict=True)}
    rates = [seen("rate", name).settings.lr for name in ("before", "crawl", "arrive")]
    assert (rates, values["steps"]) == ([0.1, 0.1, 5], 30)
    assert (endings[0.1], endings[5]) == ("reading.crawls", "reading.converges")
    assert "reaches the bottom" in right_guess("rate")
    goal = exercises()["path/oscillate"].picture
    film = on_screen(goal.request())
    assert film["rates"][np.logical_and(film["oscillating"], film["on_map"])].tolist() == [12, 15, 20]
    zigzag = followed("rate", "zigzag")
    assert (zigzag["oscillates"], zigzag["in_sight"]) == (1, 1)
    says("rate", rf"Here is $\eta = {zigzag['lr']:g}$")


def test_the_gradient_that_is_drawn_is_the_one_in_the_text():
    values = followed("downhill", "arrow")
    across, up = (round(values[name], 1) for name in ("slope1", "slope2"))
    gains = f"$w_1$ gains {-values['lr'] * across:g} and $w_2$ gains {-values['lr'] * up:g}"
    says("downhill", f"$({across}, {up})$", f"{-across} to the left, and {-up} down", gains)


def test_plain_descent_bounces_and_crawls_while_the_others_pass_it():
    fits = seen("optimisers", "speed").result().fits
    paths = {name: fit.run.path[:, 1:, 0] for name, fit in fits.items()}
    bottom, across = paths["newton"][-1], np.diff(paths["batch"][:, 1])
    assert (across[1:] * across[:-1] < 0).mean() > 0.9
    assert paths["batch"][-1, 0] < 0.7 * bottom[0]
    for name in ("momentum", "adam"):
        assert paths[name][:, 0].max() > max(bottom[0], paths[name][-1, 0])
    assert np.ptp(paths["momentum"][:, 1]) < np.ptp(paths["batch"][:, 1]) / 4
    assert paths["newton"][:, 0].max() == pytest.approx(bottom[0])


def test_newton_arrives_first_and_then_those_with_speed():
    request = seen("optimisers", "all")
    arrivals = {name: at or np.inf for name, at in on_screen(request).items() if "_arrival" in name}
    ranked = [name.removesuffix("_arrival") for name in sorted(arrivals, key=arrivals.get)]
    assert (len(ranked), ranked[0], set(ranked[1:3])) == (5, "newton", {"momentum", "adam"})
    assert (request.settings.stretch, request.settings.batch, len(request.scene.train.y)) == (10, 10, 200)
    assert "bends" in right_guess("optimisers")


def test_cross_entropy_pushes_far_harder():
    values = shown("slope", "slopes")
    f, times = (
        float(re.search(told, text_of("slope"))[1]) for told in (r"At \$f = (.+?)\$", r"about \$1/(\d+)\$")
    )
    assert f == pytest.approx(values["f"], rel=0.05)
    assert times == pytest.approx(values["cross_entropy"] / values["squared_error"], rel=0.05)
    assert "logarithm" in right_guess("slope")


def test_the_figures_of_the_race():
    start, fair = shown("race", "before"), shown("race", "race", start="0")
    fast, slow = start["cross_entropy_arrival"], start["squared_error_arrival"]
    says(
        "race",
        f"{fast} steps bring the accuracy to {start['target']:.0%}",
        f"needs {slow} steps to do what cross-entropy does in {fast}.",
    )
    assert start["squared_error_accuracy"] < 0.15 and start["squared_error_slope"] < 0.01
    assert start["cross_entropy_rate"] == start["squared_error_rate"] and "barely" in right_guess("race")
    assert max(fair["cross_entropy_arrival"], fair["squared_error_arrival"]) < fast


def test_an_outlier_drags_only_cross_entropy():
    values = shown("race", "outlier")
    assert values["cross_entropy_turn"] > 30 and values["squared_error_turn"] < 1


def test_a_line_on_xor_says_about_a_half_until_it_has_the_product():
    request = seen("xor", "stuck")
    assert on_screen(request)["train_accuracy"] == pytest.approx(0.5, abs=0.05)
    assert chances(request, "logistic") == pytest.approx(0.5, abs=0.1) and "half" in right_guess("xor")
    X, y = seen("xor", "glide").scene.train.X, seen("xor", "glide").scene.train.y
    assert np.array_equal(X.prod(axis=1) < 0, y) and shown("xor", "glide")["right"] == 1


def test_degree_6_overfits_and_a_middling_penalty_is_best():
    request = seen("overfitting", "wild")
    values, degree = on_screen(request), request.settings.degree
    training, validation = values["training_losses"][degree - 1], values["validation_losses"][degree - 1]
    weights, students = math.comb(degree + 2, 2) - 1, len(request.scene.train.y)
    says(
        "overfitting",
        f"Degree {degree} makes {weights} features, and so {weights} weights, for only {students} students",
    )
    assert chances(request, "logistic").min() > 0.5 and request.settings.l2 == values["penalties"][0]
    assert validation[0] > 100 * training[0] and "far higher" in right_guess("overfitting")
    assert training.argmin() == 0 < validation.argmin() < len(validation) - 1
    assert FOLDS == 5 and "into five parts" in text_of("overfitting")


def test_a_lower_threshold_finds_more_and_raises_more_alarms():
    high, low = followed("threshold", "counts"), followed("threshold", "lower")
    assert (high["threshold"], low["threshold"]) == (0.5, 0.2)
    says(
        "threshold",
        f"Of the {high['positives']} who pass, we found {high['found']}. That share, {high['recall']:.2f},",
        f"{high['found']} / {high['found'] + high['false_alarms']} = {high['precision']:.2g}$",
        f"We find {low['found']}, but the false alarms",
        f"go from {high['false_alarms']} to {low['false_alarms']}",
        f"${100 - high['false_alarms']} / 100$",
    )
    assert low["recall"] > high["recall"] and low["precision"] < high["precision"]
    assert right_guess("threshold").lower().count("more") == 2


def test_a_rare_class_is_mostly_missed_until_the_threshold_is_lowered():
    high, low = followed("rare", "missed"), followed("rare", "lower")
    assert f"{high['baseline']:.0%}" in right_guess("rare")
    says("rare", f"Of 200 students, {200 - high['positives']} fail", f"At {low['threshold']}, we pick")
    assert low["test_accuracy"] < high["baseline"] < high["test_accuracy"] < high["baseline"] + 0.02
    assert high["recall"] < 0.5 < low["recall"]


def test_the_sigmoids_add_up_to_more_than_one_and_the_shares_to_one():
    values = followed("softmax", "bars")
    z = np.array([values[f"z{k + 1}"] for k in range(values["k"])])
    assert special.expit(z).sum() > 1 and right_guess("softmax") == "More than 1"
    says(
        "softmax",
        "give {:.2f}, {:.2f} and {:.2f}, which add up to {:.2f}".format(
            *special.expit(z), values["sigmoid_sum"]
        ),
        *(
            f"| {power:.2f} | {share:.3f} |"
            for power, share in zip(np.exp(z), special.softmax(z), strict=True)
        ),
        rf"class {values['truth'] + 1}, that is $-\ln {values['f']:.3f} \approx {values['loss']:.2f}$",
    )


def test_four_classes_have_straight_borders_and_a_digit_has_64_features():
    request = seen("regions", "train")
    X = request.scene.train.X
    log_shares = np.log(request.result().fits["softmax"].predict_proba(X))
    gaps, plane = log_shares - log_shares[:, :1], np.c_[X, np.ones(len(X))]
    assert gaps.shape[1] == 4 and plane @ np.linalg.lstsq(plane, gaps)[0] == pytest.approx(gaps, abs=1e-6)
    assert "straight" in right_guess("regions") and seen("regions", "digits").scene.train.X.shape[1] == 64


def test_naive_bayes_says_fail_and_logistic_regression_pass():
    values = shown("bayes", "verdict")
    assert (values["c1"], values["fraction"], values["second"]) == ("pass", "3/7", "12/13 · 1/3 · 1/3")
    assert values["f"] > 0.5 and "*fail*" in right_guess("bayes")


def test_the_gaussians_draw_another_straight_line():
    request = seen("gaussians", "shared")
    assert request.settings.covariance == "shared" and on_screen(request)["angle"] > 3
    assert "different straight" in right_guess("gaussians")


@pytest.mark.slow
def test_an_assumption_helps_while_it_is_true_and_examples_are_few():
    def errors(picture, model, **changes):
        table = seen("assumptions", picture, **changes).result().tables["errors"]
        return dict(zip(table["size"], table[model], strict=True))

    settings = seen("assumptions", "true").settings
    assert (settings.dimensions, settings.correlation, settings.size) == (20, 0, 40)
    logistic, generative = errors("true", "logistic"), errors("true", "generative")
    assert logistic[40] - generative[40] > 0.04 and abs(logistic[1000] - generative[1000]) < 0.005
    assert "generative" in right_guess("assumptions")
    assert errors("true", "generative", covariance="shared")[40] > logistic[40] - 0.01
    assert errors("false", "generative")[1000] > errors("false", "logistic")[1000] + 0.1
    rings = shown("assumptions", "rings")
    assert rings["logistic_accuracy"] < 0.6 and rings["generative_accuracy"] > 0.9


def test_the_figures_of_the_shuttle():
    cool, warm = followed("odds", "log_odds"), followed("odds", "log_odds", probe_x="70")
    launch, flights = followed("odds", "launch"), seen("odds", "launch").scene.train.X
    says(
        "odds",
        f"{len(flights)} flights",
        f"$w = {cool['w']:.3f}$",
        f"From 60 °F to 70 °F, the probability falls from {cool['f']:.2f} to {cool['next_f']:.2f}",
        f"From 70 °F to 80 °F, it falls only from {warm['f']:.2f} to {warm['next_f']:.2f}",
        f"e^{{{cool['rise']:.2f}}}",
        f"launched at {launch['probe_x']} °F",
        f"lower edge is at {launch['f_low']:.1f}",
        f"colder than {flights.min():.0f} °F",
    )
    assert launch["f"] > 0.99 and "depends" in right_guess("odds")


def test_about_95_of_100_intervals_catch_the_truth():
    values = shown("uncertainty", "intervals")
    says("uncertainty", f"brings {values['n']} new students", f"95 years of {values['usable']}")
    assert 92 <= values["caught"] <= 98 and "about 95" in right_guess("uncertainty")


def test_two_hidden_units_learn_xor():
    request = seen("network", "train")
    assert (request.settings.data, request.settings.units) == ("xor", 2)
    assert on_screen(request)["train_accuracy"] > 0.9 and right_guess("network").startswith("Yes")
