"""Playing, painting and resizing."""

import numpy as np
import pytest

from benchmarks.servers import serve
from tests.browser.stage import READY, hold_and_move, open_stage, query, saved, settle, value, wait_for_query
from tests.films import film_request, path_of

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

PAINTED = """() => {
  const { canvas, box } = logitLab.stage.panels[0];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return { box, size: canvas.width, opacity: [...data].filter((_, i) => i % 4 === 3) };
}"""

# Frames are told that they come 40 ms apart. Gives the frames in which each panel was behind.
SLOW_DRAG = """async () => {
  const { stage } = logitLab, request = window.requestAnimationFrame, lagged = {};
  for (let frame = 0; frame < 12; frame++) {
    window.requestAnimationFrame = (draw) => request(() => draw(1e7 + 40 * frame));
    stage.set({ probe_x: 50 + frame });
    window.requestAnimationFrame = request;
    await new Promise(request);
    for (const { plan, values } of stage.panels)
      lagged[plan.name] = (lagged[plan.name] ?? 0) + (values.z !== stage.values.z);
  }
  return lagged;
}"""


def test_a_deep_link_works_on_a_freshly_started_server(open_page):
    with serve() as fresh:
        page = open_page(base_url=fresh.url)
        open_stage(page, "/binary?data=penguins&lr=0.3")
        expect(page.get_by_role("link", name="Which loss?")).to_be_visible()
        expect(page.get_by_role("button", name="Data: Penguins")).to_be_visible()
        wait_for_query(page, {"data": "penguins", "lr": "0.3"})


