"""An impatient visitor: quick changes, held keys, Back, and a server that goes away."""

import pytest

from benchmarks.servers import free_port, serve
from tests.browser.stage import hold_and_move, on_screen, open_stage, query, saved, value
from tests.films import film_request, values_at

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


def button(page, name):
    return page.get_by_role("button", name=name)


def wait_for_query(page, **expected):
    page.wait_for_url(lambda _: query(page) == expected, wait_until="commit")


def choose_data(page, name):
    button(page, "Data:").click()
    page.get_by_role("radio", name=name).click()
    expect(button(page, f"Data: {name}")).to_be_visible()


def throttle(page, rate=4):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def test_quick_steps_on_a_count_give_the_fraction_of_the_counts_on_screen(page):
    stage = open_stage(page, "/generative?view=naive_bayes&reveal=on")
    button(page, "More").click()
    count = page.get_by_label("C₁ at (1, 1)")
    for _ in range(4):
        count.press("ArrowUp")
    wait_for_query(page, view="naive_bayes", reveal="on", counts="5,0,0,0,0,4,4,4")
    expect(count).to_have_value("5")
    expect(stage.locator(".formula")).to_contain_text("= 15/19")


def test_there_is_a_way_back_to_the_prior_of_the_data(page):
    formula = open_stage(page, "/generative?view=naive_bayes&reveal=on").locator(".formula")
    page.get_by_role("slider", name="Class prior").press("ArrowRight")
    expect(formula).not_to_contain_text("3/7")
    button(page, "own class mix").click()
    expect(formula).to_contain_text("3/7")


def test_an_experiment_is_applied_once_and_can_be_chosen_again(page):
    open_stage(page, "/generative?view=sample_size")
    for _ in range(2):
        button(page, "xperiment").click()
        page.get_by_role("menuitem", name="Real data", exact=True).click()
        expect(button(page, "Data: Breast cancer")).to_be_visible()
        expect(button(page, "Experiment: Real data")).to_be_visible()
        for _ in range(2):
            page.get_by_role("slider", name="Training examples").press("ArrowRight")
        wait_for_query(page, view="sample_size", data="breast_cancer", size="40")
        expect(button(page, "Choose an experiment")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "slider", "key"),
    [
        ("/binary?view=evaluate", "Threshold", "threshold"),
        ("/binary?view=gradient", "Step", "step"),
        ("/multiclass?view=softmax", "Add to every score", "shift"),
    ],
)
def test_a_held_key_leaves_the_charts_drawn_and_the_link_right(page, path, slider, key):
    stage = open_stage(page, path)
    throttle(page)
    page.get_by_role("slider", name=slider).focus()
    for _ in range(25):
        page.keyboard.down("ArrowRight")
        page.wait_for_timeout(30)
    page.keyboard.up("ArrowRight")
    reached = value(page, key)
    page.wait_for_url(
        lambda _: float(query(page).get(key, "nan")) == pytest.approx(reached), wait_until="commit"
    )
    assert value(page, key) == reached
    assert stage.locator(".picture svg").count() == stage.locator(".panel").count() > 1


def test_back_retraces_the_screens_that_were_shown_with_their_language(page):
    heading = page.get_by_role("heading", level=1)
    open_stage(page, "/binary?view=evaluate")
    page.get_by_role("link", name="Generative").click()
    wait_for_query(page, view="compare")
    page.get_by_role("link", name="Binary").click()
    wait_for_query(page, view="evaluate")
    button(page, "English").click()
    page.get_by_text("Tiếng Việt").click()
    wait_for_query(page, view="evaluate", lang="vi")
    for view in ("binary/evaluate", "generative/compare", "binary/evaluate"):
        page.go_back()
        expect(heading).to_have_text(film_request(view).words.plain("question"))
        wait_for_query(page, view=view.partition("/")[2])
    expect(page.get_by_role("link", name="Which loss?")).to_be_visible()


def test_the_paused_step_is_in_the_link(page):
    open_stage(page, "/binary")
    button(page, "Restart").click()
    for _ in range(3):
        page.get_by_role("button", name="Step", exact=True).click()
    wait_for_query(page, step="3")
    expect(open_stage(page, page.url)).to_contain_text("At step 3")


def test_a_dragged_point_does_not_keep_its_units_on_other_data(page):
    stage = open_stage(page, "/binary?view=likelihood")
    hold_and_move(page, "point", 25, 20)
    page.mouse.up()
    saved(page, "point_y")
    choose_data(page, "Penguins")
    wait_for_query(page, view="likelihood", data="penguins")
    expect(stage).to_contain_text("Flipper")
    assert value(page, "point_y") == values_at("binary/likelihood", "data=penguins")["point_y"]


def test_a_probe_outside_the_picture_reads_as_the_place_where_it_is_drawn(page):
    open_stage(page, "/multiclass?probe_x=500")
    right = film_request("multiclass/train").scene.box[1]
    page.wait_for_function("(right) => Math.abs(logitLab.stage.values.probe_x - right) < 1e-6", arg=right)


