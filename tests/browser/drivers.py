"""Firefox and WebKit, driven through WebDriver."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="needs the development extras: .[dev]")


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


def code_of(key):
    """WebDriver's character for a key such as "ArrowLeft"."""
    return getattr(webdriver.Keys, key.upper().replace("ARROW", "ARROW_"))


def until(driver, condition):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(driver, 60, 0.1).until(
        lambda _: driver.execute_script(f"return {condition}"), condition
    )


def gesture(driver, kind, node, start=(0.5, 0.5), by=None):
    """Press at this share of the node's width and height, move by so many pixels, and let go."""
    box = until(driver, f"{node}?.getBoundingClientRect().toJSON()")
    x, y = int(box["x"] + start[0] * box["width"]), int(box["y"] + start[1] * box["height"])
    path = [(x + by[0] * i // 3, y + by[1] * i // 3) for i in (1, 2, 3)] if by else []
    moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 40} for x, y in [(x, y), *path]]
    steps = [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:], {"type": "pointerUp", "button": 0}]
    pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}
    driver.execute("actions", {"actions": [pointer]})
