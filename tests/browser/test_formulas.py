"""Formulas in a Chromium that, like Android, has no maths font."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image

from logit_lab.engine.markup import mathml
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout, as_slides
from tests.browser.conftest import OFFLINE
from tests.browser.lecture import open_own
from tests.browser.room import open_room

FONTS = """<fontconfig><dir>/usr/share/fonts</dir><cachedir>%s</cachedir>
<selectfont><rejectfont><glob>*Math*</glob><glob>*math*</glob><glob>*DejaVu*</glob></rejectfont></selectfont>
</fontconfig>"""
TALL = r"\left(\begin{matrix}a\\b\\c\\d\end{matrix}\right)"
SOURCE = rf"""format = 2
[[moment]]
question = "Which?"
text = '$${TALL} \cancel{{xy}} \xcancel{{z}} \boxed{{\hat y}} \sum_i \sqrt{{\bar x_i}} \vec w$$'
choices = ["This", "That"]
answer = "A"
"""


@pytest.fixture(scope="module")
def bare_browser(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "fonts.conf").write_text(FONTS % folder)
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    environment = {"FONTCONFIG_FILE": str(folder / "fonts.conf"), "HOME": str(folder)}
    launched = browser.browser_type.launch(executable_path=chromium, args=OFFLINE, env=environment)
    yield launched
    launched.close()


@pytest.fixture
def page(bare_browser, server):
    context = bare_browser.new_context(base_url=server)
    yield context.new_page()
    context.close()


def drawn(page, latex):
    """The dark pixels of a formula that is put on this page."""
    page.evaluate(
        """async (html) => {
          document.getElementById("probe")?.remove();
          const probe = Object.assign(document.createElement("div"), { id: "probe", innerHTML: html });
          probe.style.cssText = "position:fixed;top:0;z-index:9999999;padding:9px;font-size:30px;";
          probe.style.cssText += "color:#000;background:#fff";
          document.body.append(probe);
          probe.offsetHeight;
          await document.fonts.ready;
        }""",
        mathml(latex),
    )
    return np.asarray(Image.open(io.BytesIO(page.locator("#probe").screenshot())).convert("L")) < 160


def faults(page):
    plain = drawn(page, "xy").sum()
    found = [
        name for name in ("cancel", "bcancel", "boxed") if drawn(page, rf"\{name}{{xy}}").sum() < plain + 30
    ]
    drawn(page, TALL)
    bracket, rows = (page.locator(f"#probe {tag}").first.bounding_box()["height"] for tag in ("mo", "mtable"))
    return found + ["brackets"] * (bracket < 0.8 * rows)


def test_this_browser_cannot_draw_them_unaided(page):
    assert faults(page) == ["cancel", "bcancel", "boxed", "brackets"]


@pytest.mark.parametrize("path", ["/binary", "/practice"])
def test_the_lesson_and_the_practice(page, path):
    page.goto(path)
    page.wait_for_function("window.logitLab")
    assert faults(page) == []


def test_the_player_and_the_presenter(page):
    open_own(page, SOURCE)
    with page.expect_popup() as presenter:
        page.keyboard.press("s")
    presenter.value.wait_for_selector("math")
    assert faults(page) == faults(presenter.value) == []


@pytest.mark.parametrize("export", [as_slides, as_handout])
def test_the_files(page, tmp_path, export):
    (path := tmp_path / "file.html").write_text(export(read_lecture(SOURCE.encode()), "en").html, "utf-8")
    page.goto(path.as_uri())
    page.wait_for_selector("math")
    assert faults(page) == []


def test_a_phone_votes_first_and_gets_the_font_later(page, open_page):
    projector = open_page()
    open_own(projector, SOURCE)
    response = page.goto(open_room(projector))
    assert "font/woff2" not in response.text()
    page.wait_for_selector("#picture .viewer", state="attached")
    assert faults(page) == []
