"""Writes the README's docs/slider.webp: the app in Chromium, with the learning rate dragged up and back.

pip install -e ".[dev]"
python -m tools.make_animation
"""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect

from benchmarks.browser import STAGE, chromium, new_visitor, open_until
from benchmarks.servers import ROOT, serve
from benchmarks.sweep import BOXES, Slider, sliders

ADDRESS, SLIDER, NOTCHES = "/binary?lr=0.001", "Learning rate", 12
NOTCH_MS, END_MS = 150, 900
SIZE = (992, 558)
POINTER = ((0, 0), (0, 22), (5, 17), (9, 26), (13, 24), (9, 16), (16, 16))
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def screenshot(page: Page, x: float, y: float) -> Image.Image:
    """With the mouse's pointer, which a browser leaves out."""
    page.evaluate(PAINTED)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    ImageDraw.Draw(picture).polygon([(x + dx, y + dy) for dx, dy in POINTER], "black", "white")
    return picture.resize(SIZE, Image.Resampling.LANCZOS)


def drag(slider: Slider) -> Iterator[Image.Image]:
    """One frame for each notch, taken once its picture is there, so that a busy machine gives the same."""
    page = slider.page
    thumb, track = slider.thumb.evaluate(BOXES)
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    yield screenshot(page, x, y)
    for _ in range(NOTCHES):
        before = slider.input.input_value()
        x += track["width"] / slider.last
        page.mouse.move(x, y)
        expect(slider.input).not_to_have_value(before)
        shown = f"{slider.name} = {slider.input.get_attribute('aria-valuetext')}"
        expect(page.get_by_test_id("previewed")).to_have_text(shown, timeout=60_000)
        yield screenshot(page, x, y)


def main() -> None:
    with serve() as app, chromium() as browser, new_visitor(browser) as page:
        open_until(page, app.url + ADDRESS, STAGE)
        first, *between, last = drag(next(slider for slider in sliders(page) if slider.name == SLIDER))
    first.save(
        ROOT / "docs" / "slider.webp",
        save_all=True,
        append_images=[*between, last, *reversed(between)],
        duration=[END_MS, *[NOTCH_MS] * len(between)] * 2,
        quality=85,
        method=6,
    )


if __name__ == "__main__":
    main()
