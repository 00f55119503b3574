"""Each view makes its point at its defaults, and tells the truth when the point ends."""

import numpy as np
import pytest

from tests.films import film_request, said, values_at


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("", "converged"),
        ("data=xor", "futile"),
        ("data=penguins&steps=5000&lr=2", "converged"),
        ("lr=0.0001", "crawling"),
        ("steps=5", "descending"),
        ("lr=300", "oscillating"),
        ("scaling=off&lr=0.01", "oscillating"),
        ("optimiser=mini_batch&lr=5", "jittering"),
        ("lr=1000&l2=10", "diverged"),
        ("data=iris&pair=0,1", "complete"),
        ("data=iris&pair=0,1&l2=0.1", "converged"),
    ],
)
def test_training_says_how_it_ended(query, status):
    assert said(values_at("binary/train", query)["reading"])[0] == f"status.{status}"


def test_training_starts_visibly_wrong():
    accuracy = film_request("binary/train").result().film.values["train_accuracy"].track
    assert accuracy[0] < 0.5 < 0.85 < accuracy[-1]


def test_xor_needs_degree_two():
    assert values_at("binary/train", "data=xor")["train_accuracy"] < 0.7
    assert values_at("binary/train", "data=xor&degree=2")["test_accuracy"] > 0.9


def test_a_high_degree_overfits_until_the_penalty_rises():
    query = film_request("binary/train").view.exercises[2].query
    free, penalised = values_at("binary/train", query), values_at("binary/train", query + "&l2=0.01")
    assert free["train_loss"] < penalised["train_loss"]
    assert free["test_loss"] > 2 * penalised["test_loss"]


def test_the_formula_is_in_the_units_of_the_axes():
    request = film_request("binary/train", "data=penguins")
    values, X = values_at("binary/train", "data=penguins"), request.scene.dataset.X
    f = 1 / (1 + np.exp(-(X @ [values["w1"], values["w2"]] + values["b"])))
    assert f == pytest.approx(request.result().fits["logistic"].predict_proba(X)[:, 1])


@pytest.mark.parametrize("data", ["exams", "moons", "xor", "penguins", "wine"])
def test_the_two_likelihood_lines_are_equally_accurate(data):
    scene, values = (
        film_request("binary/likelihood", f"data={data}").scene,
        values_at("binary/likelihood", f"data={data}"),
    )
    inputs = np.column_stack([np.ones(len(scene.ids)), scene.scaler.apply(scene.train.X)])
    a, b = (
        ((inputs @ values[name]["weights"])[:, 0] >= 0) == scene.train.y for name in ("model_a", "model_b")
    )
    assert a.sum() == b.sum()


def test_the_learning_rate_sweep_crawls_then_converges_then_oscillates():
    values = values_at("binary/gradient")
    endings = [said(reading)[0].removeprefix("reading.") for reading in values["readings"]]
    assert list(dict.fromkeys(endings)) == ["crawls", "converges", "cannot_rest", "oscillates"]
    assert endings[list(values["rates"]).index(3)] == "converges"


@pytest.mark.parametrize("view", ["binary/gradient", "loss_comparison/surface"])
def test_paths_lie_on_the_slice_that_the_contours_show(view):
    for fit in film_request(view).result().fits.values():
        assert np.ptp(fit.run.path[:, 0]) == 0
        assert np.ptp(fit.run.path[:, 1]) > 0


def test_a_lower_threshold_trades_precision_for_recall():
    low, high = (values_at("binary/evaluate", f"threshold={threshold}") for threshold in (0.1, 0.6))
    assert low["recall"] > high["recall"]
    assert low["precision"] < high["precision"]
    assert low["baseline"] == pytest.approx(0.85)


def test_separate_sigmoids_disagree_only_with_more_than_two_classes():
    three, two = values_at("multiclass/one_vs_rest"), values_at("multiclass/one_vs_rest", "k=2")
    assert min(three["twice"], three["nobody"]) > 0.02
    assert two["twice"] == two["nobody"] == 0


def test_digits_are_learned():
    assert values_at("multiclass/digits")["test_accuracy"] > 0.9


