"""The built-in lectures keep their shape and their secrets, and what they say is true of their pictures."""

import re
import tomllib
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logit_lab.core import separation
from logit_lab.core.experiments import TwoGaussians
from logit_lab.engine.words import CONTENT, languages, templates
from logit_lab.lecture.built_in import NAMES, built_in, lecture_with
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.stage.film import Track
from tests.app.test_lessons import MISLEADING
from tests.films import said, values_at
from tests.profiles import profiled

LANGUAGES = sorted(languages())
MOMENTS = {moment.id: moment for name in NAMES for moment in built_in(name, "en").moments}


def request(name, revealed=True, **changes):
    moment = MOMENTS[name]
    query = moment.revealed if revealed else moment.asked
    return moment.request({**query, **{key: str(value) for key, value in changes.items()}}, "en")


@cache
def result(name, revealed=True, **changes):
    return request(name, revealed, **changes).result()


def shown(name, revealed=True, **changes):
    """The film's values at the frame on screen."""
    film, live = result(name, revealed, **changes).film, request(name, revealed, **changes).live
    frame = 0 if MOMENTS[name].play and not revealed else -1
    if film.clock and not MOMENTS[name].play and live.get(film.clock.over) is not None:
        frame = np.abs(film.values[film.clock.over].track - live[film.clock.over]).argmin()
    return {key: v.track[frame] if isinstance(v, Track) else v for key, v in film.values.items()}


def says(name, *figures):
    """Each figure stands in the moment's words, in every language."""
    for language in LANGUAGES:
        words = templates(language, f"lectures/{lecture_with(name)}")
        text = " ".join(text for key, text in words.items() if key.startswith(f"{name}."))
        for figure in figures:
            assert re.search(rf"(?<![\d.]){re.escape(str(figure))}(?!\.?\d)", text), (language, figure)


def right_choice(name):
    return MOMENTS[name].choices[MOMENTS[name].answer].text.typed


def unpenalised(rows):
    return LogisticRegression(C=np.inf, tol=1e-10, max_iter=10_000).fit(rows.X, rows.y)


@pytest.mark.parametrize("name", NAMES)
def test_a_lecture_fits_its_hour_with_five_votes(name):
    moments = built_in(name, "en").moments
    votes = [moment for moment in moments if moment.choices]
    assert 40 < sum(moment.minutes for moment in moments) < 50
    assert all(moment.minutes >= 1 and moment.notes.typed for moment in moments)
    assert len(votes) == 5
    assert all(vote.minutes >= 3 for vote in votes)
    assert max(Counter(vote.answer for vote in votes).values()) <= 2
    assert moments[0].view
    assert moments[-1].section == "Summary"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_every_wrong_choice_has_a_reason_and_length_is_no_clue(name, language):
    longest = 0
    for vote in (moment for moment in built_in(name, language).moments if moment.choices):
        assert [i for i, choice in enumerate(vote.choices) if not choice.reason.typed] == [vote.answer]
        lengths = [len(choice.text.typed) for choice in vote.choices]
        longest += lengths.pop(vote.answer) > max(lengths)
    assert 1 <= longest <= 2


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_a_lecture_has_no_faults(name, language):
    assert faults_of_pictures(built_in(name, language), language) == []
    assert not re.search(MISLEADING[language], " ".join(templates(language, f"lectures/{name}").values()))


def test_ids_are_unique_and_every_derivation_is_given():
    assert len(MOMENTS) == sum(len(built_in(name, "en").moments) for name in NAMES)
    derivations = tomllib.loads((CONTENT / "derivations.toml").read_text("utf-8"))
    assert {moment.derivation for moment in MOMENTS.values()} == {"", *derivations}


@pytest.mark.parametrize("name", [name for name, moment in MOMENTS.items() if moment.view])
def test_a_picture_holds_back_its_reading_and_its_slider_until_the_reveal(name):
    *asking, reveal = MOMENTS[name].steps()
    film = result(name, False).film
    for step in asking:
        hidden = set(step.query["hide"].split(","))
        assert "transport" in hidden or not (film.clock or film.dials)
        assert "reading" in hidden or step.phase == "compare"
    assert reveal.query != asking[-1].query


