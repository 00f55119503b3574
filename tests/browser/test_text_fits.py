"""With the built-in data, no chart cuts a word short, loses one over its edge or repeats a tick.

LOGIT_LAB_SWEEP=1 checks every view, in place of a sample.
"""

import os
from itertools import product
from urllib.parse import parse_qsl

import pytest

from logit_lab import figure, views
from logit_lab.engine.words import languages
from tests.browser.stage import READY, settle

SCREENS = ((1280, 720), (390, 844))
# The longest names in the least room, with each kind of label.
SAMPLE = [
    ("binary/evaluate", "data=breast_cancer&features=29,27&panels=all", "en"),
    ("binary/evaluate", "data=breast_cancer&features=27,29&panels=all", "vi"),
    ("binary/evaluate", "data=exams", "zh"),
    ("binary/likelihood", "factors=10000&panels=all", "en"),
    ("binary/function", "data=iris", "vi"),
    ("binary/gradient", "panels=hill&ball=-900", "vi"),
    ("multiclass/softmax", "k=5&panels=neurons,network", "vi"),
    ("multiclass/train", "data=iris", "zh"),
    ("multiclass/train", "data=iris", "en"),
    ("multiclass/train", "data=penguins", "vi"),
    ("generative/compare", "data=breast_cancer&features=3,9", "vi"),
    ("generative/compare", "data=penguins&covariance=separate", "en"),
    ("generative/compare", "data=iris", "zh"),
    ("generative/naive_bayes", "reveal=on&data=votes&features=10,6", "vi"),
    ("generative/noise", "dimensions=2&size=20", "vi"),
    ("generative/sample_size", "dimensions=2", "en"),
    ("statistics/odds", "data=breast_cancer", "vi"),
    ("statistics/odds", "panels=all", "zh"),
    ("statistics/uncertainty", "rows=12", "vi"),
    ("beyond/network", "units=8&panels=all", "vi"),
]
EVERYTHING = [
    (view.id, "panels=all" + (data and f"&data={data}"), language)
    for view, language in product(views.every_view(), languages())
    for data in ("", "penguins", "iris", "breast_cancer")
    if not data or (view.data_options and data in view.data_options.sets and not view.slow)
]
CASES = EVERYTHING if os.environ.get("LOGIT_LAB_SWEEP") else SAMPLE

FAULTS = """(stage) => [...stage.querySelectorAll(".panel")].flatMap((panel) => {
  const edge = panel.querySelector(".picture").getBoundingClientRect();
  const shown = (parent, selector) =>
    [...parent.querySelectorAll(selector)].filter((t) => t.textContent && t.getAttribute("opacity") !== "0");
  const faults = [];
  for (const text of shown(panel, ".picture text")) {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    // A line's box is taller than its letters.
    const turned = text.getAttribute("transform").includes("rotate");
    const [across, down] = turned ? [0.3 * (right - left), 1] : [1, 0.3 * (bottom - top)];
    const sideways = Math.max(edge.left - left, right - edge.right) > across;
    if (text.textContent.endsWith("…")) faults.push(`cut: ${text.textContent}`);
    if (sideways || Math.max(edge.top - top, bottom - edge.bottom) > down)
      faults.push(`outside: ${text.textContent}`);
  }
  for (const key of shown(panel, ".key span"))
    if (key.scrollWidth > key.clientWidth) faults.push(`cut: ${key.textContent}`);
  for (const axis of panel.querySelectorAll(".role-axis-label")) {
    const ticks = shown(axis, "text").map((text) => text.textContent);
    const mixed = ticks.some((tick) => /k$/.test(tick)) && ticks.some((tick) => /^−?\\d{4}/.test(tick));
    if (mixed || new Set(ticks).size < ticks.length) faults.push(`ticks: ${ticks.join(" ")}`);
  }
  return [...new Set(faults)].map((fault) => `${panel.dataset.panel}, ${fault}`);
})"""


@pytest.fixture
def show(page, tmp_path):
    def open_figure(view, query, language="en"):
        figure(view, lang=language, **dict(parse_qsl(query))).save(tmp_path / "figure.html")
        page.goto((tmp_path / "figure.html").as_uri())
        page.wait_for_selector(READY)
        return page.get_by_test_id("stage")

    return open_figure


@pytest.mark.parametrize(("view", "query", "language"), CASES)
def test_the_words_fit(page, show, view, query, language):
    stage, faults = show(view, query, language), []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for _ in range(3):  # The media query, the resize observer and Vega each take a frame.
            settle(page)
        faults += [f"{width}: {fault}" for fault in stage.evaluate(FAULTS)]
    assert not faults
