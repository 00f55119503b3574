"""Every check passes its own solution and fails the rest, and every screen can be made."""

import json
import re
from math import exp, log
from urllib.parse import parse_qsl

import numpy as np
import pytest

from logit_lab.core import fit_logistic
from logit_lab.core.experiments import TwoGaussians
from logit_lab.core.links import softmax
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.exercise import Amount, Goal, MultipleChoice
from logit_lab.engine.faults import faults_against_film, faults_of_form
from logit_lab.engine.words import languages
from logit_lab.practice import screens
from logit_lab.practice.calculations import KINDS, calculation
from logit_lab.practice.checks import check
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from tests.quickjs import calls, numbers_on_screen

# Worked out on paper, or published. Those that only a picture can give are as the lessons state them.
AMOUNTS = {
    "binary/train/1": 2,
    "multiclass/softmax/2": log(0.88 / 0.12),
    "multiclass/softmax/3": 1 + log((exp(3) + exp(1) + exp(-4)) / (exp(3) + exp(1) + exp(-3))),
    "loss_comparison/slope/1": -log(2),
    "loss_comparison/slope/2": 0.5,
    "loss_comparison/cross_entropy/1": 0.25,
    "loss_comparison/cross_entropy/2": -0.7 * log(0.7) - 0.3 * log(0.3),
    "loss_comparison/outlier/1": 2,
    "generative/naive_bayes/1": 0.1,
    "statistics/odds/1": exp(-0.2322),
    "statistics/adjusting/1": 0.86,
    "statistics/tests/2": 7.952,
    "beyond/network/2": 3,
}
# Each view's checks in order: Amount, Goal or MultipleChoice. Progress is stored by number.
STORED = {
    "binary/train": "AMG",
    "binary/function": "MMM",
    "binary/likelihood": "MM",
    "binary/gradient": "MMM",
    "binary/optimisers": "MGM",
    "binary/evaluate": "GM",
    "multiclass/train": "MMM",
    "multiclass/softmax": "MAA",
    "multiclass/one_vs_rest": "MM",
    "multiclass/digits": "MM",
    "loss_comparison/race": "MMM",
    "loss_comparison/slope": "AA",
    "loss_comparison/cross_entropy": "AAM",
    "loss_comparison/surface": "MM",
    "loss_comparison/outlier": "AM",
    "generative/compare": "MMM",
    "generative/naive_bayes": "AMM",
    "generative/sample_size": "MMM",
    "generative/noise": "MM",
    "generative/priors": "MM",
    "statistics/odds": "AMM",
    "statistics/uncertainty": "MMM",
    "statistics/adjusting": "AM",
    "statistics/tests": "MA",
    "beyond/features": "GG",
    "beyond/overfitting": "GM",
    "beyond/network": "GA",
}
RELEASED_UNITS = {
    "score": "sigmoid",
    "bias": "path/by_hand",
    "likelihood": "cross_entropy",
    "gradient": "gradient_step",
    "rate": "path/oscillate",
    "xor": "binary/train/1",
    "optimisers": "binary/optimisers/2",
    "threshold": "binary/evaluate/1",
    "rare": "precision_recall",
    "slope": "loss_comparison/slope/1",
    "race": "loss_comparison/race/2",
    "softmax": "softmax",
    "regions": "multiclass/train/2",
    "gaussians": "generative/compare/2",
    "bayes": "naive_bayes",
    "assumptions": "generative/sample_size/1",
    "odds": "odds_ratio",
    "uncertainty": "statistics/uncertainty/1",
    "overfitting": "beyond/overfitting/1",
    "network": "beyond/network/1",
}
# Tries that look like the way, and are not.
NEAR_MISSES = {
    "binary/train/3": ["l2=0.0001", "l2=1", "step=10"],
    "binary/optimisers/2": ["stretch=1&lr=0.01"],
    "binary/evaluate/1": ["threshold=0.2", "threshold=0.01"],
    "beyond/features/1": ["map=anchors"],
    "beyond/features/2": ["b_x=0&b_y=-1.5"],
    "beyond/overfitting/1": ["l2=1", "l2=0.001&degree=3"],
    "beyond/network/1": ["units=1", "units=4&step=1"],
    "path/by_hand": ["w1=0.5&w2=0.5&b=0", "w1=-3&w2=-3&b=0", "w1=3&w2=3&b=6"],
    "path/oscillate": ["lr=0.03", "lr=10", "lr=25", "lr=300"],
}