def test_playback_moves_the_boundary_without_the_server(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    stage = open_stage(page, "/binary?data=penguins")
    last, final = stage.get_attribute("data-frame"), value(page, "w1")
    page.get_by_role("button", name="Restart").click()
    expect(stage).to_have_attribute("data-frame", "0")
    assert value(page, "train_accuracy") < 0.5
    page.get_by_role("button", name="Step", exact=True).click()
    expect(stage).to_have_attribute("data-frame", "1")
    page.get_by_role("slider", name="Step").press("ArrowRight")
    expect(stage).to_have_attribute("data-frame", "2")
    page.wait_for_url("**step=2*")
    before = len(sent)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(stage).to_have_attribute("data-frame", last)
    assert value(page, "w1") == final
    page.wait_for_url("**step=500*")
    # One message, which puts the place where it stopped into the link.
    assert len(sent) == before + 1


@pytest.mark.parametrize(
    ("view", "settings", "fit"),
    [
        ("binary/train", "data=penguins", "logistic"),
        ("binary/train", "data=moons&degree=5", "logistic"),
        ("multiclass/train", "k=6", "softmax"),
        ("generative/compare", "data=iris&covariance=separate", "generative"),
    ],
)
def test_shading_and_boundary_agree_with_core(page, view, settings, fit):
    open_stage(page, path_of(view, settings))
    model, painted = film_request(view, settings).result().fits[fit], page.evaluate(PAINTED)
    (left, right, bottom, top), size = painted["box"], painted["size"]

    def lead(X):
        ranked = np.sort(model.predict_proba(X))
        return ranked[:, -1] - ranked[:, -2]

    grid = np.stack(np.meshgrid(np.linspace(left, right, size), np.linspace(top, bottom, size)), axis=-1)
    opacity, expected = np.array(painted["opacity"]), lead(grid.reshape(-1, 2))
    assert opacity / opacity.max() == pytest.approx(expected / expected.max(), abs=0.012)
    rows = page.evaluate("logitLab.stage.panels[0].values.boundaries")
    border = np.array(
        [[row["x"], row["y"]] for row in rows if row["model"] == "model" and row["x"] is not None]
    )
    assert np.median(lead(border)) < 0.005
    assert lead(border).max() < 0.1


def test_a_slider_repaints_and_the_back_button_undoes_it(page):
    stage = open_stage(page, "/binary?steps=10")
    before = value(page, "train_loss")
    page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    expect(stage).to_have_attribute("data-revision", "2")
    assert saved(page, "lr") == "2"
    assert value(page, "train_loss") < before
    page.go_back()
    expect(stage).to_have_attribute("data-revision", "3")
    assert value(page, "train_loss") == before


def test_sliders_show_the_link_after_quick_moves_another_view_and_the_back_button(page):
    open_stage(page, "/binary?steps=1000")
    iterations = page.get_by_test_id("stSlider").filter(has_text="Iterations")
    for name in ("Learning rate", "Iterations", "Learning rate"):
        page.get_by_role("slider", name=name).press("ArrowLeft")
    page.wait_for_url(lambda _: query(page) == {"steps": "500", "lr": "0.3"})
    page.get_by_role("radio", name="3 Descent").click()
    # Matching a list waits until the last view's slider has gone.
    expect(iterations.get_by_test_id("stSliderThumbValue")).to_have_text(["30"])
    page.go_back()
    expect(iterations.get_by_test_id("stSliderThumbValue")).to_have_text(["500"])
    assert value(page, "step") == 500


def test_on_a_slow_device_side_panels_take_turns_and_catch_up_when_the_hand_rests(page):
    open_stage(page, "/binary?view=function")
    hold_and_move(page, "probe", -5, 0)
    lagged = page.evaluate(SLOW_DRAG)
    assert lagged["plane"] == 0 < min(lagged["neuron"], lagged["curve"])
    page.wait_for_function("logitLab.stage.panels.every((p) => p.values.z === logitLab.stage.values.z)")


def test_data_and_language_follow_the_visitor(page):
    open_stage(page, "/binary?data=penguins&lr=0.02")
    page.get_by_role("button", name="English").click()
    page.get_by_text("Tiếng Việt").click()
    assert saved(page, "lang") == "vi"
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Can the machine find the line?")
    wait_for_query(page, {"data": "penguins", "lr": "0.02", "lang": "vi"})
    page.locator("a[href*='generative']").first.click()
    page.wait_for_url("**/generative?*data=penguins*")
    wait_for_query(page, {"data": "penguins", "view": "compare", "lang": "vi"})
    page.locator("a[href*='binary']").first.click()
    assert saved(page, "lr") == "0.02"


def test_an_exercise_sets_the_view_up(page):
    open_stage(page, "/binary")
    page.get_by_text("Why it works, the code").click()
    page.get_by_role("link", name="Set it up").first.click()
    expect(page.get_by_role("button", name="Data: XOR")).to_be_visible()
    expect(page.get_by_test_id("stage")).to_be_in_viewport(ratio=0.9)
    task = film_request("binary/train").words.plain("exercise.0.task")
    expect(page.locator(".st-key-notice")).to_contain_text(task[:20])
    expect(page.locator(".st-key-notice")).to_be_in_viewport(ratio=1)


def test_a_class_mix_takes_its_data_set_to_the_next_view(page):
    open_stage(page, "/binary?prior=0.8")
    page.get_by_role("radio", name="Evaluate").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Is 0.5 sacred?")
    wait_for_query(page, {"view": "evaluate", "data": "exams", "prior": "0.8"})


def test_the_stage_resizes_and_follows_the_theme(page):
    open_stage(page, "/binary")
    picture = page.locator("[data-panel=plane] .picture svg")
    small, ink = picture.bounding_box(), page.evaluate("logitLab.stage.colours.ink")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("(ink) => logitLab.stage.colours.ink !== ink", arg=ink)
    settle(page)
    assert picture.bounding_box()["height"] > 1.4 * small["height"]


@pytest.mark.parametrize(("motion", "button"), [("no-preference", "Pause"), ("reduce", "Play")])
def test_home_plays_by_itself_unless_motion_is_reduced(open_page, motion, button):
    page = open_page(reduced_motion=motion)
    page.goto("/")
    page.wait_for_selector(READY)
    expect(page.get_by_role("button", name=button)).to_be_visible()


def test_a_stage_that_leaves_the_page_draws_nothing_more(page, visit):
    visit("/binary?view=train")
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    for name in ("Multiclass", "Generative"):
        page.evaluate("window.leaving = logitLab.stage")
        page.get_by_role("link", name=name).first.click()
        page.wait_for_function("!leaving.root.isConnected && logitLab.stage.root.dataset.revision")
        page.evaluate("leaving.drawn()")
    page.evaluate("logitLab.stage.node.remove(), logitLab.stage.drawn()")
    assert not [text for text in logged if "NaN" in text]


def test_a_copy_waits_for_the_drawing_and_has_the_lines_that_stand_still(page, visit):
    visit("/binary?view=train")
    copy = page.evaluate(
        """async () => {
          const { stage, load } = logitLab;
          const rule = { x: 0, y: 0, x2: 99, y2: 99, colour: "ink", width: 1, opacity: 1 };
          stage.set({ stillLines: [rule], xFormat: ".3f" });
          const svg = await load("export/web/picture_menu.js").copyOf(stage);
          return [svg.textContent, svg.outerHTML.includes(stage.panels[0].stillLines.node.toDataURL())];
        }"""
    )
    assert "50.000" in copy[0] and copy[1]
