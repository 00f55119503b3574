"""Each built-in lecture is given by PageDown alone, and then taken back."""

from functools import cache

import pytest

from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import deck
from logit_lab.lecture.portable import as_slides
from tests.browser.lecture import SEEN, SETTLED, seen
from tests.browser.test_other_browsers import driver, until  # noqa: F401


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    @cache
    def save(name):
        path = tmp_path_factory.mktemp("lectures") / f"{name}.html"
        assert path.write_bytes(as_slides(built_in(name, "en"), "en").html.encode()) < 8_000_000
        return path.as_uri()

    return save


def give(name, language, look, press, smallest, and_back=True):
    moments = deck(built_in(name, language), language)["moments"]
    steps = [(number, moment, step) for number, moment in enumerate(moments, 1) for step in moment["steps"]]
    screens = []
    for number, moment, step in steps:
        screens.append(screen := look())
        where = f"{moment['id']}, {step['phase']}"
        assert (screen["place"], screen["phase"]) == (f"{number} / {len(moments)}", step["phase"])
        assert (bool(screen["panels"]), screen["problem"]) == (bool(moment["view"]), ""), where
        assert not screen["spills"] and screen["smallest"] >= smallest, where
        assert step["phase"] == "reveal" or "✓" not in screen["words"], where
        press("PageDown")
    for screen in reversed(screens if and_back else ()):
        assert look() == screen
        press("PageUp")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("host", ["app", "file"])
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_a_lecture_by_clicker(open_page, exported, name, host, width, height):
    page = open_page(width, height, reduced_motion="reduce", offline=host == "file")
    page.goto(exported(name) if host == "file" else f"/lecture?moment={built_in(name, 'en').moments[0].id}")
    give(name, "en", lambda: seen(page), page.keyboard.press, smallest=height / 45)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("language", ["zh", "vi"])
def test_a_translation_fits(open_page, name, language):
    page = open_page(reduced_motion="reduce")
    page.goto(f"/lecture?lang={language}&moment={built_in(name, 'en').moments[0].id}")
    give(name, language, lambda: seen(page), page.keyboard.press, smallest=16, and_back=False)


@pytest.mark.parametrize("name", NAMES)
def test_the_file_in_other_browsers(driver, exported, name):  # noqa: F811
    def look():
        until(driver, SETTLED)
        # A picture that has changed its size is drawn again in the next frame.
        driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        until(driver, SETTLED)
        # These browsers play the reveal, so its frame and caption depend on when one looks.
        return driver.execute_script(f"return {SEEN}") | {"frame": None, "caption": None}

    def press(key):
        code = {"PageUp": "\ue00e", "PageDown": "\ue00f"}[key]
        strokes = [{"type": kind, "value": code} for kind in ("keyDown", "keyUp")]
        driver.execute("actions", {"actions": [{"type": "key", "id": "clicker", "actions": strokes}]})

    driver.get(exported(name))
    give(name, "en", look, press, smallest=15)