def of_kind(kind):
    return [name for name, exercise in exercises().items() if isinstance(exercise.check, kind)]


def verdicts(asked, *answers):
    return calls("practice/web/judge.js", "judgeNumber", [[asked, str(answer)] for answer in answers])


def test_the_ids_in_stored_progress_keep_their_checks():
    for name, kinds in STORED.items():
        checks = [exercises()[f"{name}/{n + 1}"].check for n in range(len(kinds))]
        assert "".join(type(check).__name__[0] for check in checks) == kinds, name


@pytest.mark.parametrize("name", of_kind(MultipleChoice))
def test_one_option_of_three_is_right(name):
    options = check(name, 0, "en")["options"]
    assert sorted(option["place"] for option in options) == [0, 1, 2]
    assert len({option["text"] for option in options}) == 3


def test_the_right_option_is_as_often_in_each_place():
    lists = [check(name, 0, "en") for name in of_kind(MultipleChoice)] + [
        screens.unit(u, "en") for u in UNITS
    ]
    places = [[option["place"] for option in screen["options"]].index(0) for screen in lists]
    assert min(map(places.count, range(3))) > len(places) / 5


def test_neither_yes_nor_no_is_a_good_guess():
    lists = [check(name, 0, "en") for name in of_kind(MultipleChoice)]
    lists += [screens.unit(unit, "en") for unit in UNITS]
    right = [option["text"] for screen in lists for option in screen["options"] if option["place"] == 0]
    yes, no = (sum(bool(re.match(rf"{word}[,:]", text)) for text in right) for word in ("Yes", "No"))
    assert 0.4 <= yes / (yes + no) <= 0.6


def test_no_goal_rewards_tuning_on_the_test_set():
    for name in of_kind(Goal):
        goal = exercises()[name].check
        assert not [key for key in (*goal.least, *goal.most) if key.startswith("test_")], name


def test_flipped_labels_keep_the_boundary_and_shrink_the_weights():
    settings, random = (
        exercises()["generative/noise/2"].picture.request().settings,
        np.random.default_rng(0),
    )
    drawn = TwoGaussians(settings.dimensions, 0, settings.gap).draw(1, 20_000, random)
    X, y = drawn.X[0], drawn.y[0]
    clean, flipped = fit_logistic(X, y), fit_logistic(X, y ^ (random.random(len(y)) < settings.flipped))
    assert np.mean(clean.predict(X) == flipped.predict(X)) > 0.99
    assert np.linalg.norm(flipped.w) < np.linalg.norm(clean.w) / 3


@pytest.mark.parametrize("name", of_kind(Amount))
def test_a_number_is_right_within_its_tolerance(name):
    exercise, truth = exercises()[name], AMOUNTS[name]
    assert exercise.check.answer_for(exercise.picture.request()) == pytest.approx(truth, abs=0.004)
    wrong = (0, -truth, truth + 0.005 + 1.1 * exercise.check.tolerance)
    judged = verdicts(check(name, 0, "en"), f"{truth:.2f}", *wrong)
    assert [verdict["outcome"] for verdict in judged] == ["right", "wrong", "wrong", "wrong"]


@pytest.mark.slow
@pytest.mark.parametrize("name", of_kind(Goal))
def test_a_goal_is_met_by_its_solution_and_not_at_the_start(name):
    task, asked = exercises()[name], check(name, 0, "en")
    queries = [task.check.solution, "", *NEAR_MISSES[name]]
    shown = [numbers_on_screen(task.picture.request(**dict(parse_qsl(query)))) for query in queries]
    right, *wrong = calls("practice/web/judge.js", "judgeGoal", [[asked, values] for values in shown])
    assert (right["outcome"], {verdict["outcome"] for verdict in wrong}) == ("right", {"wrong"})
    assert set(re.findall(r"\[\[(\w+)", asked["now"])) <= wrong[0]["measured"].keys()