def test_squared_error_loses_the_race_only_from_a_confident_mistake():
    assert said(values_at("loss_comparison/race")["reading"]) == ["reading.cross_entropy"]
    long, unsure = (
        values_at("loss_comparison/race", "steps=3000"),
        values_at("loss_comparison/race", "start=0"),
    )
    assert long["squared_error_arrival"] > 20 * long["cross_entropy_arrival"]
    assert unsure["squared_error_arrival"] == unsure["cross_entropy_arrival"] == 1


def test_the_slopes_at_minus_six():
    values = values_at("loss_comparison/slope")
    assert (values["cross_entropy"], values["squared_error"]) == pytest.approx(
        (-0.997527, -0.002460), abs=1e-6
    )


def test_the_ball_stays_on_the_plateau():
    values = values_at("loss_comparison/surface")
    assert values["cross_entropy_moved"] > 10 * values["squared_error_moved"]


def test_the_outlier_turns_only_cross_entropy():
    values = values_at("loss_comparison/outlier")
    assert values["squared_error_turn"] < 2 < 20 < values["cross_entropy_turn"]


def test_the_prior_slides_the_generative_line_without_turning_it():
    even, skewed = values_at("generative/compare", "prior=0.5"), values_at("generative/compare", "prior=0.9")
    assert (skewed["w1"], skewed["w2"]) == pytest.approx((even["w1"], even["w2"]))
    assert skewed["b"] - even["b"] == pytest.approx(np.log(9))


@pytest.mark.parametrize(
    ("view", "query", "names"),
    [
        ("binary/train", "data=xor", ("A", "B")),
        ("binary/train", "data=xor&names=exams", ("fail", "pass")),
        ("statistics/uncertainty", "names=exams", ("fail", "pass")),
        ("generative/naive_bayes", "names=exams", ("fail", "pass")),
        ("generative/naive_bayes", "data=votes&names=exams", ("Democrat", "Republican")),
        ("multiclass/train", "data=blobs&k=3&names=exams", ("A", "B", "C")),
    ],
)
def test_two_invented_classes_can_take_the_names_of_the_exams(view, query, names):
    assert film_request(view, query).scene.class_names == names


def test_naive_bayes_has_no_symbols_for_classes_with_the_names_of_the_exams():
    request = film_request("generative/naive_bayes", "reveal=on&names=exams")
    film = request.result().film
    assert (film.values["c1"], film.values["c2"]) == ("pass", "fail")
    assert "C₁" not in f"{film} {request.header.words}"


def test_the_thirteen_rows():
    assert "fraction" not in values_at("generative/naive_bayes")
    values = values_at("generative/naive_bayes", "reveal=on")
    assert values["fraction"] == "3/7"
    assert values["f"] == pytest.approx(0.905414, abs=1e-6)
    assert said([values["bayes_verdict"], values["verdict"]]) == ["verdict.second", "verdict.first"]
    assert values_at("generative/naive_bayes", "reveal=on&prior=0.1")["fraction"] == "1/2"
    assert values_at("generative/naive_bayes", "reveal=on&smoothing=1")["bayes"] == pytest.approx(
        0.225029, abs=1e-6
    )
    assert said(values_at("generative/naive_bayes", "reveal=on&l2=0.01")["verdict"]) == ["verdict.second"]


@pytest.mark.parametrize(
    ("view", "query", "sentence"),
    [
        ("generative/naive_bayes", "reveal=on&l2=0.01", "because.penalty"),
        ("generative/naive_bayes", "reveal=on&counts=1,0,0,0,0,0,4,4", "because.zero_count"),
        ("generative/naive_bayes", "reveal=on&counts=0,1,0,0,0,0,4,4", "reading.undefined"),
        ("generative/compare", "prior=0", "reading.zero_prior"),
        ("generative/compare", "data=iris", "rescued"),
        ("generative/sample_size", "covariance=shared&size=10", "contest.singular"),
        ("generative/sample_size", "", "contest.separated"),
        ("generative/sample_size", "", "contest.generative"),
        ("generative/sample_size", "correlation=0.3&size=1000", "contest.logistic"),
    ],
)
def test_readings_name_what_happened(view, query, sentence):
    assert sentence in said(values_at(view, query)["reading"])


def test_correcting_the_bias_recovers_accuracy():
    values = values_at("generative/priors")
    assert values["corrected_accuracy"] > values["untouched_accuracy"] + 0.05
