"""The main things, in Firefox and in WebKit, driven through WebDriver."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.servers import serve
from logit_lab import figure

webdriver = pytest.importorskip("selenium.webdriver", reason="needs the development extras: .[dev]")

STAGE = "window.logitLab?.stage?.root"
IN_A_FILE = "document.querySelector('.screen > div')?.shadowRoot?.querySelector('.stage')"


def program(name, *places):
    found = shutil.which(name) or next(
        (str(path) for place in places for path in Path("/").glob(place)), None
    )
    return found or pytest.skip(f"needs {name}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", "usr/lib/*/webkit2gtk-4.*/MiniBrowser")
    options.add_argument("--automation")
    path, screen = (
        program("WebKitWebDriver"),
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"],
    )
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=environment)) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    for started in request.param():
        started.set_window_size(1280, 860)
        yield started


@pytest.fixture(scope="module")
def address():
    with serve() as running:
        yield running.url


def until(driver, condition):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(driver, 60, 0.1).until(
        lambda _: driver.execute_script(f"return {condition}"), condition
    )


def in_link(driver, key):
    return until(driver, f"new URLSearchParams(location.search).get('{key}')")


def visit(driver, url, stage=STAGE):
    driver.get(url)
    until(driver, f"{stage}?.dataset.revision && !document.querySelector('[data-testid=stSkeleton]')")


def gesture(driver, kind, node, start=(0.5, 0.5), by=None):
    """Press at this share of the node's width and height, move by so many pixels, and let go."""
    box = until(driver, f"{node}?.getBoundingClientRect().toJSON()")
    x, y = int(box["x"] + start[0] * box["width"]), int(box["y"] + start[1] * box["height"])
    path = [(x + by[0] * i // 3, y + by[1] * i // 3) for i in (1, 2, 3)] if by else []
    moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 40} for x, y in [(x, y), *path]]
    steps = [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:], {"type": "pointerUp", "button": 0}]
    pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}
    driver.execute("actions", {"actions": [pointer]})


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