def test_edited_points_are_offered_back(page):
    stage = open_stage(page, "/binary")
    page.mouse.click(*on_screen(page, 99, 30))
    edits = saved(page, "edits")
    page.get_by_role("slider", name="Class prior").press("ArrowRight")
    wait_for_query(page, prior="0.51")
    expect(page.get_by_text("Your edits to Exam marks")).to_be_visible()
    page.get_by_role("link", name="Go back to them").click()
    wait_for_query(page, edits=edits)
    expect(page.get_by_text("Go back to them")).to_have_count(0)
    page.wait_for_function("logitLab.stage.values.crowd === 201")

    page.mouse.click(*on_screen(page, 99, 30))
    stage.get_by_role("button", name="Remove point").click()
    wait_for_query(page)


def wait_for_points(page, crowd):
    settled = "!logitLab.stage.outbox.id && !logitLab.stage.message.preview"
    page.wait_for_function(f"logitLab.stage.values.crowd === {crowd} && {settled}")


def add_point(page, x, y, crowd):
    page.mouse.click(*on_screen(page, x, y))
    wait_for_points(page, crowd)


def test_edits_on_two_class_mixes_both_last_and_back_says_what_it_did(page):
    open_stage(page, "/binary")
    prior = page.get_by_role("slider", name="Class prior")
    for added in (1, 2, 3):
        add_point(page, 99, 27 + 4 * added, 200 + added)
    prior.press("ArrowRight")
    wait_for_query(page, prior="0.51")
    wait_for_points(page, 200)
    add_point(page, 99, 31, 201)
    prior.press("ArrowLeft")
    page.wait_for_url(lambda _: query(page).get("edits", "").count("~") == 3, wait_until="commit")
    wait_for_points(page, 203)
    add_point(page, 99, 43, 204)
    page.wait_for_url(lambda _: query(page).get("edits", "").count("~") == 4, wait_until="commit")
    page.go_back()
    expect(page.get_by_text("edits to these points are undone")).to_be_visible()


def test_a_reload_and_a_restart_keep_every_view(open_page):
    port = free_port()

    def check():
        page.wait_for_function(
            "(old) => JSON.parse(sessionStorage['logit-lab:visit']).session !== old",
            arg=session,
            timeout=90_000,
        )
        page.get_by_role("link", name="Binary").click()
        wait_for_query(page, view="train", lr="2", edits=edits)
        return leave()

    def leave():
        page.get_by_role("link", name="Multiclass").click()
        wait_for_query(page, view="train")
        return page.evaluate("JSON.parse(sessionStorage['logit-lab:visit']).session")

    with serve(port=port) as first:
        page = open_page(base_url=first.url)
        open_stage(page, "/binary")
        add_point(page, 99, 30, 201)
        edits = saved(page, "edits")
        page.get_by_role("slider", name="Learning rate").press("ArrowRight")
        saved(page, "lr")
        session = leave()
        page.reload()
        session = check()
    with serve(port=port):
        check()


def test_the_last_test_point_has_to_stay(page):
    scene = film_request("binary/train", "rows=12").scene
    *removed, last = scene.ids[scene.test]
    stage = open_stage(page, f"/binary?rows=12&edits={'~'.join(map(str, [scene.stamp, *removed]))}")
    page.mouse.click(*on_screen(page, *scene.dataset.X[last]))
    button(page, "Remove point").click()
    expect(stage.get_by_test_id("reading")).to_contain_text("last test point")
    assert page.evaluate("logitLab.stage.panels[0].values.points.length") == value(page, "crowd") == 9


def test_the_data_menu_stays_open_for_the_features(page):
    open_stage(page, "/binary")
    choose_data(page, "Iris")
    page.get_by_role("combobox", name="Feature x₁").click()
    page.get_by_role("option", name="Sepal width").click()
    wait_for_query(page, data="iris", features="1,3")
    expect(page.get_by_role("combobox", name="Feature x₂")).to_be_visible()


@pytest.mark.parametrize("touch", [False, True])
def test_the_tap_that_closes_a_menu_adds_no_point(open_page, touch):
    page = open_page(390, 844, has_touch=True, is_mobile=True) if touch else open_page()
    open_stage(page, "/binary")
    press = page.touchscreen.tap if touch else page.mouse.click
    button(page, "More").click()
    expect(page.get_by_text("Optimiser", exact=True)).to_be_visible()
    page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
    press(*on_screen(page, 35, 95))
    expect(page.get_by_text("Optimiser", exact=True)).to_be_hidden()
    press(*on_screen(page, 31, 98))
    assert saved(page, "edits").count("~") == 1


def test_the_phones_drawer_closes_after_a_choice(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    open_stage(page, "/binary")
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Multiclass").tap()
    wait_for_query(page, view="train")
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_the_page_says_that_the_server_has_gone_and_comes_back_by_itself(open_page):
    port, path, slider = free_port(), "/binary?view=function", "Bias b"
    with serve(port=port) as first:
        page = open_page(base_url=first.url)
        open_stage(page, path)
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    old = page.get_by_role("slider", name=slider).element_handle()
    with serve(port=port):
        page.wait_for_function("(old) => !old.isConnected", arg=old, timeout=90_000)
        expect(page.get_by_text("The connection is lost")).to_be_hidden()
        page.get_by_role("slider", name=slider).press("ArrowRight")
        page.wait_for_function("logitLab.stage.values.b === 0.55")
