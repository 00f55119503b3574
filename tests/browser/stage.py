"""Helpers that use the stage as a visitor does, and read back what it shows."""

from urllib.parse import parse_qsl, urlsplit

READY = "[data-testid=stage][data-revision]"


def open_stage(page, path):
    page.goto(path)
    page.wait_for_selector(READY)
    return page.get_by_test_id("stage")


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def value(page, name):
    settle(page)
    return page.evaluate("(name) => logitLab.stage.values[name]", name)


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def wait_for_query(page, expected):
    """The address follows the picture."""
    page.wait_for_url(lambda url: dict(parse_qsl(urlsplit(url).query)) == expected)


def saved(page, key):
    page.wait_for_function("(key) => new URLSearchParams(location.search).has(key)", arg=key)
    return query(page)[key]


def on_screen(page, x, y, panel=0):
    """Where a point of a panel's data is, in the window."""
    return page.evaluate(
        """([x, y, index]) => {
          const panel = logitLab.stage.panels[index], { left, top } = panel.surface.getBoundingClientRect();
          const [across, down] = panel.toPixels(x, y);
          return [left + across, top + down];
        }""",
        [float(x), float(y), panel],
    )


def hold_and_move(page, handle, across, down):
    """Drag a handle without letting go."""
    box = page.locator(f"[data-handle={handle}]").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=4)
    settle(page)
    # On a slow machine the panels take turns during a drag.
    page.wait_for_function("!logitLab.stage.pace.catchUp")


def overflow(page):
    """How many pixels the page can scroll, sideways and down."""
    return page.locator("html, [data-testid=stMain]").last.evaluate(
        "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    )