@pytest.mark.parametrize("name", ["line", "xor"])
def test_descent_ends_as_low_as_any_line_can(name):
    rows = request(name).scene.train
    least = log_loss(rows.y, unpenalised(rows).predict_proba(rows.X))
    assert shown(name)["loss"] == pytest.approx(least, abs=1e-6)
    assert shown(name, revealed=False)["loss"] > np.log(2)


def test_a_straight_line_through_the_labels_leaves_zero_to_one():
    asked = request("sigmoid")
    z = asked.scene.scaler.apply(asked.scene.train.X) @ [asked.settings.w1, asked.settings.w2]
    fitted = np.polyval(np.polyfit(z, asked.scene.train.y, 1), z)
    assert fitted.min() < 0 < 1 < fitted.max()


@pytest.mark.parametrize("name", [moment.id for moment in built_in("steps", "en").moments if moment.view])
def test_the_first_lecture_has_one_pair_of_classes(name):
    asked = request(name)
    if asked.scene:
        assert asked.scene.class_names == ("fail", "pass")
    else:
        assert "C₁" not in str(shown(name))


def test_most_students_near_the_new_one_passed():
    asked = request("classify")
    rows, her = asked.scene.train, [asked.settings.probe_x, asked.settings.probe_y]
    assert rows.y[np.linalg.norm(rows.X - her, axis=1).argsort()[:7]].mean() > 0.5
    assert 0.7 < unpenalised(rows).predict_proba([her])[0, 1] < 0.99


def test_the_neuron_multiplies_adds_and_squeezes():
    scene, settings = request("neuron").scene, request("neuron").settings
    x = scene.scaler.apply(np.array([[settings.probe_x, settings.probe_y]]))[0]
    z = x @ [settings.w1, settings.w2] + settings.b
    assert [*x, z] == pytest.approx([1, -0.5, 2], abs=0.001)
    says("neuron", "−0.5", f"z = {z:.0f}", f"{expit(z):.2f}")


def test_the_step_on_the_hill_goes_down_and_stops_short_of_the_bottom():
    asked, values = request("hill"), shown("hill")
    X, y = asked.scene.scaler.apply(asked.scene.train.X), asked.scene.train.y
    w, (best, other) = asked.settings.ball, values["optimum"]
    slope = np.mean((expit(X @ [w, other] + values["bias"]) - y) * X[:, 0])
    assert w < w - asked.settings.lr * slope < best


def test_times_four_multiplies_by_four():
    before, after = request("times-four", False).settings, request("times-four").settings
    assert [after[key] / before[key] for key in ("w1", "w2", "b")] == pytest.approx([4, 4, 4])


def test_each_line_makes_one_mistake_and_b_is_surer_but_less_likely():
    scene, values = request("two-lines").scene, shown("two-lines")
    X, y = np.column_stack([np.ones(12), scene.scaler.apply(scene.train.X)]), scene.train.y
    a, b = (expit((2 * y - 1) * (X @ values[f"model_{name}"]["weights"][:, 0])) for name in "ab")
    assert (a < 0.5).sum() == (b < 0.5).sum() == 1
    assert np.abs(b - 0.5).mean() > np.abs(a - 0.5).mean()
    assert a.prod() > 100 * b.prod()
    assert right_choice("two-lines") == "Line A"
    factors = shown("underflow")["factors"]
    assert factors == pytest.approx(20_000, rel=0.01)
    assert factors * np.log(a).mean() < np.log(np.finfo(float).smallest_subnormal)


def test_cross_entropy_is_least_at_the_label():
    table = result("cross-entropy").tables["cross_entropy"]
    assert table["f"][table["cross_entropy"].argmin()] == shown("cross-entropy")["f"] == table["y"][0] == 0.7


