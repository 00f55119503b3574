"""Each kind of handle is followed before it is let go, agrees with core, and is then saved in the URL."""

from itertools import combinations
from urllib.parse import urlencode

import numpy as np
import pytest

from logit_lab.core.links import softmax
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.core.metrics import confusion, recall
from logit_lab.core.objective import make_objective
from tests.browser.stage import hold_and_move, on_screen, open_stage, query, saved, value
from tests.films import film_request, values_at

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


def objective_of(view, loss=None):
    scene = film_request(view).scene
    return make_objective(scene.scaler.apply(scene.train.X), scene.train.y, loss)


def theta_of(*numbers):
    return np.array(numbers, dtype=float)[:, None]


def test_points_can_be_dragged_added_and_removed(page):
    stage, scene = open_stage(page, "/binary"), film_request("binary/train").scene
    row = int(np.where(scene.test, -np.inf, scene.dataset.X.sum(axis=1)).argmax())
    page.mouse.move(*on_screen(page, *scene.dataset.X[row]))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 33, 33), steps=4)
    page.mouse.up()
    expect(stage).to_have_attribute("data-revision", "2")
    edits = f"edits={saved(page, 'edits')}"
    assert film_request("binary/train", edits).scene.dataset.X[row] == pytest.approx([33, 33], abs=0.5)
    assert value(page, "train_loss") == pytest.approx(values_at("binary/train", edits)["train_loss"])

    page.mouse.click(*on_screen(page, 99, 30))
    expect(stage).to_have_attribute("data-revision", "3")
    assert value(page, "crowd") == 201
    page.get_by_role("button", name="Remove point").click()
    expect(stage).to_have_attribute("data-revision", "4")
    assert value(page, "crowd") == 200


def test_points_can_be_edited_by_keyboard(page):
    stage = open_stage(page, "/binary")
    page.get_by_role("button", name="fail").press("Enter")
    expect(stage).to_have_attribute("data-revision", "2")
    added = saved(page, "edits")
    page.keyboard.press("Shift+ArrowUp")
    expect(stage).to_have_attribute("data-revision", "3")
    assert float(query(page)["edits"].split("_")[-1]) > float(added.split("_")[-1])
    page.keyboard.press("Delete")
    expect(stage).to_have_attribute("data-revision", "4")
    assert value(page, "crowd") == 200


@pytest.mark.parametrize("handle", ["shift", "turn"])
def test_the_line(page, handle):
    open_stage(page, "/binary?view=function")
    before = value(page, "loss")
    hold_and_move(page, handle, 30, -50)
    theta = theta_of(*(value(page, name) for name in ("b", "w1", "w2")))
    assert value(page, "loss") == pytest.approx(objective_of("binary/function").value(theta))
    assert value(page, "loss") != pytest.approx(before)
    assert "b" not in query(page)
    page.mouse.up()
    assert float(saved(page, "b")) == pytest.approx(theta[0, 0])


def on_the_line(page, model, y, panel=0):
    """Where a model's boundary reaches the height y, in the window."""
    shown = value(page, model)
    (b,), (w1,), (w2,) = shown["weights"]
    u = -(b + w2 * (y - shown["centre"][1]) / shown["scale"][1]) / w1
    return np.array(on_screen(page, shown["centre"][0] + u * shown["scale"][0], y, panel))


def swipe(page, start, by):
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", step / 5) for step in range(1, 6))]:
        x, y = np.add(start, np.multiply(by, share))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_the_line_anywhere_and_scrolls_elsewhere(open_page):
    page = open_page(390, 600, has_touch=True, is_mobile=True)
    open_stage(page, "/binary?view=function")
    start = on_the_line(page, "model", 40)
    swipe(page, start, (40, -20))
    saved(page, "b")
    assert (value(page, "w1"), value(page, "w2")) == (2, -0.6)
    assert on_screen(page, value(page, "anchor_x"), value(page, "anchor_y")) == pytest.approx(
        start + np.array([40, -20]), abs=1.5
    )
    before, top = value(page, "b"), on_screen(page, 0, 0)[1]
    swipe(page, start - np.array([70, 0]), (0, -120))
    assert on_screen(page, 0, 0)[1] < top - 20
    assert value(page, "b") == before


def test_the_likelihood_lines_shift_and_turn_as_they_are_exported(page):
    open_stage(page, "/binary?view=likelihood")
    before = value(page, "J_a"), value(page, "J_b")
    start = on_the_line(page, "model_a", 60)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 50, start[1], steps=3)
    page.mouse.up()
    assert float(saved(page, "shift_a"))
    assert on_the_line(page, "model_a", 60)[0] == pytest.approx(start[0] + 50, abs=1.5)
    assert (value(page, "turn_a"), value(page, "J_b")) == (0, before[1])
    hold_and_move(page, "turn_b", 40, 15)
    page.mouse.up()
    assert 1 < abs(float(saved(page, "turn_b"))) < 60
    result = film_request("binary/likelihood", urlencode(query(page))).result()
    rows = result.scene.train
    for name in "ab":
        chances = result.fits[f"line_{name}"].predict_proba(rows.X)[np.arange(len(rows.y)), rows.y]
        assert value(page, f"J_{name}") == pytest.approx(-np.log(chances).mean())


