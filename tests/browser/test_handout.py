"""A handout's pictures are cut from their films, so each is held against the player's live one."""

import pytest

from logit_lab.export.page import standalone, zipped
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import deck
from logit_lab.lecture.portable import as_handout
from logit_lab.stage.bundle import EVERY_FOLLOWER
from logit_lab.viewer.baking import bake
from logit_lab.views.everyones_line import ON_PAPER

# One view's whole film, on a stage that has shown nothing before, at the size of the handout's.
LIVE = """async ({ rules, baked, base, cue }) => {
  const { Viewer } = bundle.load("viewer/web/viewer.js");
  const { nearestFilm } = bundle.load("viewer/web/baked.js");
  const viewer = new Viewer(bundle, () => {});
  viewer.node.style.cssText = "width: 960px; height: 480px";
  const style = Object.assign(document.createElement("style"), { textContent: viewer.css });
  document.body.replaceChildren(style, viewer.node);
  const font = '"Source Sans", sans-serif';
  viewer.style({ theme: "light", paper: "#ffffff", narrow: false, height: "100%", fontSize: "16px", font });
  const source = { name: "", film: async (query) => nearestFilm(baked, query) };
  await viewer.show({ rules, source, base, changes: {}, visit: 0, cue: cue ?? undefined });
  const copy = await bundle.load("export/web/picture_menu.js").copyOf(viewer.stage);
  const { formula, reading } = viewer.stage.caption;
  const lines = [formula, reading].filter((node) => node.offsetHeight);
  const caption = lines.map((node) => node.textContent).join("");
  viewer.close();
  const svg = new XMLSerializer().serializeToString(copy);
  return { source: `data:image/svg+xml,${encodeURIComponent(svg)}`, caption };
}"""
PRINTED = """[...document.querySelectorAll("figure:has(img)")].map(
  (figure) => ({ source: figure.firstChild.src, caption: figure.textContent }))"""
UNLIKE_PIXELS = """async (sources) => {
  const [one, other] = await Promise.all(sources.map(async (source) => {
    // A line that begins further outside the plot has its dashes in other places.
    const src = source.replaceAll("stroke-dasharray", "data-dashes");
    const image = Object.assign(new Image(), { src }), pen = new OffscreenCanvas(960, 480).getContext("2d");
    await image.decode();
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, 960, 480).data;
  }));
  return one.filter((level, i) => i % 4 === 1 && Math.abs(level - other[i]) > 64).length;
}"""


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("name", NAMES)
def test_each_picture_is_its_moments(page, tmp_path, name, answers):
    lecture = built_in(name, "en")
    whole = deck(lecture, "en")
    (path := tmp_path / "handout.html").write_text(as_handout(lecture, "en", answers).html, "utf-8")
    page.goto(path.as_uri())
    page.wait_for_selector(".handout > button:enabled", timeout=90_000)
    printed = page.evaluate(PRINTED)
    takeaways = sum(bool(moment.takeaway.typed) for moment in lecture.moments)
    assert page.get_by_test_id("takeaway").count() == answers * takeaways
    assert page.pdf(path=tmp_path / "handout.pdf").count(b"/Type /Page\n") > 3

    scripts = [EVERY_FOLLOWER, "viewer/web/*.js"]
    html = standalone("", "en", "export/web/picture_menu.js", scripts, [zipped(None)])
    path.write_text(html.replace("bundle.load(", "window.bundle = bundle; // "), "utf-8")
    page.reload()
    while not page.evaluate("'bundle' in window"):
        page.wait_for_timeout(50)
    unlike = {}
    for moment, picture in zip([m for m in lecture.moments if m.view], printed, strict=True):
        query = moment.steps()[-1 if answers else 0].query
        query = {**query, **(ON_PAPER if answers and moment.is_drawn else {})}
        query["hide"] += ",transport"
        baked = bake([moment.request(query, "en")], ()).contents
        cue = ("end" if answers else "start") if moment.play else None
        live = page.evaluate(
            LIVE, {"rules": whole["rules"][moment.view.id], "baked": baked, "base": query, "cue": cue}
        )
        assert picture["caption"] == live["caption"], moment.id
        unlike[moment.id] = page.evaluate(UNLIKE_PIXELS, [picture["source"], live["source"]])
    assert {moment: count for moment, count in unlike.items() if count > 50} == {}


def test_a_handout_that_is_printed_too_soon_says_so_in_place_of_half_its_pages(page, tmp_path):
    (file := tmp_path / "handout.html").write_text(as_handout(built_in("odds", "en"), "en").html, "utf-8")
    # It waits for its fonts last of all.
    page.add_init_script(
        "Object.defineProperty(document.fonts, 'ready', { value: new Promise((go) => (window.go = go)) })"
    )
    page.emulate_media(media="print")
    page.goto(file.as_uri())
    page.locator(".handout > small").wait_for(state="attached")
    assert page.get_by_role("status").is_visible() and not page.locator(".slide").first.is_visible()
    page.evaluate("go()")
    page.locator(".slide").first.wait_for()
    assert not page.get_by_role("status").count()