def test_the_hardest_pulls_come_from_far_on_the_wrong_side():
    asked, values = request("pulls"), shown("pulls")
    w = values["paths"][np.abs(values["rates"] - asked.settings.lr).argmin(), asked.settings.step]
    X, y = asked.scene.scaler.apply(asked.scene.train.X), asked.scene.train.y
    z = X @ w + values["bias"]
    pulls, margins = np.abs(y - expit(z)) * np.linalg.norm(X, axis=1), (2 * y - 1) * z
    wrong, near, right = (pulls[order[:3]].mean() for order in map(np.argsort, (margins, abs(z), -margins)))
    assert wrong > near > right


@pytest.mark.parametrize(("revealed", "ending"), [(False, "crawls"), (True, "oscillates")])
def test_neither_learning_rate_settles(revealed, ending):
    values, rate = shown("learning-rate", revealed), request("learning-rate", revealed).settings.lr
    assert said(values["readings"][np.abs(values["rates"] - rate).argmin()]) == [f"reading.{ending}"]
    says("learning-rate", f"{rate:g}")


def test_the_large_rate_reaches_the_bottom_and_is_thrown_out():
    asked, values = request("learning-rate"), shown("learning-rate")
    X, y = asked.scene.scaler.apply(asked.scene.train.X), asked.scene.train.y
    path = values["paths"][np.abs(values["rates"] - asked.settings.lr).argmin()]
    losses = [log_loss(y, expit(X @ w + values["bias"])) for w in path]
    rows = asked.scene.train
    assert min(losses) == pytest.approx(log_loss(y, unpenalised(rows).predict_proba(rows.X)), abs=0.001)
    assert losses[-1] > 1.4 * min(losses)


def test_raw_marks_train_badly_and_standardised_ones_converge():
    best = shown("scaling", scaling="on", lr=1)
    assert said(best["reading"]) == ["status.converged"]
    for rate in (0.001, 0.01, 0.1, 1):
        assert shown("scaling", lr=rate)["train_loss"] > 1.5 * best["train_loss"]


def test_the_races():
    def arrivals(name, **changes):
        return [shown(name, **changes)[f"{loss}_arrival"] for loss in ("cross_entropy", "squared_error")]

    assert arrivals("race") == [13, None]
    assert shown("race")["squared_error_accuracy"] < 0.2
    says("race", arrivals("race", steps=1000)[1])
    assert right_choice("race") == "Cross-entropy"
    assert arrivals("fair-race") == [1, 1]
    cross_entropy, squared_error = arrivals("fair-race", start=15, boost=300)
    assert squared_error < cross_entropy


def test_cross_entropy_pushes_four_hundred_times_as_hard():
    values = shown("push")
    says("push", f"{values['f']:.4f}", f"{round(values['cross_entropy'] / values['squared_error'], -2):.0f}")


def test_the_ball_on_the_plateau_only_creeps():
    values = shown("plateau")
    assert 0 < 10 * values["squared_error_moved"] < values["cross_entropy_moved"]
    assert shown("plateau", steps=3000)["squared_error_accuracy"] > 0.75


def test_the_outlier_turns_only_cross_entropy():
    before, after = shown("outlier", False), shown("outlier")
    assert abs(before["cross_entropy_turn"] - before["squared_error_turn"]) < 2
    assert after["cross_entropy_turn"] > 30
    assert after["squared_error_turn"] < 1
    assert right_choice("outlier") == "Cross-entropy's"


def test_separate_models_claim_some_penguins_twice_and_some_never():
    scene = request("one-each").scene
    X, theta = scene.scaler.apply(scene.dataset.X), shown("one-each")["sigmoids"]["weights"]
    assert set((X @ theta[1:] + theta[0] > 0).sum(axis=1)) == {0, 1, 2}


def test_softmax_heeds_only_differences():
    settings = request("add-two").settings
    z = np.array([settings.z1, settings.z2, settings.z3])
    assert softmax(z + settings.shift) == pytest.approx(softmax(z))
    says("add-two", f"{settings.shift:g}")
    assert request("two-classes").settings.k == 2


def test_the_two_families_pick_different_straight_lines():
    assert shown("same-line")["angle"] > 3
    assert right_choice("same-line") == "No, two different lines"


