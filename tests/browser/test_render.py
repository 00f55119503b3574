"""What `render` changes in a page, and what it leaves to the person who is using it."""

import pytest

from logit_lab.stage.bundle import PACKAGE

SETUP = """async () => {
  Object.assign(window, await import("./dom.js"), await import("./render.js"), { clicks: [] });
  window.draw = (...children) => render(document.body, element("main", {}, ...children));
}"""


@pytest.fixture
def page(browser):
    def answer(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=PACKAGE / "web" / name) if name else route.fulfill(
            content_type="text/html", body=""
        )

    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*", answer)
        page.goto("http://127.0.0.1/")
        page.evaluate(SETUP)
        yield page


def test_after_any_changes_the_page_is_what_fresh_nodes_would_be(page):
    assert not page.evaluate("""() => {
      let seed = 1;
      const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
      const tree = (depth) => range(below(5)).map(() => {
        if (!depth || !below(4)) return `text ${below(3)}`;
        const attributes = [{}, { class: below(3) }, { "data-key": below(4) }][below(3)];
        return element(["p", "div", "button"][below(3)], attributes, ...tree(depth - 1));
      });
      return range(300).filter(() => {
        const fresh = element("main", {}, ...tree(3));
        const wanted = fresh.cloneNode(true);
        render(document.body, false, fresh, undefined);
        return document.body.childNodes.length !== 1 || !wanted.isEqualNode(document.body.firstChild);
      });
    }""")


@pytest.mark.parametrize(("label", "clicks"), [("Save", ["new"]), ("Delete", [])])
def test_a_click_under_way_ends_on_the_same_action_or_on_none(page, label, clicks):
    draw = "([label, name]) => draw(element('button', { onclick: () => clicks.push(name) }, label))"
    page.evaluate(draw, ["Save", "old"])
    page.hover("button")
    page.mouse.down()
    page.evaluate(draw, [label, "new"])
    page.mouse.up()
    assert page.evaluate("clicks") == clicks


def test_typed_text_and_the_focus_outlast_a_new_order_but_not_a_new_value(page):
    draw = (
        "([keys, value]) => draw(...[...keys].map((id) => element('input', { id, 'data-key': id, value })))"
    )
    page.evaluate(draw, ["abc", ""])
    page.click("#c")
    for keys in ("cab", "abc", "xcb"):
        page.keyboard.type(keys[0])
        page.evaluate(draw, [keys, ""])
        assert page.evaluate("[...document.querySelectorAll('input')].map(({ id }) => id)") == list(keys)
    assert page.input_value("#c") == "cax"
    page.evaluate(draw, ["c", "given"])
    assert page.input_value("#c") == "given"


def test_an_open_menu_stays_open_and_follows_the_state(page):
    draw = """(chosen) => draw(`${chosen} ${Math.random()}`, element("select", {},
      ...[..."abc"].map((name) => element("option", name === chosen ? { selected: "" } : {}, name))))"""
    page.evaluate(draw, "a")
    page.click("select")
    page.evaluate(draw, "a")
    assert page.locator("select:open").count() == 1
    page.keyboard.press("Escape")
    page.select_option("select", "b")
    for chosen in "bca":
        page.evaluate(draw, chosen)
        assert page.input_value("select") == chosen


def test_an_equal_screen_touches_nothing_and_a_kept_node_stays_as_it_is(page):
    assert page.evaluate("""() => {
      const viewer = element("div", { class: "viewer" }, "its own");
      const screen = () => draw(element("div", { role: "alert" }, "Offline"), element("p", {}, kept(viewer)));
      screen();
      const observer = new MutationObserver(() => {});
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      screen();
      const [changes, wasShown] = [observer.takeRecords().length, viewer.isConnected];
      draw(element("p", {}, element("div", {}, "another")));
      return [changes, wasShown, viewer.isConnected, viewer.outerHTML];
    }""") == [0, True, False, '<div class="viewer">its own</div>']
