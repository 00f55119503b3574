"""The main things, in Firefox and in WebKit, driven through WebDriver."""

import pytest

from benchmarks.servers import serve
from logit_lab import figure
from tests.browser.drivers import firefox, gesture, until, webkit

STAGE = "window.logitLab?.stage?.root"
IN_A_FILE = "document.querySelector('.screen > div')?.shadowRoot?.querySelector('.stage')"


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    for started in request.param():
        started.set_window_size(1280, 860)
        yield started


@pytest.fixture(scope="module")
def address():
    with serve() as running:
        yield running.url


def in_link(driver, key):
    return until(driver, f"new URLSearchParams(location.search).get('{key}')")


def visit(driver, url, stage=STAGE):
    driver.get(url)
    until(driver, f"{stage}?.dataset.revision && !document.querySelector('[data-testid=stSkeleton]')")


def test_a_slider_trains_again_and_back_undoes_it(driver, address):
    visit(driver, f"{address}/binary?steps=10")
    loss = until(driver, "logitLab.stage.values.train_loss")
    slider = "document.querySelector('input[aria-label=\"Learning rate\"]')?.parentNode.parentNode"
    gesture(driver, "mouse", slider, by=(-60, 0))
    assert float(in_link(driver, "lr")) < 1
    until(driver, f"logitLab.stage.values.train_loss > {loss}")
    driver.back()
    until(driver, f"logitLab.stage.values.train_loss === {loss}")


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_tap_adds_a_point_and_a_drag_does_not(driver, address, kind):
    visit(driver, f"{address}/binary")
    surface = f"{STAGE}.querySelector('.surface')"
    gesture(driver, kind, surface, (0.02, 0.97), (60, 0))
    gesture(driver, kind, surface, (0.97, 0.97))
    added = in_link(driver, "edits")
    gesture(driver, kind, f"{STAGE}.querySelector('.selection')", by=(-40, -20))
    until(driver, f"!location.search.includes('{added.rpartition('~')[2]}')")
    assert in_link(driver, "edits").count("~") == added.count("~") == 1


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_handle_is_followed_and_saved(driver, address, kind):
    visit(driver, f"{address}/binary?view=evaluate&panels=all")
    gesture(driver, kind, f"{STAGE}.querySelector('[data-handle=threshold]')", by=(-45, 0))
    assert float(in_link(driver, "threshold")) == until(driver, "logitLab.stage.values.threshold") < 0.4


def test_a_saved_figure_plays(driver, tmp_path):
    figure("multiclass/train", lang="zh").save(path := tmp_path / "figure.html")
    visit(driver, path.as_uri(), IN_A_FILE)
    assert until(driver, f"{IN_A_FILE}.querySelectorAll('.picture svg').length") == 4
    gesture(driver, "mouse", f"{IN_A_FILE}.querySelector('button.play')")
    until(driver, f"{IN_A_FILE}.dataset.frame > 0 && {IN_A_FILE}.dataset.frame < 40")