def test_naive_bayes_and_logistic_regression_disagree_on_the_thirteen():
    values = shown("thirteen")
    assert values["bayes"] < 0.5 < values["f"]
    says("thirteen", values["fraction"], values["n2"])
    assert right_choice("thirteen") == "C₂, probably"


@pytest.mark.slow
def test_an_assumption_helps_only_while_it_is_true():
    assert abs(shown("few-examples", False)["difference"]) < 0.005
    assert shown("few-examples")["difference"] < -0.05
    assert shown("few-examples", l2=0.1)["logistic"] < shown("few-examples")["logistic"]
    assert shown("false-assumption")["difference"] > 0.1
    errors = result("false-assumption").tables["errors"]
    assert np.ptp(errors["generative"][2:]) < 0.01
    assert (np.diff(errors["logistic"]) < 0).all()
    assert right_choice("false-assumption") == "Logistic regression"


def test_the_means_differ_in_half_the_features():
    settings = request("false-assumption").settings
    shift = TwoGaussians(settings.dimensions, settings.correlation, settings.gap).shift
    assert np.count_nonzero(shift) == len(shift) / 2
    says("false-assumption", len(shift))


def test_logistic_regression_has_an_assumption_to_break_too():
    values = values_at("generative/compare", "data=circles&covariance=separate")
    says("two-families", *(f"{values[f'{model}_accuracy']:.0%}" for model in ("logistic", "generative")))


def test_far_points_hurt_only_the_gaussians():
    cases = {(case["flipped"], case["far"]): case for case in shown("far-points")["cases"]}
    clean, far = cases[0, 0], cases[0, request("far-points").settings.far]
    assert far["generative"] > 2 * clean["generative"]
    assert far["logistic"] == pytest.approx(clean["logistic"], abs=0.002)


def test_on_xor_the_lowest_loss_is_not_the_best_accuracy():
    rows = request("xor").scene.train
    assert unpenalised(rows).score(rows.X, rows.y) == pytest.approx(0.5, abs=0.05)
    angles = np.radians(np.arange(360))
    y = rows.y[np.argsort(rows.X @ [np.cos(angles), np.sin(angles)], axis=0)]
    right = np.cumsum(1 - y, axis=0) + rows.y.sum() - np.cumsum(y, axis=0)
    assert right.max() / len(y) == pytest.approx(0.75, abs=0.03)
    assert shown("new-feature", False)["right"] < 0.55
    assert shown("new-feature")["right"] == 1


def test_the_penalty_that_validation_picks_cures_the_overfitting():
    values, settings = shown("overfitting"), request("overfitting").settings
    degree, chosen = settings.degree - 1, np.abs(values["penalties"] - settings.l2).argmin()
    assert values["validation_losses"][degree].argmin() == chosen
    assert request("overfitting", False).settings.l2 == values["penalties"][0]
    # One mistake would cost ln 2 by itself.
    assert values["training_losses"][degree, 0] * len(request("overfitting").scene.train.y) < np.log(2)
    says("overfitting", *(f"{values['test_accuracies'][degree, i]:.0%}" for i in (0, chosen)), settings.l2)


def test_one_start_learns_xor_and_another_is_stuck():
    learned, stuck = shown("network"), shown("another-start")
    assert said(learned["reading"]) + said(stuck["reading"]) == ["reading.learned", "reading.stuck"]
    says("another-start", f"{learned['train_accuracy']:.0%}", f"{stuck['train_accuracy']:.0%}")
    ends = [shown("another-start", start=start)["train_accuracy"] for start in (3, 4)]
    says("another-start", *(f"{100 * end:g}%" for end in ends))


def test_the_odds_of_the_table_and_of_the_vote():
    says("odds", *(f"{abs(np.log(f / (1 - f))):.1f}" for f in (0.1, 0.75, 0.9)))
    assert right_choice("double-odds") == f"{expit(np.log(2)):.2f}"