@pytest.mark.parametrize("data", ["penguins", "xor&rows=20"])
def test_no_probability_is_printed_over_another(page, data):
    open_stage(page, f"/binary?view=likelihood&data={data}")
    for width, height in ((1280, 720), (800, 600), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(600)
        boxes = page.locator(
            ":is([data-panel=a], [data-panel=b]) .role-mark text:not([stroke])"
        ).evaluate_all("(texts) => texts.map((text) => text.getBoundingClientRect().toJSON())")
        assert boxes
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            # A text's box is taller than its digits.
            assert across <= 0 or down <= 0.2 * a["height"]


def test_the_probe_by_mouse_and_keyboard(page):
    open_stage(page, "/multiclass")
    model, before = film_request("multiclass/train").result().fits["softmax"], value(page, "probe_x")
    hold_and_move(page, "probe", -90, 40)
    probe = np.array([[value(page, "probe_x"), value(page, "probe_y")]])
    assert probe[0, 0] < before
    assert value(page, "f") == pytest.approx(model.predict_proba(probe).max())
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    assert value(page, "probe_x") > probe[0, 0]


def test_the_likelihood_point(page):
    open_stage(page, "/binary?view=likelihood")
    scene, values, before = (
        film_request("binary/likelihood").scene,
        values_at("binary/likelihood"),
        value(page, "J_b"),
    )
    hold_and_move(page, "point", 25, 20)
    X = scene.train.X.copy()
    X[values["dragged"]] = value(page, "point_x"), value(page, "point_y")
    J = make_objective(scene.scaler.apply(X), scene.train.y).value(values["model_b"]["weights"])
    assert value(page, "J_b") == pytest.approx(J) != before
    assert value(page, "L_b") == pytest.approx(np.exp(-len(X) * J))
    page.mouse.up()
    page.get_by_role("slider", name="Points multiplied").press("End")
    expect(page.get_by_test_id("reading")).to_contain_text("too small for the computer")


def test_the_learning_rate_scrubber(page):
    open_stage(page, "/binary?view=gradient&step=3")
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2, steps=3)
    rate = value(page, "lr")
    path = film_request("binary/gradient", f"lr={rate}").result().fits["logistic"].run.path
    assert rate < 1
    assert [value(page, "next1"), value(page, "next2")] == pytest.approx(path[4, 1:, 0])
    page.mouse.up()
    assert float(saved(page, "lr")) == rate


def test_the_threshold(page):
    open_stage(page, "/binary?view=evaluate&panels=all")
    request = film_request("binary/evaluate")
    hold_and_move(page, "threshold", -50, 0)
    threshold, test = value(page, "threshold"), request.scene.held_out
    called = request.result().fits["logistic"].predict_proba(test.X)[:, 1] >= threshold
    assert threshold < 0.4
    assert value(page, "recall") == pytest.approx(recall(confusion(test.y, called, 2)))
    assert page.evaluate("logitLab.stage.panels[0].values.rings.length") == (called != test.y).sum()
    page.mouse.up()
    assert float(saved(page, "threshold")) == threshold


def test_the_scores(page):
    open_stage(page, "/multiclass?view=softmax")
    assert (value(page, "sigmoid_sum"), value(page, "f")) == pytest.approx((1.731059, 0.878878), abs=1e-6)
    hold_and_move(page, "z2", 0, -35)
    z2 = value(page, "z2")
    assert z2 > 2
    assert value(page, "f") == pytest.approx(softmax(np.array([3, z2, -3]))[0])


def test_the_score_of_one_example(page):
    open_stage(page, "/loss_comparison?view=slope")
    hold_and_move(page, "z", 70, 0)
    z = np.array([value(page, "z")])
    assert z > -4
    assert value(page, "squared_error") == pytest.approx(SquaredError().slope(z, np.ones(1))[0])


def test_the_start_of_the_balls(page):
    stage = open_stage(page, "/loss_comparison?view=surface")
    hold_and_move(page, "start", 40, -120)
    theta = theta_of(*(value(page, name) for name in ("bias", "start_x", "start_y")))
    for name, loss in (("cross_entropy", CrossEntropy()), ("squared_error", SquaredError())):
        gradient = objective_of("loss_comparison/surface", loss).gradient(theta)
        assert value(page, f"{name}_slope") == pytest.approx(np.linalg.norm(gradient[1:]))
    page.mouse.up()
    expect(stage).to_have_attribute("data-revision", "2")
    page.mouse.click(*on_screen(page, 5, -5, panel=1))
    expect(stage).to_have_attribute("data-revision", "3")
    assert value(page, "trained_from") == pytest.approx([5, -5], abs=0.1)
    expect(page.get_by_test_id("reading")).to_contain_text("has moved")


def test_the_outlier(page):
    open_stage(page, "/loss_comparison?view=outlier")
    hold_and_move(page, "point", -200, 0)
    distance = value(page, "distance")
    assert distance < 5
    expected = values_at("loss_comparison/outlier", f"distance={distance}")["cross_entropy_turn"]
    assert value(page, "cross_entropy_turn") == pytest.approx(expected)


def test_the_noise_dials(page):
    open_stage(page, "/generative?view=noise")
    errors = film_request("generative/noise").result().tables["errors"]
    page.get_by_role("slider", name="Flipped labels").press("End")
    page.get_by_role("slider", name="Far but correct points").press("End")
    assert value(page, "logistic") == pytest.approx(errors["logistic"][-1])
