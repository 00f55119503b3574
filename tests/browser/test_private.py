"""What private.js and the style sheets expect of Streamlit's page is still there.

What is built on it has tests of its own: Back, the drawer and the lost connection in test_state.py, the
dismissed dialog in test_room_trouble.py, and the focus in test_focus.py.
"""

import re

import pytest

from benchmarks.servers import STREAMLIT, serve
from logit_lab.stage.bundle import PACKAGE
from tests.browser.stage import open_stage
from tests.browser.tabs import BROWSERS, tab_in

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

GALLERY = """
import time
import streamlit as st

def other():
    pass

def gallery():
    st.title("Title")
    st.markdown("Text")
    st.caption("Caption")
    st.error("Error")
    st.container(horizontal=True).html("<p>HTML</p>")
    st.progress(0.5)
    st.slider("Slider")
    st.file_uploader("Upload")
    st.page_link(pages[1])
    st.vega_lite_chart({"x": [1]}, {"mark": "point"})
    st.menu_button("List", ["Item"])
    st.popover("Menu").text("Inside")
    if st.button("Ask"):
        st.dialog("Dialog")(other)()
        with st.spinner():
            time.sleep(60)

pages = [st.Page(gallery), st.Page(other)]
st.set_page_config(initial_sidebar_state="collapsed")
st.navigation(pages, position="top").run()
"""
NOTE_IDS = """
window.ids = new Set();
new MutationObserver(() => {
  for (const node of document.querySelectorAll("[data-testid]")) ids.add(node.dataset.testid);
}).observe(document, { childList: true, subtree: true });
"""


def test_every_test_id_that_is_selected_exists(open_page, tmp_path):
    paths = [*PACKAGE.rglob("*.css"), PACKAGE / "dashboard/web/private.js"]
    selected = {
        name
        for path in paths
        for name in re.findall(r'(?:testid="?|\.)(st[A-Z]\w+)', path.read_text("utf-8"))
    }
    assert {"stDialog", "stMainBlockContainer"} <= selected
    (tmp_path / "gallery.py").write_text(GALLERY)
    with serve((*STREAMLIT, "gallery.py", "--browser.gatherUsageStats", "false"), tmp_path) as server:
        page = open_page(390, 1400)
        page.add_init_script(NOTE_IDS)
        page.goto(server.url)
        page.get_by_test_id("stExpandSidebarButton").click()
        page.locator("[data-testid=stSidebarCollapseButton] button").click()
        page.get_by_role("button", name="Menu", exact=True).click()
        page.get_by_text("Inside").wait_for()
        page.keyboard.press("Escape")
        page.get_by_role("button", name="List").click()
        page.get_by_text("Item").click()
        page.get_by_test_id("stVegaLiteChart").wait_for()
        page.get_by_role("button", name="Ask").click()
        page.locator("[data-testid=stDialog] button[aria-label=Close]").wait_for()
        for late in ("stSpinner", "stStatusWidget"):
            page.get_by_test_id(late).wait_for(state="attached")
        assert selected - set(page.evaluate("[...ids]")) == set()


def test_the_app_can_be_covered_and_a_trigger_is_sent_again_while_it_is_idle(page):
    open_stage(page, "/binary")
    page.evaluate("""() => {
      const { coverApp, insisting } = logitLab.load("dashboard/web/private.js");
      coverApp(true);
      window.sent = 0;
      const insist = insisting(10);
      insist(() => ++sent === 3 && insist());
    }""")
    expect(page.locator("[inert] [data-testid=stage]")).to_have_count(1)
    page.wait_for_function("sent >= 3")
    page.wait_for_timeout(100)
    assert page.evaluate("sent") == 3


def test_streamlit_writes_the_address_and_tells_its_host_as_the_player_does(page):
    page.add_init_script("""
      window.told = [];
      window.pushed = [];
      addEventListener("message", ({ data }) => data.type === "SET_QUERY_PARAM" && told.push(data));
    """)
    open_stage(page, "/binary")
    page.evaluate("""() => {
      const push = history.pushState;
      history.pushState = (...entry) => push(...entry) ?? pushed.push(entry[2]);
    }""")
    page.get_by_role("button", name="English").click()
    page.get_by_text("Tiếng Việt").click()
    page.wait_for_function(
        "[pushed.at(-1), told.at(-1)?.queryParams].every((url) => url?.includes('lang=vi'))"
    )
    streamlits = page.evaluate("told.splice(0).at(-1)")
    page.evaluate(
        """logitLab.load("dashboard/web/private.js").writeAddress(new URLSearchParams(location.search))"""
    )
    assert page.wait_for_function("told[0]").json_value() == streamlits


def test_a_slider_tells_its_name_its_value_and_what_the_hand_does(page):
    open_stage(page, "/binary?steps=1000")
    page.get_by_role("slider", name="Iterations").wait_for()
    page.evaluate("""() => {
      const { watchSliders, sliderName, thumbValue } = logitLab.load("dashboard/web/private.js");
      window.told = new Set();
      const tell = (what) => (input) => {
        const name = sliderName(input);
        told.add(`${what} ${name} ${thumbValue(input, name === "steps")}`);
      };
      watchSliders({ approach: tell("approach"), hold: tell("hold"), release: () => told.add("release") });
    }""")
    page.get_by_role("slider", name="prior").focus()
    page.get_by_role("slider", name="Iterations").locator("../..").click()
    assert page.evaluate("[...told]") == [
        "approach prior 0.5",
        "approach steps 1000",
        "hold steps 1000",
        "release",
    ]


@pytest.mark.parametrize("name", BROWSERS)
def test_a_held_key_reports_once_however_it_ends(request, server, name):
    slider = "document.querySelector('input[aria-label=\"Learning rate\"]')"
    preview = "window.logitLab?.stage?.message?.preview"
    with tab_in(name, request) as tab:
        tab.open(f"{server}/binary")
        tab.until(f"window.logitLab?.stage?.revision && !!{slider}")
        heading = tab.read("document.querySelector('h1').getBoundingClientRect().toJSON()")
        endings = [
            ("ArrowLeft", "0.5", lambda: tab.key_up("ArrowLeft")),
            ("ArrowRight", "1", lambda: tab.press("Tab")),
            ("ArrowDown", "0.5", lambda: tab.click(heading["x"] + 5, heading["y"] + heading["height"] / 2)),
        ]
        for key, rate, end in endings:
            before = tab.read("[location.search, history.length]")
            tab.read(f"{slider}.focus()")
            tab.key_down(key)
            tab.until(f"{preview}?.value === {rate}")
            assert tab.read("[location.search, history.length]") == before
            end()
            tab.until(f"!{preview} && (new URLSearchParams(location.search).get('lr') ?? '1') === '{rate}'")
            tab.key_up(key)
            assert tab.read("history.length") == before[1] + 1
            assert tab.read(f"document.activeElement === {slider}") == (key == "ArrowLeft")
