"""What the stage works out by itself, in the views of optimisers, cross-entropy, /statistics and /beyond."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax
from scipy.stats import chi2, entropy

from logit_lab.core.counts import common_log_odds_ratio
from tests.browser.stage import hold_and_move, on_screen, open_stage, saved, settle, value
from tests.films import film_request, path_of, values_at

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


def drawn(page, table, panel=0, columns=("x", "y")):
    settle(page)
    rows = page.evaluate("([i, name]) => logitLab.stage.panels[i].values[name]", [panel, table])
    return np.array([[row[column] for column in columns] for row in rows if row["x"] is not None])


def marks_of(page, table, kind, panel=0):
    settle(page)
    rows = page.evaluate("([i, name]) => logitLab.stage.panels[i].values[name]", [panel, table])
    return [row for row in rows if row["mark"] == kind]


def numbers_in(page, table, words):
    labels = marks_of(page, table, "labels")
    return np.array([row["number"] for row in labels if row["text"] == {"say": words}])


@pytest.mark.parametrize("data", ["data=exams&noise=1.6", "data=iris&pair=0,1"])
def test_the_ball_has_the_loss_slope_and_steps_of_core(page, data):
    stage = open_stage(page, path_of("binary/gradient", f"{data}&panels=hill"))
    result = film_request("binary/gradient", data).result()
    objective, best = result.fits["logistic"].run.objective, result.film.values
    hold_and_move(page, "ball", 60, 0)
    page.mouse.up()
    theta = np.array([[best["bias"]], [float(saved(page, "ball"))], [best["optimum"][1]]])
    assert theta[1, 0] > best["ball"]
    assert value(page, "ball_y") == pytest.approx(objective.value(theta))
    assert value(page, "slope") == pytest.approx(objective.gradient(theta)[1, 0])
    w, lr, slope, result = map(
        float, re.findall(r"-?[\d.]+", stage.locator(".formula").inner_text().replace("−", "-"))
    )
    assert f"{w - lr * slope:.2f}" == f"{result:.2f}"
    ahead = marks_of(page, "stride", "dots")
    assert len(ahead) == 5
    for ball in ahead:
        theta[1] -= 3 * objective.gradient(theta)[1]
        assert (ball["x"], ball["y"]) == pytest.approx((theta[1, 0], objective.value(theta)))
    expect(stage.get_by_test_id("reading")).to_contain_text("downhill is to the right")
    expect(stage.get_by_role("slider")).to_have_count(1)


@pytest.mark.parametrize(("rate", "oscillates"), [(3, 0), (100, 1)])
def test_a_path_says_whether_it_oscillates(page, rate, oscillates):
    open_stage(page, path_of("binary/gradient", f"lr={rate}"))
    assert value(page, "oscillates") == oscillates


def test_the_charges_are_those_of_line_b_wherever_it_is_dragged(page):
    open_stage(page, path_of("binary/likelihood", "panels=b,charge"))
    hold_and_move(page, "p", 90, 0)
    page.mouse.up()
    assert value(page, "p_cost") == pytest.approx(-np.log(float(saved(page, "p"))))
    hold_and_move(page, "turn_b", 40, 20)
    page.mouse.up()
    request = film_request("binary/likelihood", f"turn_b={saved(page, 'turn_b')}")
    rows = request.scene.train
    p = request.result().fits["line_b"].predict_proba(rows.X)[np.arange(len(rows.y)), rows.y]
    charges = [(row["x"], row["y"]) for row in marks_of(page, "charges", "points", 1)]
    np.testing.assert_allclose(charges, np.c_[p, -np.log(p)], atol=1e-3)


@pytest.mark.parametrize(("panel", "link"), [("neurons", expit), ("network", softmax)])
def test_the_weights_give_the_scores_and_the_scores_the_results(page, panel, link):
    open_stage(page, path_of("multiclass/softmax", f"panels={panel}&k=4&z2=-0.7&shift=1.2"))
    z = numbers_in(page, "wiring", "node.z")
    assert z == pytest.approx([4.2, 0.5, -1.8, 1.2])
    expect(page.locator(".picture")).to_contain_text(re.compile("x₁ = 2.*x₂ = 1"))
    assert numbers_in(page, "wiring", "node.weight").reshape(4, 2) @ [2, 1] == pytest.approx(z)
    assert numbers_in(page, "outputs", "node.result") == pytest.approx(link(z))


def test_the_diagram_has_the_weights_of_the_step_on_screen(page):
    open_stage(page, path_of("beyond/network", "panels=diagram&step=20"))
    theta = film_request("beyond/network", "step=20").result().tables["network"]["weight"]
    b, w1, w2, (c, *v) = np.split(theta, [2, 4, 6])
    assert numbers_in(page, "numbers", "node.weight") == pytest.approx(np.c_[w1, w2, v].ravel())
    assert numbers_in(page, "numbers", "node.bias") == pytest.approx([*b, c])


@pytest.mark.parametrize(
    ("view", "panel", "layer", "handle"),
    [
        ("binary/function", "examples", "newcomer", "point"),
        ("binary/function", "plane", "arrows", "turn"),
        ("binary/likelihood", "charge", "marker", "p"),
        ("binary/gradient", "hill", "ball", "ball"),
    ],
)
def test_a_handle_is_hidden_with_its_layer(page, view, panel, layer, handle):
    for hidden, count in (("", 1), (layer, 0)):
        stage = open_stage(page, path_of(view, f"panels={panel}&hide={hidden}"))
        expect(stage.locator(f"[data-handle={handle}]:visible")).to_have_count(count)


def test_each_route_is_that_of_core_as_far_as_the_clock(page):
    open_stage(page, path_of("binary/optimisers", "time=5"))
    for name, fit in film_request("binary/optimisers").result().fits.items():
        np.testing.assert_allclose(drawn(page, name), fit.run.path[:6, 1:, 0])


def test_the_label_and_the_prediction(page):
    open_stage(page, path_of("loss_comparison/cross_entropy"))
    hold_and_move(page, "target", 0, 80)
    page.mouse.up()
    hold_and_move(page, "f", 0, -50)
    p, q = ([share, 1 - share] for share in (value(page, "target"), value(page, "f")))
    assert 0.5 < p[0] < 1 and q[0] > 0.3
    assert value(page, "loss") == pytest.approx(entropy(p) + entropy(p, q))
    page.mouse.up()
    assert [float(saved(page, name)) for name in ("target", "f")] == [p[0], q[0]]


def test_the_probe_keeps_its_odds_ratio_and_says_when_it_leaves_the_data(page):
    open_stage(page, path_of("statistics/odds"))
    fit, factor = film_request("statistics/odds").result().fits["logistic"], value(page, "factor")
    hold_and_move(page, "probe", 60, 0)
    x = value(page, "probe_x")
    here, there = fit.predict_proba(np.array([[x], [x + 10]]))
    assert x > 60 and value(page, "f") == pytest.approx(here[1])
    assert value(page, "factor") == factor == pytest.approx((there[1] / there[0]) / (here[1] / here[0]))
    page.mouse.up()
    assert float(saved(page, "probe_x")) == x
    page.mouse.click(*on_screen(page, 31, 0.5))
    expect(page.get_by_test_id("reading")).to_contain_text("Outside the data: at 31 the curve says 0.9996")


def test_the_intervals_so_far_are_those_exported(page):
    open_stage(page, path_of("statistics/uncertainty", "sample=30"))
    refits = film_request("statistics/uncertainty").result().tables["refits"]
    assert len(drawn(page, "fan")) == 30
    np.testing.assert_allclose(
        drawn(page, "catches", 2, ("x", "x2")), np.c_[refits["low"], refits["high"]][:30]
    )


def test_the_points_follow_an_anchor_and_the_line_is_fitted_on_release(page):
    stage, scene = open_stage(page, "/beyond?map=anchors"), film_request("beyond/features").scene
    hold_and_move(page, "a", 120, 0)
    anchors = np.array([[value(page, f"{name}_{axis}") for axis in "xy"] for name in "ab"])
    apart = cdist(scene.scaler.apply(scene.train.X), scene.scaler.apply(anchors))
    np.testing.assert_allclose(drawn(page, "points"), apart)
    page.mouse.up()
    expect(stage).to_have_attribute("data-revision", "2")
    moved = f"map=anchors&a_x={saved(page, 'a_x')}&a_y={saved(page, 'a_y')}"
    assert value(page, "right") == values_at("beyond/features", moved)["right"] < 0.9


def test_the_boundary_in_the_feature_space_is_the_fitted_line(page):
    open_stage(page, "/beyond")
    ends, fit = drawn(page, "boundaries"), film_request("beyond/features").result().fits["logistic"]
    np.testing.assert_allclose(fit.predict_proba(ends), np.full((2, 2), 0.5))


def test_the_boundary_in_the_hidden_space_is_the_output_units_line(page):
    open_stage(page, path_of("beyond/network"))
    c, *v = film_request("beyond/network").result().tables["network"]["weight"][-3:]
    assert drawn(page, "boundaries", 1) @ v + c == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("split", [0, 0.5, 1])
def test_swapping_moves_the_bars_with_the_odds_ratios_of_core(page, split):
    stage = open_stage(page, path_of("statistics/adjusting", f"split={split}"))
    stage.get_by_role("slider", name="choose their group").fill("0.3")
    counts = values_at("statistics/adjusting")["tables"][15]
    bars = np.array([[abs(bar["x2"] - bar["x"]), bar["y2"]] for bar in marks_of(page, "shares", "boxes")])
    widths, heights = bars.T.reshape(2, 2, -1)
    sizes = counts.sum(axis=2).T
    assert widths / widths.sum(axis=1, keepdims=True) == pytest.approx(
        sizes / sizes.sum(axis=1, keepdims=True)
    )
    overall = counts[..., 1].sum(axis=0) / sizes.sum(axis=1)
    assert np.average(heights, axis=1, weights=widths) == pytest.approx(overall)
    if split == 1:
        assert heights == pytest.approx(counts[..., 1].T / sizes)
    for name, tables in (("crude", counts.sum(axis=0, keepdims=True)), ("adjusted", counts)):
        assert value(page, f"{name}_ratio") == pytest.approx(np.exp(common_log_odds_ratio(tables)[0]))
    assert saved(page, "swap") == "0.3"


def test_the_pile_has_the_drops_so_far_and_the_share_beyond_ours(page):
    open_stage(page, path_of("statistics/tests", "models=curve_cubic&sample=100"))
    result = film_request("statistics/tests", "models=curve_cubic").result()
    drops = result.tables["simulations"]["likelihood_ratio"][: value(page, "sample")]
    bars = marks_of(page, "pile", "boxes", 1)
    red = sum(bar["y2"] - bar["y"] for bar in bars if bar["colour"] == "rival")
    assert red == value(page, "beyond") == np.sum(drops >= result.film.values["drop"])
    edges = np.arange(0, 12.5, 0.5)
    piled = np.histogram([bar["x"] for bar in bars], edges, weights=[bar["y2"] - bar["y"] for bar in bars])
    assert piled[0].tolist() == np.histogram(drops.clip(max=12), edges)[0].tolist()
    assert drawn(page, "chi_squared", 1)[:, 1] == pytest.approx(len(drops) * np.diff(chi2.cdf(edges, 1)))


def test_the_test_set_judges_the_choice_that_was_made(page):
    open_stage(page, path_of("beyond/overfitting"))
    page.get_by_role("slider", name="Polynomial degree").press("ArrowLeft")
    page.get_by_role("slider", name="Penalty λ").press("End")
    assert len(drawn(page, "points")) == 50
    assert (saved(page, "degree"), float(saved(page, "l2"))) == ("5", 1)
    page.get_by_text("open the test set").click()
    expect(page.get_by_test_id("reading")).to_contain_text("Degree 5, λ = 1:")
    result = film_request("beyond/overfitting", "degree=5&l2=1&reveal=on").result()
    test = result.scene.held_out
    called = result.fits["logistic"].predict_proba(test.X).argmax(axis=1)
    assert value(page, "test_accuracy") == np.mean(called == test.y)
    expect(page.get_by_role("slider")).to_have_count(0)


@pytest.mark.parametrize(
    ("view", "panel", "answer", "question"),
    [
        (
            "binary/optimisers",
            "map",
            "batch,mini_batch,momentum,adam,newton,runners",
            "contours,start,bottom,places",
        ),
        ("loss_comparison/cross_entropy", "curve", "loss_curve,gap,least", "entropy_floor"),
        ("statistics/odds", "probability", "curve,band,stair,ends,change", "observed,outside,notes,landmark"),
        ("statistics/uncertainty", "plane", "fan,truth", "points,own"),
        ("statistics/adjusting", "ratios", "adjusted", "crude,scale"),
        ("statistics/tests", "pile", "pile,chi_squared", "ours"),
        ("binary/function", "neuron", "squeeze,decide", "inputs"),
        ("binary/likelihood", "charge", "marker,charges", "cost"),
        ("binary/gradient", "hill", "ball,tangent,stride", "hill,lowest"),
        ("beyond/features", "plane", "boundaries,rings", "points"),
        ("beyond/overfitting", "penalty", "validation,validated,best", "training,now,marker"),
        ("beyond/network", "plane", "boundaries,rings,units,unit_names", "points"),
    ],
)
def test_a_lecture_can_show_the_question_without_the_answer(page, view, panel, answer, question):
    def marks(hidden):
        stage = open_stage(page, path_of(view, f"panels={panel}&hide=shading,formula,reading,{hidden}"))
        expect(stage.locator(".panel")).to_have_count(1)
        expect(stage.get_by_test_id("reading")).to_be_hidden()
        return stage.locator(".picture .role-mark > *").count()

    assert set(f"{answer},{question}".split(",")) <= set(film_request(view).result().film.layers)
    assert marks(answer) > marks(f"{answer},{question}") == 0