@pytest.mark.parametrize("name", KINDS)
def test_a_calculation_is_judged_with_its_slips(name):
    for seed in range(8):
        asked = calculation(name, seed)
        typed = [f"{asked.answer:.2f}".replace(".", ","), *(f"{value:.3f}" for value in asked.slips.values())]
        expected = [{"outcome": "right"}, *({"outcome": "wrong", "slip": slip} for slip in asked.slips)]
        assert verdicts(check(name, seed, "vi"), *typed) == expected


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("25%", {"outcome": "right"}),
        ("25", {"outcome": "wrong", "slip": "percent"}),
        ("-1/4", {"outcome": "wrong", "slip": "sign"}),
        ("0.27", {"outcome": "wrong", "slip": "close"}),
        ("<b>", {"outcome": "unreadable"}),
    ],
)
def test_what_is_said_of_any_number(typed, verdict):
    assert verdicts(check("loss_comparison/cross_entropy/1", 0, "en"), typed) == [verdict]


def test_no_unit_can_be_passed_by_trying_every_option():
    choices = [asked for unit in UNITS.values() if (asked := check(unit.check, 0, "en"))["kind"] == "choice"]
    assert choices
    for asked in choices:
        assert asked["retry"] in KINDS
        assert all(option["why"] for option in asked["options"] if option["place"])


@pytest.mark.parametrize("language", languages())
def test_every_screen_has_all_its_words(language):
    for name in (*exercises(), *KINDS):
        assert not re.findall(r"\$|\*\*|\[\[\w", json.dumps(check(name, 1, language) | {"now": ""}))
    assert len(screens.course(language)["units"]) == len(UNITS)


PICTURES = {name: [exercise.picture] for name, exercise in exercises().items()}
PICTURES |= {unit.id: list(unit.pictures.values()) for unit in UNITS.values()}


@pytest.mark.slow
@pytest.mark.parametrize("owner", PICTURES)
def test_a_picture_names_only_what_its_view_has(owner):
    for picture in PICTURES[owner]:
        request = picture.request()
        assert not list(faults_of_form(picture.view, picture.base))
        faults = list(faults_against_film(request, request.result().film))
        assert not faults
        assert set(picture.controls) <= {setting.key for setting in picture.view.widgets}


def test_a_reading_that_would_give_the_answer_is_hidden():
    hidden = [check(f"binary/function/{n}", 0, "en")["picture"]["base"]["hide"] for n in (1, 2)]
    assert hidden == ["buttons", "buttons,reading"]


def test_the_answers_that_are_declared_as_numbers_are_what_core_gives():
    def declared(name):
        return pytest.approx(exercises()[name].check.answer, abs=1e-5)

    def loss(f, target=1.0):
        return CrossEntropy().value(np.log([f / (1 - f)]), np.array([target]))

    soft = [0.7 * loss(f / 100) + 0.3 * loss(f / 100, 0.0) for f in range(1, 100)]
    lead = exercises()["multiclass/softmax/2"].check.answer
    assert softmax(np.array([[lead, 0]]))[0, 0] == pytest.approx(0.88)
    assert SquaredError().value(np.array([-50.0]), np.ones(1)) == declared("loss_comparison/slope/2")
    assert np.exp(-2 * loss(0.5)) == declared("loss_comparison/cross_entropy/1")
    assert min(soft) == declared("loss_comparison/cross_entropy/2")


def test_the_points_of_an_exercise_cannot_be_edited():
    sent = screens.film("binary/train", (), {"data": "moons"}, "en", ByteCache(0))
    assert [panel["editor"] for panel in sent["film"]["panels"]] == [None, None]


def test_the_course_asks_every_calculation_and_keeps_the_checks_of_released_progress():
    checks = {unit.id: unit.check for unit in UNITS.values()}
    retries = {check(name, 0, "en").get("retry") for name in checks.values()}
    assert len(set(checks.values())) == len(checks)
    assert set(KINDS) <= {*checks.values(), *retries}
    assert checks.items() >= RELEASED_UNITS.items()
