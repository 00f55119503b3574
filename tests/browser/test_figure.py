"""Saved figures, played from file:// with the network off, and widgets on someone else's page."""

import subprocess
import sys
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest

from logit_lab import figure
from logit_lab.data import read_dataset
from tests.browser.stage import READY, settle
from tests.films import VIEW_IDS, values_at

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

SAVE_EVERY_VIEW = """
import sys
sys.modules["streamlit"] = None
sys.path.insert(0, sys.argv[1])
import logit_lab
assert logit_lab.__file__.startswith(sys.argv[1])
for view in sys.argv[2:]:
    logit_lab.figure(view).save(view.replace("/", "-") + ".html")
"""
# Stands in for a notebook: anywidget's model, for one widget in a new cell.
ADD_WIDGET = """async ([name, esm, scripts, message, _title]) => {
  const bytes = (text) => new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  const state = { _scripts: bytes(scripts), _message: bytes(message), _title };
  const el = document.body.appendChild(Object.assign(document.createElement("div"), { id: name }));
  const model = {
    get: (key) => state[key],
    on: (_, listener) => (model.listener = listener),
    off: () => {},
    send: async (changes) => {
      state._message = bytes(await toPython(name, changes));
      model.listener();
    },
  };
  const module = await import(URL.createObjectURL(new Blob([esm], { type: "text/javascript" })));
  el.close = await module.default.render({ model, el });
}"""


@pytest.fixture(scope="module")
def saved(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    subprocess.run(
        [sys.executable, "-B", "-c", SAVE_EVERY_VIEW, installed[1], *VIEW_IDS], cwd=folder, check=True
    )
    return lambda view: folder / f"{view.replace('/', '-')}.html"


def open_file(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(READY)
    return page.get_by_test_id("stage")


def drag(page, handle, across, down):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


@pytest.mark.parametrize("view", VIEW_IDS)
def test_every_view_of_the_wheel_plays_from_a_file(open_page, saved, view):
    assert saved(view).stat().st_size < 600_000
    page = open_page(offline=True)
    stage = open_file(page, saved(view))
    expect(stage.get_by_test_id("reading")).not_to_be_empty()
    expect(stage.locator(".formula")).not_to_be_empty()
    assert stage.locator(".picture svg").count() == stage.locator(".panel").count()
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    for handle in stage.locator("[data-handle]:visible").all()[:1]:
        before = stage.inner_text()
        drag(page, handle, -70, -50)
        expect(stage).not_to_have_text(before, use_inner_text=True)
    for play in stage.get_by_role("button", name="Play").all():
        stage.get_by_role("button", name="Restart").click()
        expect(stage).to_have_attribute("data-frame", "0")
        play.click()
        expect(stage).not_to_have_attribute("data-frame", "0")


def test_the_start_of_the_balls_snaps_to_a_film_that_was_baked(open_page, saved):
    page = open_page(offline=True)
    stage = open_file(page, saved("loss_comparison/surface"))
    moved = values_at("loss_comparison/surface", "start_x=0&start_y=0")["squared_error_moved"]
    # The second click snaps to the film that is already on screen.
    for _ in range(2):
        box = stage.locator(".surface").first.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2 + 30, box["y"] + box["height"] / 2)
        settle(page)
        expect(stage.get_by_role("button", name="Start, at 0, 0.")).to_have_count(2)
        expect(stage.get_by_test_id("reading")).to_contain_text(f"squared error has moved {moved:.1f}")


def test_a_file_follows_the_theme_and_the_width(open_page, saved):
    page = open_page(offline=True)
    stage = open_file(page, saved("binary/train"))
    expect(stage.get_by_text("Click adds")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    expect(stage).to_have_css("color", "rgb(238, 240, 245)")
    expect(stage.get_by_text("First exam")).to_have_attribute("fill", "#eef0f5")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(stage).to_contain_class("narrow")
    plane, loss = (panel.bounding_box() for panel in stage.locator(".panel").all())
    assert loss["y"] > plane["y"] + plane["height"]


def test_names_stay_text_in_a_notebooks_frame(page):
    rows, name = read_dataset(Path(__file__).parents[1] / "inputs" / "base.csv"), '</script><b id="b">$x -->'
    rows = replace(rows, class_names=(name, "**y**"))
    page.set_content(figure("binary/train", data=rows, title=name)._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("heading")).to_have_text(name)
    expect(frame.locator(".key span").first).to_have_text(name)
    expect(frame.locator("#b")).to_have_count(0)
    assert "not trusted" not in page.locator("body").inner_text()


def test_the_export_menu_gives_the_view_on_screen(page, visit, tmp_path):
    shown = visit("/binary?view=evaluate&data=penguins&threshold=0.2").get_by_test_id("reading").inner_text()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Interactive page (HTML)").click()
    started.value.save_as(path := tmp_path / started.value.suggested_filename)
    stage = open_file(page, path)
    expect(stage.get_by_test_id("reading")).to_have_text(shown)
    expect(stage).to_contain_text("Threshold 0.20")


def test_two_widgets_disturb_neither_each_other_nor_the_page(page, tmp_path):
    pytest.importorskip("anywidget", reason="needs the development extras: .[dev]")
    figures = {"a": figure("binary/train", title="<b>A</b>"), "b": figure("binary/train", lang="zh")}
    widgets = {name: shown.widget() for name, shown in figures.items()}

    def to_python(name, changes):
        sent = {"content": {"data": {"method": "custom", "content": changes}}, "buffers": []}
        widgets[name].comm.handle_msg(sent)
        return b64encode(widgets[name].get_state()["_message"]).decode()

    (path := tmp_path / "page.html").write_text('<html lang="de"><style>* { letter-spacing: 9px }</style>')
    page.expose_function("toPython", to_python)
    page.goto(path.as_uri())
    surroundings = "[Object.keys(window), document.documentElement.lang, document.head.innerHTML]"
    before = page.evaluate(surroundings)
    for name, widget in widgets.items():
        state = widget.get_state()  # What Jupyter sends to the browser.
        buffers = (b64encode(state[key]).decode() for key in ("_scripts", "_message"))
        page.evaluate(ADD_WIDGET, [name, state["_esm"], *buffers, state["_title"]])
    first, second = (page.locator(f"#{name} [data-testid=stage]") for name in widgets)
    expect(second).to_have_attribute("data-revision", "1")
    expect(page.locator("#a > h3, #b > h3")).to_have_text(["<b>A</b>"])
    expect(first).to_have_css("letter-spacing", "normal")
    assert (first.get_attribute("lang"), second.get_attribute("lang")) == ("en", "zh")

    formula = first.locator(".formula").inner_text()
    first.locator(".surface").first.click(position={"x": 15, "y": 300})
    expect(first).to_have_attribute("data-revision", "2")
    assert first.locator(".formula").inner_text() != formula
    assert (bool(widgets["a"].edits), widgets["b"].edits) == (True, "")
    page.evaluate("document.querySelector('#a').close()")
    second.locator("button.restart").click()
    settle(page)
    expect(second).to_have_attribute("data-frame", "0")
    assert page.evaluate(surroundings) == before