def test_the_challenger_figures():
    rows = request("challenger").scene.train
    fit = unpenalised(rows)
    w, b = fit.coef_.item(), fit.intercept_.item()
    says("challenger", len(rows.y), rows.y.sum())
    for start in (request("ten-degrees", revealed).settings.probe_x for revealed in (False, True)):
        here, there = expit(b + w * np.array([start, start + 10]))
        says("ten-degrees", f"{start:g}", f"{here - there:.2f}", f"{there / here:.2f}")
    says("ten-degrees", f"{np.exp(10 * w):.3f}")
    says("odds-ratio", f"{w:.3f}", f"{np.exp(w):.2f}")

    X, f = np.column_stack([np.ones(len(rows.y)), rows.X]), fit.predict_proba(rows.X)[:, 1]
    day = np.array([1, request("launch-day").settings.probe_x])
    error = np.sqrt(day @ np.linalg.solve(X.T * f * (1 - f) @ X, day))
    says("launch-day", f"{expit(day @ [b, w]):.4f}")
    low, wald = expit([profiled(rows.X, rows.y, day)[0], day @ [b, w] - norm.ppf(0.975) * error])
    says("launch-day", f"{low:.2f}", f"{wald:.2f}", f"{rows.X.min() - day[1]:g}")
    assert right_choice("launch-day") == f"To about {low:.1f}"


def test_berkeley_turns_round_within_its_departments():
    values = shown("berkeley")
    counts = values["tables"][0]
    women, men = (counts[..., 1] / counts.sum(axis=2)).T
    assert (women > men).sum() == 4
    overall = counts[..., 1].sum(axis=0) / counts.sum(axis=(0, 2))
    says("berkeley", *(f"{share:.0%}" for share in overall), *(f"{r:.2f}" for r in values["ratios"][0]))


def test_luck_rarely_gains_as_much_as_the_beetles_curve():
    values = shown("bigger-model")
    beyond = (values["drops"] >= values["drop"]).sum()
    says("bigger-model", beyond, f"{values['drop']:.2f}", f"{values['p']:.4f}")


def test_the_beetles_need_a_small_step():
    values, stride = shown("beetles"), request("beetles").settings.stride
    assert stride in values["strides"]
    assert np.exp(values["w"] * stride) == pytest.approx(2, abs=0.05)
    says("beetles", len(f"{np.exp(values['w']):.0f}"), f"{np.ptp(values['seen']):.1f}", stride)
    says("beetles", f"{10**stride - 1:.1%}")


def test_a_new_bias_mends_a_new_mix():
    values = shown("new-mix")
    assert (values["old"], values["prior"]) == pytest.approx((0.5, 0.9))
    assert values["new_b"] - values["b"] == pytest.approx(np.log(9))
    assert values["corrected_accuracy"] > values["untouched_accuracy"] + 0.1


@pytest.mark.parametrize("revealed", [False, True])
def test_the_threshold_trades_misses_for_false_alarms(revealed):
    values = shown("threshold", revealed)
    says("threshold", values["threshold"], values["positives"] - values["found"], values["false_alarms"])


def test_the_standard_error_keeps_its_promises():
    few, many, real = shown("standard-error"), shown("more-data"), shown("bootstrap")
    says("new-sample", few["n"])
    assert few["own_error"] == pytest.approx(few["spread"], rel=0.2)
    assert many["n"] == 4 * few["n"]
    assert many["own_error"] / few["own_error"] == pytest.approx(0.5, abs=0.07)
    assert right_choice("more-data") == "It falls to a half"
    assert shown("interval")["caught"] == pytest.approx(95, abs=2)
    ours = shown("interval")
    says("interval", *(f"{ours['own_weight'] + side * 1.96 * ours['own_error']:.2f}" for side in (-1, 1)))
    says("bootstrap", f"{real['spread']:.2f}", f"{real['own_error']:.2f}")


def test_the_small_sample_is_separable_by_chance():
    sample, source = request("separable").scene.dataset, request("separable", rows=600).scene.dataset
    assert (separation(sample.X, sample.y), separation(source.X, source.y)) == ("complete", "overlap")
    assert said(shown("separable")["reading"]) == ["status.complete"]
    assert said(shown("separable", l2=0.01)["reading"]) == ["status.converged"]
